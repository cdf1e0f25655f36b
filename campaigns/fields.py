"""Form fields that read names, numbers and dates as people type them."""

import re
import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.calendars import MAX_MONTH_DAYS, MAX_YEAR, Calendar
from campaigns.models import NAME_LENGTH

TO_ASCII = str.maketrans("−–—‐－＋％０１２３４５６７８９", "-----+%0123456789")
NUMBER = re.compile(
    r"""(?P<sign>[+-]?)\ ?
    (?P<whole>[1-9]\d{0,2}(?:[,\ ]\d{3}){1,5} | \d{0,18})
    (?:\.(?P<point>\d{0,18}) | (?<=\d),(?P<comma>\d{1,2} | (?<=^0,)\d{3}))?
    \ ?%?""",
    re.VERBOSE | re.ASCII,
)


def plain_number(typed: object) -> str:
    """Turn "+1,200", "70%" or "2,5" into what `float` reads. Raises ValueError for the rest."""
    match = NUMBER.fullmatch(" ".join(str(typed).translate(TO_ASCII).split()))
    if not match or not (match["whole"] or match["point"]):
        raise ValueError(f"{typed!r} is not a number.")
    whole = re.sub("[, ]", "", match["whole"]) or "0"
    fraction = match["point"] or match["comma"]
    return f"{match['sign']}{whole}.{fraction}" if fraction else f"{match['sign']}{whole}"


class WholeNumberField(forms.IntegerField):
    # A number input would throw "+5" or "70%" away before we saw it.
    widget = forms.TextInput
    default_error_messages = {
        "required": "Enter a number.",
        "invalid": "Enter a whole number, such as 12.",
    }

    def __init__(
        self, min_value: float | None = None, max_value: float | None = None, **kwargs: Any
    ) -> None:
        if min_value is not None and max_value is not None:
            low, high = (f"{limit:,}".removesuffix(".0") for limit in (min_value, max_value))
            span = f"Enter a number from {low} to {high}."
            messages = {"min_value": span, "max_value": span}
            kwargs["error_messages"] = messages | kwargs.get("error_messages", {})
        limits: dict[str, Any] = {"min_value": min_value, "max_value": max_value}
        super().__init__(**limits, **kwargs)

    def to_python(self, value: Any) -> Any:
        if value is None or not str(value).strip():
            return None
        try:
            return super().to_python(value if type(value) is float else plain_number(value))
        except ValueError:
            raise ValidationError(self.error_messages["invalid"], code="invalid") from None

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        attrs = {"class": f"number {widget.attrs.get('class', '')}".strip(), "autocomplete": "off"}
        # A phone's number pad has no minus sign.
        if isinstance(self.min_value, int | float) and self.min_value >= 0:
            attrs["inputmode"] = "decimal" if isinstance(self, AmountField) else "numeric"
        return attrs


class AmountField(WholeNumberField, forms.FloatField):
    """The same, for a figure that may have a fraction."""

    default_error_messages = {"invalid": "Enter a number, such as 12 or 2.5."}

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, float):
            return f"{value:.10f}".rstrip("0").rstrip(".")
        return value


class NameField(forms.CharField):
    """One line of text, with stray spaces and control characters taken out."""

    default_error_messages = {"required": "Enter a name."}

    def __init__(self, *, max_length: int = NAME_LENGTH, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)

    def to_python(self, value: Any) -> str:
        text = unicodedata.normalize("NFC", super().to_python(value) or "")
        name = " ".join(re.sub(r"[\x01-\x1f\x7f-\x9f\u200b\ufeff]", " ", text).split())
        return name if any(unicodedata.category(letter) != "Cf" for letter in name) else ""


class WorldDateInput(forms.MultiWidget):
    template_name = "forms/date.html"

    def __init__(self, calendar: Calendar, widgets: list[forms.Widget]) -> None:
        self.calendar = calendar
        super().__init__(dict(zip(("day", "month", "year"), widgets, strict=True)))

    def decompress(self, value: int | None) -> list[int | None]:
        return [None] * 3 if value is None else list(reversed(self.calendar.parts(value)))


class WorldDateField(forms.MultiValueField):
    """Posted as `<name>_day`, `<name>_month` and `<name>_year`; cleans to an ordinal."""

    default_error_messages = {"required": "Enter a day, a month and a year."}

    def __init__(self, calendar: Calendar, **kwargs: Any) -> None:
        self.calendar = calendar
        months = [(n, month.name) for n, month in enumerate(calendar.months, start=1)]
        fields: dict[str, forms.Field] = {
            "Day": WholeNumberField(1, 2 * MAX_MONTH_DAYS, required=False),
            "Month": forms.TypedChoiceField(
                choices=[("", "Month"), *months], coerce=int, empty_value=None, required=False
            ),
            "Year": WholeNumberField(-MAX_YEAR, MAX_YEAR, required=False),
        }
        for label, field in fields.items():
            field.widget.attrs["aria-label"] = label
            if isinstance(field, WholeNumberField):
                field.widget.attrs["placeholder"] = label
        widget = WorldDateInput(calendar, [field.widget for field in fields.values()])
        super().__init__(list(fields.values()), require_all_fields=False, widget=widget, **kwargs)

    def compress(self, data_list: list[int | None]) -> int | None:
        if not data_list:
            return None
        day, month, year = data_list
        if day is None and month is not None and self.calendar.months[month - 1].unnumbered:
            day = 1
        if day is None or month is None or year is None:
            raise ValidationError(self.error_messages["required"], code="incomplete")
        try:
            return self.calendar.ordinal(year, month, day)
        except ValueError as fault:
            raise ValidationError(str(fault), code="invalid") from None
