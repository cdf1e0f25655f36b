"""What befalls her: hazards, encounters and incidents."""

from hazards.engine.events.base import (
    ChartMark,
    Public,
    PublicEvent,
    Secret,
    TellsDc,
    Topic,
    Whole,
    Words,
)
from hazards.engine.packs.schema import Grade, Pack


class HazardEvent(PublicEvent):
    # Its id in the pack.
    hazard: Public[Words]
    name: Public[Words]

    def headline(self) -> str:
        return self.name


class HazardArose(HazardEvent, kind="hazard"):
    text: Public[Words]
    dc: TellsDc[Whole]
    severity: TellsDc[Words]

    def chart_mark(self) -> ChartMark:
        return ChartMark(self.hazard, self.name)


class CauseFound(Secret, kind="cause"):
    hazard: Public[Words] = ""


class HazardFaced(HazardEvent, kind="check", about=("crew",)):
    """One round of a group check."""

    round: Public[Whole]
    minutes: Public[Whole]
    dc: TellsDc[Whole]
    passes: TellsDc[Whole]
    failures: TellsDc[Whole]
    result: Public[Grade]
    text: Public[Words]

    def is_about(self, topic: Topic, pack: Pack) -> bool:
        hazard = pack.hazards.get(self.hazard)
        return topic == "crew" and hazard is not None and hazard.is_among_crew

    def reason_to_stop(self) -> str:
        return f"the ship faced a hazard ({self.name})"


class HazardGoesOn(HazardEvent, kind="goes_on"):
    rounds: Public[Whole]


class HazardEndedByRuling(HazardEvent, kind="ruling"):
    text: Public[Words]


class Encountered(Secret, kind="encounter"):
    def chart_mark(self) -> ChartMark:
        return ChartMark("encounter", self.name)


class IncidentLogged(PublicEvent, kind="incident"):
    title: Public[Words]

    def headline(self) -> str:
        return "Incident"

    def chart_mark(self) -> ChartMark:
        return ChartMark("incident", self.title or "Incident")


class FightLogged(IncidentLogged, kind="fight"):
    # The GM's own telling of it.
    text: Public[Words] = ""

    def headline(self) -> str:
        return self.title.rstrip(".")
