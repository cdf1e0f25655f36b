from django.apps import AppConfig


class PortsConfig(AppConfig):
    name = "ports"

    def ready(self) -> None:
        from voyages.bridge import registry
        from voyages.bridge.parts import in_port

        registry.register(
            registry.Action(
                label="Go ashore",
                route="port",
                how="page",
                offered=in_port,
                place="card",
                rank=18,
                key="p",
            )
        )
