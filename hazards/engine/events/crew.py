"""The crew's number and temper, its officers and their checks, and mutiny."""

from typing import Literal

from hazards.engine.crew import mood
from hazards.engine.events.base import (
    Event,
    Public,
    PublicEvent,
    Secrecy,
    TellsQuality,
    Whole,
    Words,
)
from hazards.engine.events.corrections import Correction
from hazards.engine.events.ship import Crisis, FigureChanged


class MoodChanged(PublicEvent, kind="mood"):
    """What players see of a change in a hidden quality. It is never stored."""

    mood: Public[Words]


class QualityChanged(FigureChanged, kind="quality", about=("crew",)):
    reason: Public[Words]

    def for_players(self, secrecy: Secrecy) -> Event | None:
        if not secrecy.hides_quality:
            return super().for_players(secrecy)
        line = secrecy.pack.mutiny.below_quality
        before, after = mood(self.before, line), mood(self.after, line)
        return MoodChanged(mood=after) if after != before else None


class BoostEvent(PublicEvent):
    after: Public[Whole]

    def for_players(self, secrecy: Secrecy) -> Event | None:
        return None if secrecy.hides_quality else super().for_players(secrecy)


class Boosted(BoostEvent, kind="boost", about=("crew",)):
    days: Public[Whole]


class BoostLapsed(BoostEvent, kind="boost_lapsed"):
    def is_routine(self, *, in_port: bool) -> bool:
        return True


class HandsChanged(FigureChanged, kind="hands", about=("crew",)):
    reason: Public[Words]

    def reason_to_stop(self) -> str:
        return "hands are dying"


class Appointed(PublicEvent, kind="appointed", about=("crew",)):
    post: Public[Words]
    officer: Public[Words]
    former: Public[Words]
    former_left: Public[bool]


class OfficerAmended(Correction, kind="officer_amended"):
    officer: Public[Words]


class EveningCheck(PublicEvent):
    officer: Public[Words]
    passed: Public[bool]

    def is_routine(self, *, in_port: bool) -> bool:
        return not in_port


class MoraleChecked(EveningCheck, kind="morale"):
    pass


class RepairsChecked(EveningCheck, kind="repairs"):
    pass


class Unrest(PublicEvent, kind="unrest", about=("crew",)):
    """A mutiny check that stopped short of mutiny."""

    officer: Public[Words]
    passed: TellsQuality[bool]


class Mutinied(Crisis, kind="mutiny", about=("crew",)):
    pass


class MutinyEnded(PublicEvent, kind="mutiny_ended", about=("crew",)):
    outcome: Public[Literal["quelled", "deposed", "seized"]]
