from django.apps import AppConfig


class RecapsConfig(AppConfig):
    name = "recaps"

    def ready(self) -> None:
        from campaigns.queries import HOME_ANNOTATIONS
        from recaps import bridge, queries, standings, transfer
        from voyages.bridge import registry
        from voyages.log import chapters
        from voyages.transfer import parts

        registry.register(*bridge.PARTS)
        HOME_ANNOTATIONS.update(standings.annotations())
        chapters.register(queries.headings)
        parts.register("chapters", transfer.PART)
