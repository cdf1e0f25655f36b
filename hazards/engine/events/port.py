"""Days and dealings in port."""

from hazards.engine.events.base import GmOnly, Number, Public, PublicEvent, Whole, Words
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


class ComponentBought(Bill, kind="component_bought", about=("money",)):
    name: Public[Words]


class Proceeds(Bill):
    """A bill that the yard pays."""

    name: Public[Words]

    @property
    def gain(self) -> float:
        return self.price


class ComponentSold(Proceeds, kind="component_sold", about=("money",)):
    pass


class PrizeSold(Proceeds, kind="prize_sold", about=("money",)):
    def headline(self) -> str:
        return "A prize sold"


class ChangedHands(PublicEvent, kind="changed_hands"):
    """In the prize's own log. The price went to the ship that sold her."""

    place: Public[Words]
    price: Public[Number]

    def headline(self) -> str:
        return "Sold"


class WorkTaken(PublicEvent, kind="work_taken"):
    """The offer is gone for as long as this event stands."""

    id: GmOnly[Words]
    client: Public[Words]
    as_passenger: Public[bool]


class TalkHeard(PublicEvent, kind="talk_heard"):
    """What it tells of is rumoured for as long as this event stands."""

    place: Public[Words]
    text: Public[Words]
    id: GmOnly[Words]
    # The name of the hidden place that it tells of, if it tells of one.
    subject: Public[Words]

    def headline(self) -> str:
        return "Talk on the quay"
