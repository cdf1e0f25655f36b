"""A row of the port screen, which is one small form."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from django import forms

# The fields whose errors do not say which box they mean.
_FIGURES = ("amount", "price", "tons", "days", "pay", "times")


@dataclass(frozen=True, kw_only=True)
class PortRow:
    id: str
    route: str
    name: str
    verb: str
    # What it sends, unless the GM types otherwise.
    values: Mapping[str, str]
    # What the deal is in.
    hidden: Mapping[str, str] = field(default_factory=dict)
    # What its amount counts, if it has one.
    unit: str = ""
    # Whether its price is for each of those, and so makes a total.
    has_total: bool = False
    note: str = ""
    badge: str = ""
    fault: str = ""


@dataclass(frozen=True)
class Refused:
    """Why a deal was refused, and what its form held."""

    words: str
    typed: Mapping[str, str]

    @classmethod
    def of(cls, form: forms.Form) -> "Refused":
        name, errors = next(iter(form.errors.items()))
        words = f"{form[name].label}: {errors[0]}" if name in _FIGURES else str(errors[0])
        return cls(words, {key: form.data[key] for key in form.data})

    def shown_on(self, row: PortRow) -> PortRow:
        if self.typed.get("row") != row.id:
            return row
        return replace(row, values={**row.values, **self.typed}, fault=self.words)


def figures(**numbers: float | None) -> dict[str, str]:
    """As they stand in their boxes."""
    return {
        name: "" if number is None else f"{number:.3f}".rstrip("0").rstrip(".")
        for name, number in numbers.items()
    }
