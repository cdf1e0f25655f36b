from django.apps import AppConfig


class PeopleConfig(AppConfig):
    name = "people"

    def ready(self) -> None:
        from people import bridge, queries, transfer
        from voyages.bridge import registry
        from voyages.log import recasting
        from voyages.transfer import parts

        registry.register(*bridge.PARTS)
        recasting.register(queries.castings)
        parts.register("people", transfer.PART)
