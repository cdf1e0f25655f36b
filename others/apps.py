from django.apps import AppConfig


class OthersConfig(AppConfig):
    name = "others"

    def ready(self) -> None:
        from others import bridge, following, signs, transfer
        from voyages.bridge import registry
        from voyages.charts.signs import SOURCES
        from voyages.services import aftermath, briefing
        from voyages.transfer import parts

        aftermath.register(following.note_a_sail)
        briefing.register(following.with_other_ships)
        registry.register(*bridge.PARTS)
        SOURCES.append(signs.ship_signs)
        parts.register("other_ships", transfer.PART)
        parts.restored.connect(transfer.note_any_sail)
