from django.apps import AppConfig


class AimsConfig(AppConfig):
    name = "aims"

    def ready(self) -> None:
        from aims import bridge, following, transfer
        from voyages.bridge import registry
        from voyages.log import stakes  # noqa: F401 (it registers its sentences)
        from voyages.services import aftermath, briefing
        from voyages.transfer import parts

        aftermath.register(following.follow)
        briefing.register(following.with_plans)
        registry.register(*bridge.PARTS)
        parts.register("stakes", transfer.PART)
