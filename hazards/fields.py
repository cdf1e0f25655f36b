"""Form fields that read dice and ranges as people type them."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from hazards.engine.dice import Dice
from hazards.engine.packs.tables import Span


class _Notation(forms.Field):
    notation: type[Dice] | type[Span]

    def to_python(self, value: Any) -> Dice | Span | None:
        if value is None or not str(value).strip():
            return None
        try:
            return self.notation.parse(str(value))
        except ValueError as error:
            raise ValidationError(str(error), code="invalid") from None

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"class": "number", "autocomplete": "off", "autocapitalize": "none"}


class DiceField(_Notation):
    """Cleans `1D20 + 4`, `d%` or a flat `5` to Dice."""

    notation = Dice
    default_error_messages = {"required": "Enter dice, such as 2d6, or a number."}


class SpanField(_Notation):
    """Cleans `4-6`, `4 to 6`, `96-00` or `20` to a Span."""

    notation = Span
    default_error_messages = {"required": "Enter a range, such as 4-6, or a number."}
