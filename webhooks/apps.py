from django.apps import AppConfig


class WebhooksConfig(AppConfig):
    name = "webhooks"

    def ready(self) -> None:
        from voyages.jobs import kinds
        from webhooks.services import delivery

        kinds.register_errand(delivery.take_turn)
