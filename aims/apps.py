from django.apps import AppConfig


class AimsConfig(AppConfig):
    name = "aims"

    def ready(self) -> None:
        from voyages.log import stakes  # noqa: F401 (it registers its sentences)
