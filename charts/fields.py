import math
import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from charts.models import Map
from charts.pens import Spot
from common.figures import plain_number

POINTS = (
    *("N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE"),
    *("S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"),
)
_WORDS = re.compile(r"north|east|south|west")
_DEGREES = re.compile(r"\s*([°º˚]|deg(rees?)?)$")
_FARTHEST = 1e15


class BearingField(forms.Field):
    """Reads "NE", "north-east", "45" or "45°", and cleans to degrees clockwise from north."""

    default_error_messages = {
        "required": "Enter a bearing, such as NE or 45.",
        "invalid": "Enter a compass point, such as NE, or degrees from 0 to 360.",
    }

    def to_python(self, value: Any) -> float | None:
        typed = "" if value is None else str(value).strip().lower()
        if not typed:
            return None
        letters = _WORDS.sub(lambda word: word[0][0], typed.removeprefix("due "))
        point = re.sub(r"[\s.\-–‐]", "", letters).upper()
        if point in POINTS:
            return POINTS.index(point) * 22.5
        try:
            degrees = float(plain_number(_DEGREES.sub("", typed)))
        except ValueError:
            degrees = -1
        if not 0 <= degrees <= 360 or "%" in typed:
            raise ValidationError(self.error_messages["invalid"], code="invalid")
        return degrees % 360

    def prepare_value(self, value: Any) -> Any:
        return bearing_text(value) if isinstance(value, int | float) else value

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": "off", "maxlength": 30, "spellcheck": "false"}


def bearing_text(degrees: float) -> str:
    degrees = round(degrees, 1) % 360
    return POINTS[int(degrees / 22.5)] if degrees % 22.5 == 0 else f"{degrees:g}°"


class ChartPoint(forms.HiddenInput):
    """Filled by a click on the GM's chart, after which it fires `change`.

    It gets miles east and north of the voyage's start, or with `pixels` a point of the map.
    The focus then goes to the element whose id is `then`.
    """

    def __init__(self, *, pixels: bool = False, then: str = "") -> None:
        super().__init__({"data-chart": "chart", "data-pixels": pixels, "data-then": then or False})


class SpotField(forms.Field):
    """A point as `ChartPoint` reports it: "412, 96"."""

    default_error_messages = {
        "required": "Click the chart to show where.",
        "invalid": "That is not a point, across and down. Click the chart again.",
    }

    def to_python(self, value: Any) -> Spot | None:
        if not (typed := str(value or "").strip(" ()")):
            return None
        try:
            x, y = map(float, re.split(r"\s*[,;x×\s]\s*", typed))
        except ValueError:
            x = y = math.nan
        if not (abs(x) < _FARTHEST and abs(y) < _FARTHEST):
            raise ValidationError(self.error_messages["invalid"], code="invalid")
        return x, y

    def prepare_value(self, value: Any) -> Any:
        return f"{value[0]:.15g}, {value[1]:.15g}" if isinstance(value, tuple) else value


def pointed_at(query: Mapping[str, Any]) -> Spot | None:
    """Where the bridge's chart was clicked, in the voyage's miles, if a link came from there."""
    try:
        return SpotField().to_python(query.get("at"))
    except ValidationError:
        return None


def require_on(map: Map, spot: Spot) -> Spot:
    if not map.holds(*spot):
        raise ValidationError("That is off the map. Click a point on it.")
    return spot
