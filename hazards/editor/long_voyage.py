"""The figures of the rules that a voyage switches on, and the table of encounters."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.text import Truncator

from campaigns.fields import NameField
from common.words import counted
from hazards.editor import controls
from hazards.editor.arising import ChanceForm
from hazards.editor.blocks import Data, PartForm
from hazards.editor.brings import EXAMPLE, BringsField
from hazards.editor.controls import Words, any_number, number, price
from hazards.editor.hazard import DutyForm
from hazards.editor.page import Card, EditorPage
from hazards.editor.pasted_tables import PastedRow
from hazards.editor.pasting import PastableForm
from hazards.editor.seasons import SuitsField
from hazards.engine.limits import NAME_LENGTH
from hazards.engine.packs.schema import Pack
from hazards.fields import DiceField, SpanField
from hazards.reference.parts import how_often


class PortRulesForm(PartForm):
    leave_gain = number("Quality from a day’s leave")
    leave_up_to_quality = any_number("While quality is at most")
    hp_a_day = number("HP mended a day", "The book’s rate is 1.")
    hp_price = price("A hit point")
    points_a_day = number("Points restored a day", "Of seaworthiness, and of armour.")
    point_price = price("A point")
    hand_price = price("Hiring a hand")
    food_price = price("A day’s food")
    water_price = price("A day’s water")


class StoresForm(PartForm):
    loss = number("Quality lost to want")
    half_rations_every = number("On half rations, every", "So many days.")
    hunger_from_day = number("With no food, from day")
    thirst_kills_from_day = number("Thirst kills from day")
    thirst_kills_percent = number("Hands it kills a day, %")


class WagesForm(PartForm):
    a_day = price("A hand’s day")
    unpaid_loss = number("Quality lost if unpaid")


class HeaveToForm(PartForm):
    advantage = controls.post("Who has advantage")
    safe_up_to = number("Safe up to wind strength")
    recovery = DiceField(label="Seaworthiness regained")


class NavigationForm(DutyForm):
    dc = number("DC")
    blind_dc = number("DC with the sky hidden")


class ShortHandedForm(PartForm):
    under_percent = number("Slowed under, %", "Of her usual hands.")


_PARTS: dict[str, tuple[str, type[PartForm]]] = {
    "port": ("In port", PortRulesForm),
    "stores": ("Stores", StoresForm),
    "wages": ("Wages", WagesForm),
    "heave_to": ("Heaving to", HeaveToForm),
    "navigation": ("Navigation", NavigationForm),
    "short_handed": ("Short-handed", ShortHandedForm),
}


class LongVoyagePage(EditorPage):
    title = "The long voyage"
    anchor = "ports"

    def lay_out(self) -> Iterator[Card]:
        for table, (title, form) in _PARTS.items():
            yield Card(title, [self.fields(form, table, table)])

    @classmethod
    def summary(cls, pack: Pack) -> str:
        return "Ports, stores, wages, heaving to, navigation and sailing short-handed"

    @classmethod
    def changed(cls, pack: Pack) -> bool:
        return any(getattr(pack, table).source == "house" for table in _PARTS)


# The end of a first sentence, unless the stop is that of a title such as "St." or "Capt.".
_AFTER_NAME = re.compile(r"(?<![A-Z])(?<![A-Z][a-z])(?<!Mrs)(?<!Capt)\. |: | [-–—] ")


class EncounterForm(PastableForm):
    example = "1–3 A derelict. Her boats are gone.\n4 Whales"

    roll = SpanField(required=False)
    weight = number("Weight", required=False)
    weight.widget.attrs["placeholder"] = "weight"
    roll.widget.attrs["placeholder"] = "range"
    name = NameField(label="Encounter")
    text = Words("What is seen", widget=forms.Textarea(attrs={"rows": 2}))
    suits = SuitsField()
    brings = BringsField()

    @classmethod
    def shown(cls, table: Any) -> Data:
        return {**table, "suits": SuitsField.written(table), "brings": BringsField.written(table)}

    def figures(self) -> Data:
        figures = super().figures()
        suits: Data = figures.pop("suits")
        brings: Data = figures.pop("brings")
        return figures | suits | brings

    def from_pasted(self, row: PastedRow) -> Data:
        cells, boxes = [*row.cells], {}
        titles = [title.lower() for title in row.titles]
        # Empty cells have been dropped, so these two are known by what they say.
        for name, heading in (("brings", "brings"), ("suits", "only in")):
            if heading in titles and (cell := self._last_that_fits(name, cells[1:])):
                boxes[name] = cell
                cells.remove(cell)
        text = " ".join(cells)
        name, *rest = cells if len(cells) > 1 else _AFTER_NAME.split(text, maxsplit=1)
        if len(name) > NAME_LENGTH:
            return boxes | {"name": Truncator(name).chars(NAME_LENGTH // 2), "text": text}
        return boxes | {"name": name.rstrip("."), "text": " ".join(rest)}

    def _last_that_fits(self, name: str, cells: list[str]) -> str:
        for cell in reversed(cells):
            with suppress(forms.ValidationError):
                self.fields[name].clean(cell)
                return cell
        return ""


class EncountersPage(EditorPage):
    title = "Encounters"
    anchor = "encounters"

    def lay_out(self) -> Iterator[Card]:
        yield Card("An encounter comes", [self.fields(ChanceForm, "chance", "encounters")])
        paste = self.paste_box(EncounterForm, "encounter")
        yield Card(
            "What she meets",
            [self.rows(EncounterForm, "encounter", "encounters", "rows")],
            "Give a row its range on the die, such as 1-3, or a weight: 3 comes three times as "
            "often as a row with neither. Under “Only in”, list any waters, seasons and distance "
            "from land, such as “northern, winter, within 12”. Under “Brings”, list what you can "
            f"play from it, such as “{EXAMPLE}”, with food and water in days. Players never see "
            "this table.",
            path=("encounters",),
            paste=paste,
        )

    @classmethod
    def summary(cls, pack: Pack) -> str:
        table = pack.encounters
        return f"{how_often(table).capitalize()}; {counted(len(table.rows), 'encounter')}"

    @classmethod
    def changed(cls, pack: Pack) -> bool:
        return pack.encounters.source == "house"
