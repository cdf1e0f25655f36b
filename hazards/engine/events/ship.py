"""Damage and repair, and the loss of a ship."""

from typing import Literal

from hazards.engine.events.base import ChartMark, Public, PublicEvent, Whole, Words


class FigureChanged(PublicEvent):
    amount: Public[Whole]
    before: Public[Whole]
    after: Public[Whole]


class Damaged(FigureChanged, kind="damage", about=("damage",)):
    """`amount` is the whole blow, which may be more than the HP that were left."""

    component: Public[Words]
    name: Public[Words]
    type: Public[Words]
    source: Public[Words]


class Withstood(PublicEvent, kind="withstood", about=("damage",)):
    component: Public[Words]
    name: Public[Words]
    type: Public[Words]
    source: Public[Words]
    amount: Public[Whole]
    threshold: Public[Whole]


class Mended(FigureChanged, kind="repair"):
    component: Public[Words]
    name: Public[Words]

    def is_routine(self, *, in_port: bool) -> bool:
        return True


class SeaworthinessChanged(FigureChanged, kind="seaworthiness", about=("damage",)):
    def is_routine(self, *, in_port: bool) -> bool:
        return in_port


class ArmourChanged(FigureChanged, kind="armour", about=("damage",)):
    def is_routine(self, *, in_port: bool) -> bool:
        return in_port


class Crisis(PublicEvent):
    """It stops her until the GM says how it ended."""

    def headline(self) -> str:
        return self.kind.capitalize()

    def chart_mark(self) -> ChartMark:
        return ChartMark(self.kind, self.headline())


class Swamped(Crisis, kind="swamped", about=("damage",)):
    pass


class SwampingEnded(PublicEvent, kind="swamping_ended"):
    outcome: Public[Literal["bailed", "foundered"]]


class Wrecked(Crisis, kind="wrecked", about=("damage",)):
    pass


class WreckEnded(PublicEvent, kind="wreck_ended"):
    outcome: Public[Literal["lost", "afloat"]]
