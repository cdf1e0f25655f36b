"""The wind table and the climates, which give each of its bands a share of the days."""

from collections.abc import Iterator
from typing import Any

from django import forms

from campaigns.fields import NameField, WholeNumberField
from common.words import counted
from hazards.editor.blocks import Data, PartForm
from hazards.editor.controls import number
from hazards.editor.page import Card, EditorPage
from hazards.engine.packs import built_in
from hazards.engine.packs.schema import Pack
from hazards.fields import DiceField, SpanField


class BandForm(PartForm):
    # Which band this row was when the page was drawn, so that the climates can follow it.
    was = forms.IntegerField(required=False, widget=forms.HiddenInput)
    was_called = forms.CharField(required=False, widget=forms.HiddenInput)
    name = NameField(label="Band")
    strength = SpanField()
    before = SpanField(label="Knots before")
    half = SpanField(label="Knots, half")
    head = SpanField(label="Knots, head")
    damage = DiceField()

    def figures(self) -> Data:
        return {name: it for name, it in super().figures().items() if not name.startswith("was")}


class PerilsForm(PartForm):
    rowing_up_to = number("Oars work up to strength")
    fumble_dice = DiceField(label="Number of d6 in a fumble")
    swamping_recovery = DiceField(label="Seaworthiness once bailed")


class WindPage(EditorPage):
    title = "Wind"
    anchor = "wind"
    tables = ("wind",)

    def lay_out(self) -> Iterator[Card]:
        for place, band in enumerate(self.data["wind"]["bands"]):
            band.update(was=place, was_called=band["name"])
        self.bands = self.rows(BandForm, "band", "wind", "bands")
        yield Card(
            "The bands",
            [self.bands],
            "Strengths run from 0 with no gap. A range of knots is rolled. A new band blows in no "
            "climate until you give it a share, and the share of one that is removed goes to the "
            "band below it.",
            path=("wind", "bands"),
        )
        yield Card("Oars, fumbles and swamping", [self.fields(PerilsForm, "wind", "wind")])

    def settle(self) -> None:
        places = {self._stored_place(it): int(now) for now, it in self.bands.written.items()}
        for climate in self.data["climates"].values():
            shares, place = [0] * max(1, len(self.bands.written)), 0
            for was, share in enumerate(climate["shares"]):
                place = places.get(was, place)
                shares[place] += share
            climate["shares"] = shares

    def _stored_place(self, form: PartForm) -> int | None:
        """A row's place in the stored table, from which another save may have taken rows since."""
        was, called = form.cleaned_data["was"], form.cleaned_data["was_called"]
        places = [at for at, band in enumerate(self.pack.wind.bands) if band.name == called]
        return was if not called or was in places else next(iter(places), None)

    @classmethod
    def summary(cls, pack: Pack) -> str:
        bands = pack.wind.bands
        return f"{counted(len(bands), 'band')}, up to {bands[-1].name.lower()}"


class ClimateForm(PartForm):
    id = forms.CharField(required=False, widget=forms.HiddenInput)
    name = NameField(label="Climate")
    hold = number("Hold")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for place, band in enumerate(self.pack.wind.bands):
            self.fields[f"share_{place}"] = WholeNumberField(
                0, 100, label=band.name, required=False
            )

    @classmethod
    def shown(cls, table: Any) -> Data:
        return {**table, **{f"share_{place}": it for place, it in enumerate(table["shares"])}}

    def figures(self) -> Data:
        given = self.cleaned_data
        shares = [given[name] or 0 for name in self.fields if name.startswith("share_")]
        return {"name": given["name"], "hold": given["hold"], "shares": shares}


class ClimatesPage(EditorPage):
    title = "Climates"
    anchor = "weather"

    def lay_out(self) -> Iterator[Card]:
        yield Card(
            "Days of each wind, out of 100",
            [self.rows(ClimateForm, "climate", "climates")],
            "The hold is the chance in 10 that yesterday’s weather stays.",
            path=("climates",),
        )

    @classmethod
    def summary(cls, pack: Pack) -> str:
        return ", ".join(climate.name for climate in pack.climates.values())

    @classmethod
    def changed(cls, pack: Pack) -> bool:
        return pack.climates != built_in("standard").climates
