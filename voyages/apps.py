from django.apps import AppConfig


class VoyagesConfig(AppConfig):
    name = "voyages"

    def ready(self) -> None:
        from ships import logs
        from voyages.bridge import asking, company, parts, registry
        from voyages.bridge import chase as chase_parts
        from voyages.bridge import lanes as lane_parts
        from voyages.exports import pdf
        from voyages.forecasts import chunks
        from voyages.jobs import kinds
        from voyages.log import cargo, chase, meetings, table  # noqa: F401 (their sentences)
        from voyages.models import Job
        from voyages.services import corrections, rewrites
        from voyages.transfer import lanes, places, seasons, staging
        from voyages.transfer import parts as export_parts
        from voyages.transfer.company import PART as COMPANY_PART

        logs.register_log(corrections.open_log)
        registry.register(*parts.CARD, *parts.TOOLS, *parts.MORE, *parts.PANELS, *company.PARTS)
        registry.register(*asking.PARTS, *lane_parts.PARTS, *chase_parts.PARTS)
        export_parts.register("places", places.PART)
        export_parts.register("lanes", lanes.PART)
        export_parts.register("seasons", seasons.PART)
        export_parts.register("squadrons", COMPANY_PART)
        kinds.register(Job.Kind.FORECAST, chunks.WORK)
        kinds.register(Job.Kind.PDF, pdf.WORK)
        kinds.schedule(staging.clear_abandoned)
        kinds.schedule(rewrites.tie_an_old_rewrite)
