"""A campaign's unit of distance and its coin.

Figures are stored and reckoned in miles, and converted only as they are written or typed. As with
Django's time zones, one set of measures is active at a time: `campaigns.access` activates those of
the campaign that it finds, and a worker those of its job.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

METRES_IN_A_MILE = 1609.344


@dataclass(frozen=True)
class Unit:
    singular: str
    plural: str
    miles: float
    # What else may be typed after a figure.
    spellings: tuple[str, ...] = ()

    def named(self, number: float) -> str:
        return self.singular if number == 1 else self.plural

    def from_miles(self, miles: float) -> float:
        return miles / self.miles

    def to_miles(self, number: float) -> float:
        return number * self.miles


MILE = Unit("mile", "miles", 1, ("mi",))
UNITS = {
    "miles": MILE,
    "nautical": Unit("nautical mile", "nautical miles", 1852 / METRES_IN_A_MILE, ("nm", "nmi")),
    "kilometres": Unit(
        "kilometre", "kilometres", 1000 / METRES_IN_A_MILE, ("km", "kms", "kilometer", "kilometers")
    ),
    "leagues": Unit("league", "leagues", 3, ("lea",)),
}
COIN = "gp"


@dataclass(frozen=True)
class Measures:
    unit: Unit = MILE
    coin: str = COIN
    # For a coin whose name changes in the singular.
    one_coin: str = ""


STANDARD = Measures()
_active = ContextVar("measures", default=STANDARD)


def active() -> Measures:
    return _active.get()


def activate(measures: Measures) -> None:
    """For the rest of this request. Outside a request, use `override`."""
    _active.set(measures)


@contextmanager
def override(measures: Measures) -> Iterator[None]:
    token = _active.set(measures)
    try:
        yield
    finally:
        _active.reset(token)


def in_units(miles: float, places: int = 0) -> str:
    """The figure alone, to at most so many places. A few long units get a tenth as well."""
    unit = active().unit
    number = unit.from_miles(miles)
    if unit.miles >= 2 and abs(number) < 10:
        places = max(places, 1)
    return _figure(number, places)


def distance(miles: float, places: int = 0) -> str:
    """Such as "120 miles" or "40 leagues"."""
    figure, unit = in_units(miles, places), active().unit
    return f"{figure} {unit.singular if figure == '1' else unit.plural}"


def money(amount: float, *, trim: bool = False) -> str:
    """Such as "12.50 gp" or "1 crown". With `trim`, a rate such as "0.5 gp" or "0.005 gp"."""
    measures = active()
    figure = _figure(amount, 6) if trim else f"{amount:,.2f}".removesuffix(".00")
    return f"{figure} {(figure == '1' and measures.one_coin) or measures.coin}"


def worded(text: str) -> str:
    """Fills in {unit}, {units}, {Unit}, {Units} and {coin}. Never give it a user's text."""
    measures = active()
    one, many = measures.unit.singular, measures.unit.plural
    return text.format(
        unit=one, units=many, Unit=one.capitalize(), Units=many.capitalize(), coin=measures.coin
    )


def _figure(number: float, places: int) -> str:
    return f"{number:z,.{places}f}".rstrip("0").rstrip(".") if places else f"{number:z,.0f}"
