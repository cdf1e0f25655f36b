"""Aims, counters and plans. How each stands is read from those of these events that stand."""

from typing import Literal

from hazards.engine.events.base import (
    Event,
    GmOnly,
    Number,
    Public,
    PublicEvent,
    Secrecy,
    Secret,
    Whole,
    Words,
)
from hazards.engine.events.cargo import LotEvent
from hazards.engine.events.hold import Payment, PurseChanged
from hazards.engine.stakes import AimOutcome


class StakeEvent(Event):
    """Its reason to stop also cuts short a stay in port or at anchor."""

    key: GmOnly[Words]


class StakeChanged(StakeEvent, PublicEvent):
    secret: Public[bool]

    def for_players(self, secrecy: Secrecy) -> Event | None:
        return None if self.secret else super().for_players(secrecy)


class AimChanged(StakeChanged, kind="aim"):
    title: Public[Words]
    status: Public[AimOutcome]
    turn: GmOnly[Whole]
    clock_day: GmOnly[Whole]
    # Negative once its last day is past, and None if it has none.
    days_left: Public[Whole | None] = None

    def headline(self) -> str:
        return "" if self.secret or self.status == "open" else f"An aim {self.status}"


class AimAdvanced(StakeEvent, kind="aim_advanced"):
    """Her quarry is caught, all its terms are met, or its last day has ended."""

    title: GmOnly[Words]
    stage: GmOnly[Literal["caught", "met", "late"]]
    clock_day: GmOnly[Whole]

    def reason_to_stop(self) -> str:
        reasons = {"met": "the terms of “{}” are met", "late": "time is up for “{}”"}
        return reasons.get(self.stage or "", "").format(self.title)


class Delivered(LotEvent, kind="delivered", about=("money",)):
    def for_players(self, secrecy: Secrecy) -> Event | None:
        return None if self.secret else super().for_players(secrecy)


class PassengerLanded(PublicEvent, kind="passenger_landed", about=("crew",)):
    name: Public[Words]


class Rewarded(Payment, kind="rewarded", about=("money",)):
    title: Public[Words]
    amount: Public[Number]
    # None on a voyage that keeps none, where the reward is only logged.
    purse: Public[Number | None]
    secret: Public[bool]

    @property
    def gain(self) -> float:
        return 0 if self.purse is None else self.amount

    def for_players(self, secrecy: Secrecy) -> Event | None:
        """Of a secret aim they see only that the purse changed, since they can count it."""
        if not self.secret:
            return super().for_players(secrecy)
        if self.purse is None:
            return None
        before = round(self.purse - self.amount, 2)
        return PurseChanged(amount=self.amount, before=before, after=self.purse)


class CounterMoved(StakeChanged, kind="counter"):
    name: Public[Words]
    by: Public[Whole]
    after: Public[Whole]
    top: Public[Whole]
    clock_day: GmOnly[Whole]

    def reason_to_stop(self) -> str:
        return f"{self.name} has reached {self.top}" if self.after == self.top else ""


class PlanFired(StakeEvent, kind="plan_fired"):
    """One that `waits` for a day at sea has a second of these on that day."""

    words: GmOnly[Words]
    waits: GmOnly[bool]

    def reason_to_stop(self) -> str:
        return "your plan has come due"


class PlanNoted(Secret, kind="plan"):
    pass
