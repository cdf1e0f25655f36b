from django.apps import AppConfig


class ParticipationConfig(AppConfig):
    name = "participation"

    def ready(self) -> None:
        from participation import bridge, transfer
        from voyages.bridge import registry
        from voyages.services import briefing
        from voyages.transfer import parts

        briefing.register(bridge.add_standing_jobs)
        registry.register(*bridge.PARTS)
        parts.register("standing_jobs", transfer.PART)
