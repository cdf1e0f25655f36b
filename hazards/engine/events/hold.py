"""Food, water and the purse."""

from hazards.engine.events.base import Number, Public, PublicEvent, Whole, Words


class StoresChanged(PublicEvent, kind="stores"):
    store: Public[Words]
    amount: Public[Number]
    before: Public[Number]
    after: Public[Number]
    reason: Public[Words]


class Fished(PublicEvent, kind="fished"):
    officer: Public[Words]
    rations: Public[Whole]

    def is_routine(self, *, in_port: bool) -> bool:
        return not in_port


class RanOut(PublicEvent, kind="ran_out"):
    """There is not enough left for tomorrow."""

    store: Public[Words]

    def reason_to_stop(self) -> str:
        return f"the {self.store} has run out"


class WentWithout(PublicEvent, kind="went_without"):
    store: Public[Words]
    days: Public[Whole]

    def reason_to_stop(self) -> str:
        return f"the {self.store} has run out" if self.days == 1 else ""


class Payment(PublicEvent):
    """Coin in or out of the purse. The ship's books have a line for each."""

    @property
    def gain(self) -> float:
        """Negative for what went out."""
        raise NotImplementedError


class PurseChanged(Payment, kind="purse", about=("money",)):
    amount: Public[Number]
    before: Public[Number]
    after: Public[Number]

    @property
    def gain(self) -> float:
        return self.amount


class WagesPaid(Payment, kind="wages", about=("money",)):
    amount: Public[Number]
    owed: Public[Number]
    purse: Public[Number]

    @property
    def gain(self) -> float:
        return -self.amount

    def is_routine(self, *, in_port: bool) -> bool:
        return in_port
