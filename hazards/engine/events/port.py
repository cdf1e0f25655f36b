"""Days and dealings in port."""

from hazards.engine.events.base import Number, Public, PublicEvent, Whole, Words
from hazards.engine.events.hold import Payment


class LayInPort(PublicEvent, kind="port_day"):
    place: Public[Words]
    shore_leave: Public[bool]

    def is_routine(self, *, in_port: bool) -> bool:
        return in_port


class LeftPort(PublicEvent, kind="left_port"):
    place: Public[Words]


class Bill(Payment):
    """It is logged even on a voyage that keeps no purse, where nothing is paid."""

    price: Public[Number]

    @property
    def gain(self) -> float:
        return -self.price


class RefitOrdered(Bill, kind="refit", about=("money",)):
    days: Public[Whole]


class Traded(Bill, kind="traded", about=("money",)):
    place: Public[Words]
