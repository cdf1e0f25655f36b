from django.apps import AppConfig


class SquadronsConfig(AppConfig):
    name = "squadrons"

    def ready(self) -> None:
        from squadrons import bridge, transfer
        from squadrons.services.company import bring_consorts
        from squadrons.services.conduct import InCompany
        from voyages.bridge import registry
        from voyages.services import departure, together
        from voyages.transfer import parts

        together.register(InCompany())
        departure.departed.connect(bring_consorts)
        registry.register(*bridge.PARTS)
        parts.register("squadrons", transfer.PART)
