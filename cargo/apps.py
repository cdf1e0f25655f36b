from django.apps import AppConfig


class CargoConfig(AppConfig):
    name = "cargo"

    def ready(self) -> None:
        from cargo import bridge, traffic, transfer
        from voyages.bridge import registry
        from voyages.services import briefing
        from voyages.transfer import parts

        registry.register(*bridge.PARTS)
        parts.register("markets", transfer.PART)
        briefing.register(traffic.with_ports_goods)
