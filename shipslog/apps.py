from django.apps import AppConfig


class ShipslogConfig(AppConfig):
    name = "shipslog"

    def ready(self) -> None:
        from voyages.jobs.waking import work_added

        work_added.connect(_send_to_celery)


def _send_to_celery(**_: object) -> None:
    # Only an installation with Redis pays for importing Celery.
    from shipslog.celery import send_work

    send_work()
