"""Days and dealings in port."""

from hazards.engine.events.base import Number, Public, PublicEvent, Whole, Words


class LayInPort(PublicEvent, kind="port_day"):
    place: Public[Words]
    shore_leave: Public[bool]

    def is_routine(self, *, in_port: bool) -> bool:
        return in_port


class LeftPort(PublicEvent, kind="left_port"):
    place: Public[Words]


class RefitOrdered(PublicEvent, kind="refit", about=("money",)):
    days: Public[Whole]
    price: Public[Number]


class Traded(PublicEvent, kind="traded", about=("money",)):
    place: Public[Words]
    price: Public[Number]
