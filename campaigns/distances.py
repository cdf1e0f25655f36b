"""Distances in forms: shown in the campaign's unit, typed in any, and cleaned to miles."""

import math
import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.functional import lazy

from campaigns.fields import AmountField
from common import measures
from common.figures import beyond_doubt, clear_number
from common.measures import UNITS, Unit

# A label or help text that is worded each time it is drawn, such as label("Purse, {coin}").
label = lazy(measures.worded, str)

_BY_NAME = {
    name: unit for unit in UNITS.values() for name in (unit.singular, unit.plural, *unit.spellings)
}
_TYPED = re.compile(r"(?P<figure>[^a-z]*)(?P<unit>[a-z][a-z ]*)?\.?")
_STORED_PLACES = 9
_SHORT_PLACES = 4


def read_distance(typed: str) -> float:
    """The miles in "600 km", or in a bare figure of the campaign's unit. Raises ValueError."""
    match = _TYPED.fullmatch(" ".join(typed.lower().split()))
    if not match or (match["unit"] and match["unit"] not in _BY_NAME):
        raise ValueError(f"{typed!r} is not a distance.")
    return _miles(clear_number(match["figure"]), _BY_NAME.get(match["unit"], _unit()))


def write_distance(miles: float) -> str:
    """The shortest figure that reads back as the same miles, so that saving it changes nothing.

    One that was typed in another unit, and is no short figure in this one, is shown as typed.
    """
    own = _shortest(miles, _unit())
    if len(own.partition(".")[2]) > _SHORT_PLACES:
        for unit in UNITS.values():
            if len((figure := _shortest(miles, unit)).partition(".")[2]) <= 1:
                return f"{figure} {unit.named(float(figure))}"
    return own


def _shortest(miles: float, unit: Unit) -> str:
    for places in range(20):
        figure = beyond_doubt(f"{unit.from_miles(miles):z.{places}f}")
        if _miles(figure, unit) == round(miles, _STORED_PLACES):
            break
    return figure


def round_in_units(miles: float, places: int = 0) -> float:
    """The nearest miles that make a round figure in the campaign's unit, for a form to suggest."""
    unit = _unit()
    return unit.to_miles(round(unit.from_miles(miles), places))


def _miles(figure: str, unit: Unit) -> float:
    """400 miles are shown as 133.33 leagues. So a figure of two places or more stands for any
    rounder number of miles that would be shown as it."""
    places, miles = len(figure.partition(".")[2]), unit.to_miles(float(figure))
    if places >= 2:
        for fewer in range(min(places, _STORED_PLACES)):
            if round(unit.from_miles(round(miles, fewer)), places) == float(figure):
                return round(miles, fewer)
    return round(miles, _STORED_PLACES)


def _unit() -> Unit:
    return measures.active().unit


class DistanceField(AmountField):
    """Its limits, its initial value and what it cleans to are all in miles."""

    default_error_messages = {"invalid": "Enter a number, such as 12, 600 km or 40 leagues."}

    def __init__(self, min_value: float, max_value: float, **kwargs: Any) -> None:
        super().__init__(min_value, max_value, **kwargs)
        self.limits = min_value, max_value

    def prepare_value(self, value: Any) -> Any:
        return write_distance(value) if isinstance(value, int | float) else value

    def to_python(self, value: Any) -> Any:
        return super().to_python(float(value) if isinstance(value, int) else value)

    def read(self, typed: str) -> float:
        return read_distance(typed)

    def run_validators(self, value: float | None) -> None:
        low, high = self.limits
        if value is not None and _unit() != measures.MILE and not low <= value <= high:
            raise ValidationError(_span(low, high), code="range")
        super().run_validators(value)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # A phone's number pad has no letters for a unit.
        return super().widget_attrs(widget) | {"inputmode": "text"}


def _span(low: float, high: float) -> str:
    """Rounded inwards, so that both ends are accepted."""
    unit = _unit()
    least, most = math.ceil(unit.from_miles(low) * 100) / 100, math.floor(unit.from_miles(high))
    return f"Enter a distance from {least:,.10g} to {most:,} {unit.plural}."
