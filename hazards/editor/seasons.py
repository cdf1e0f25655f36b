"""The figures of effort and of the seasons, and where and when an encounter is drawn."""

import re
from collections.abc import Iterator
from typing import Any

from django import forms

from campaigns.distances import DistanceField, label, read_distance, write_distance
from common.seasons import SEASONS
from hazards.editor.blocks import Data, PartForm
from hazards.editor.controls import OneOf, number
from hazards.editor.page import Card, EditorPage
from hazards.engine import limits
from hazards.engine.almanac import WATERS
from hazards.engine.packs.schema import Pack


class EffortForm(PartForm):
    press_percent = number("Pressing on, her run is, %")
    more_faces = number("More faces that bring a hazard")
    tires_from_day = number("It tires the crew from day")
    loss = number("Quality lost a day")
    careful_percent = number("Going carefully, her run is, %")
    careful_bonus = number("Officers’ bonus in storm and fog")
    drift_degrees = number("She drifts by, degrees", "After a poor reckoning in clear weather.")


def _climate() -> forms.Field:
    return OneOf(
        lambda pack: {id: it.name for id, it in pack.climates.items()},
        blank="The voyage’s own",
        required=False,
    )


class WatersRulesForm(PartForm):
    spring, summer, autumn, winter = (_climate() for _ in SEASONS)
    winter_percent = number("Forage and fish in winter, %")


class GroundForm(PartForm):
    forage_dc_rise = number("A day’s foraging raises the DC by")
    recovers_in_days = number("Until she is away for, days")
    one_anchorage = DistanceField(0, limits.MILES, label=label("One anchorage spans, {units}"))
    water_in_hand = number("Wintering, she waters under, days")


class SeasonsPage(EditorPage):
    title = "Effort and seasons"
    anchor = "effort"
    tables = ("effort", "seasons")

    def lay_out(self) -> Iterator[Card]:
        yield Card("Effort", [self.fields(EffortForm, "effort", "effort")])
        for each in WATERS:
            fields = self.fields(WatersRulesForm, each, "seasons", each)
            yield Card(f"{each.capitalize()} waters", [fields])
        yield Card("Foraging and wintering", [self.fields(GroundForm, "seasons", "seasons")])

    @classmethod
    def summary(cls, pack: Pack) -> str:
        return "Pressing on, going carefully, drift, each season’s climate and foraging"


# A comma before a digit belongs to a figure.
_APART = re.compile(r"\s*(?:,(?!\d)|;|\band\b|\bor\b)\s*")
_FROM_LAND = re.compile(r"(within|beyond) (.+?)(?: of land)?")


class SuitsField(forms.CharField):
    """An encounter's waters, seasons and distance from land, in one box so that a row fits."""

    def __init__(self) -> None:
        super().__init__(label="Only in", required=False, max_length=200)
        self.widget.attrs["placeholder"] = "anywhere"

    @staticmethod
    def written(row: Data) -> str:
        near = [f"{it} {write_distance(row[it])}" for it in ("within", "beyond") if it in row]
        return ", ".join([*row.get("waters", ()), *row.get("seasons", ()), *near])

    def clean(self, value: Any) -> Data:
        words = [each for each in _APART.split(super().clean(value).lower()) if each]
        suits: Data = {
            "waters": [each for each in WATERS if each in words] or None,
            "seasons": [each for each in SEASONS if each in words] or None,
        }
        for word in words:
            if word in (*WATERS, *SEASONS):
                continue
            try:
                if (found := _FROM_LAND.fullmatch(word)) is None:
                    raise ValueError(word)
                suits[found[1]] = read_distance(found[2])
            except ValueError:
                raise forms.ValidationError(
                    f"“{word}” is not one of {', '.join((*WATERS, *SEASONS))}, or a distance "
                    "from land such as “within 12” or “beyond 50”."
                ) from None
        return suits
