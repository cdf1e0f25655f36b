"""Prizes, ships in company, and what passes between them."""

from hazards.engine.events.base import (
    ChartMark,
    Event,
    GmOnly,
    Number,
    Public,
    PublicEvent,
    Secrecy,
    Whole,
    Words,
)
from hazards.engine.events.cargo import LotEvent
from hazards.engine.events.hold import Payment


class PrizeTaken(PublicEvent, kind="prize_taken"):
    prize: Public[Words]
    captor: Public[Words]
    # Her id, if she was another ship that had been met.
    other: GmOnly[Words] = None

    def headline(self) -> str:
        return "A prize"

    def chart_mark(self) -> ChartMark:
        return ChartMark("incident", f"{self.prize} taken")


class CompanyEvent(PublicEvent):
    ship: Public[Words]


class JoinedCompany(CompanyEvent, kind="joined_company"):
    pass


class PartedCompany(CompanyEvent, kind="parted_company"):
    # The other ship was wrecked.
    lost: Public[bool] = False

    def headline(self) -> str:
        return "A ship lost" if self.lost else "Parting"


class FlagShifted(CompanyEvent, kind="flag_shifted"):
    pass


class CommandGiven(PublicEvent, kind="command_given", about=("crew",)):
    name: Public[Words]


class Crossing(PublicEvent):
    """Something went to the `other` ship, or came from her."""

    other: Public[Words]
    received: Public[bool]


class HandsCrossed(Crossing, kind="hands_crossed", about=("crew",)):
    hands: Public[Whole]


class PersonCrossed(Crossing, kind="person_crossed", about=("crew",)):
    person: Public[Words]
    name: Public[Words]


class StoresPassed(Crossing, kind="stores_passed"):
    store: Public[Words]
    amount: Public[Number]


class GoldPassed(Crossing, Payment, kind="gold_passed", about=("money",)):
    amount: Public[Number]
    purse: Public[Number]

    @property
    def gain(self) -> float:
        return self.amount if self.received else -self.amount


class CargoPassed(Crossing, LotEvent, kind="cargo_passed", about=("money",)):
    def for_players(self, secrecy: Secrecy) -> Event | None:
        return None if self.secret else super().for_players(secrecy)
