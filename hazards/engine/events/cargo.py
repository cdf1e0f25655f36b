"""Cargo, markets and shares."""

from typing import Annotated

from pydantic import Field

from hazards.engine.cargo import MOST_GOODS
from hazards.engine.events.base import (
    Event,
    Number,
    Public,
    PublicEvent,
    Secrecy,
    Whole,
    Words,
)
from hazards.engine.events.hold import Payment, PurseChanged


class LotEvent(PublicEvent):
    goods: Public[Words]
    tons: Public[Number]
    owner: Public[Words]
    secret: Public[bool]


class CargoLost(LotEvent, kind="cargo_lost", about=("money",)):
    def for_players(self, secrecy: Secrecy) -> Event | None:
        return None if self.secret else super().for_players(secrecy)


class Deal(LotEvent, Payment, about=("money",)):
    price: Public[Number]
    purse: Public[Number]
    place: Public[Words]

    def for_players(self, secrecy: Secrecy) -> Event | None:
        """Of a secret deal they see only that the purse changed, since they can count it."""
        if not self.secret:
            return super().for_players(secrecy)
        if not self.price:
            return None
        before = round(self.purse - self.gain, 2)
        return PurseChanged(amount=self.gain, before=before, after=self.purse)


class Bought(Deal, kind="bought"):
    @property
    def gain(self) -> float:
        return -self.price


class Sold(Deal, kind="sold"):
    cost: Public[Number]

    @property
    def gain(self) -> float:
        return self.price

    @property
    def profit(self) -> float:
        return round(self.price - self.cost, 2)


class PricesSeen(PublicEvent, kind="prices_seen"):
    place: Public[Words]
    # For a ton, by goods.
    prices: Public[Annotated[dict[Words, Number], Field(max_length=MOST_GOODS)]]

    def is_routine(self, *, in_port: bool) -> bool:
        return True


class SharedOut(Payment, kind="shared_out", about=("money",)):
    """`amount` is all that left the purse. A `SharePaid` follows for each person with a name."""

    amount: Public[Number]
    hands: Public[Whole]
    a_hand: Public[Number]
    purse: Public[Number]

    @property
    def gain(self) -> float:
        return -self.amount

    def headline(self) -> str:
        return "Shares"


class SharePaid(PublicEvent, kind="share_paid", about=("money",)):
    person: Public[Words]
    name: Public[Words]
    shares: Public[Number]
    amount: Public[Number]
