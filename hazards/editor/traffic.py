"""The table of traffic."""

import re
from collections.abc import Iterator
from typing import Any

from django import forms

from campaigns.distances import DistanceField, label
from campaigns.fields import NameField
from common.words import counted
from hazards.editor.arising import ChanceForm
from hazards.editor.blocks import Data, PartForm
from hazards.editor.controls import any_number, number, tick
from hazards.editor.page import Card, EditorPage
from hazards.engine import limits
from hazards.engine.packs.schema import Pack
from hazards.engine.packs.traffic import MOST_KINDS
from hazards.engine.presets import PRESETS
from hazards.fields import DiceField
from hazards.reference.parts import how_often


class ListField(forms.CharField):
    """Names in one box, with semicolons between them, since a name may have a comma."""

    def __init__(self, label: str, otherwise: str = "") -> None:
        widget = forms.Textarea({"rows": 1, "placeholder": otherwise})
        super().__init__(label=label, required=False, max_length=5_000, widget=widget)

    def prepare_value(self, value: Any) -> Any:
        return "; ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [it for each in re.split(r"[;\r\n]", super().clean(value)) if (it := each.strip())]


class LaneChanceForm(ChanceForm):
    range = DistanceField(0, limits.MILES, label=label("Within, {units}"), help_text="Of a lane.")
    flags = ListField("The flags of ports")

    @classmethod
    def shown(cls, table: Any) -> Data:
        return {**table, **super().shown(table)}

    def write(self, table: Data) -> None:
        super().write(table)
        table |= {name: self.cleaned_data[name] for name in ("range", "flags")}


class TrafficKindForm(PartForm):
    name = NameField(label="Kind")
    weight = number("Weight")
    preset = forms.ChoiceField(label="Built as", choices=[(k, v.name) for k, v in PRESETS.items()])
    pace = DistanceField(0, limits.PACE, label="Pace")
    skill = any_number("Skill")
    hands = DiceField(label="Hands")
    purse = DiceField(label="Purse")
    laden_percent = number("Laden, %")
    hostile = tick("Hostile")
    names = ListField("Names", "her kind")
    goods = ListField("Goods", "her port’s")
    flags = ListField("Flags", "her port’s")


class TrafficPage(EditorPage):
    title = "Traffic"
    anchor = "lanes"

    def lay_out(self) -> Iterator[Card]:
        yield Card("A sail comes", [self.fields(LaneChanceForm, "chance", "traffic")])
        yield Card(
            "Who she meets",
            [self.rows(TrafficKindForm, "ship", "traffic", "rows")],
            f"Up to {MOST_KINDS} kinds. A weight of 3 comes three times as often as one of 1. Put "
            "semicolons between names, goods and flags. Sail on always stops for a hostile ship. "
            "Players never see this table.",
            path=("traffic",),
        )

    @classmethod
    def summary(cls, pack: Pack) -> str:
        table = pack.traffic
        return f"On a lane, {how_often(table)}; {counted(len(table.rows), 'kind')} of ship"

    @classmethod
    def changed(cls, pack: Pack) -> bool:
        return pack.traffic.source == "house"
