from django.apps import AppConfig


class ShipslogConfig(AppConfig):
    name = "shipslog"

    def ready(self) -> None:
        from campaigns.signals import calendar_replaced
        from voyages import start_dates

        calendar_replaced.connect(start_dates.carry_over)
