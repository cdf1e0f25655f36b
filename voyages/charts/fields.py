import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.fields import plain_number

POINTS = (
    *("N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE"),
    *("S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"),
)
_WORDS = re.compile(r"north|east|south|west")
_DEGREES = re.compile(r"\s*([°º˚]|deg(rees?)?)$")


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
