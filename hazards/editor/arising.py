"""How often hazards come, and which."""

from collections.abc import Iterator
from typing import Any

from campaigns.fields import WholeNumberField
from common.names import name_key
from common.words import listed
from hazards.editor.blocks import Data, PartForm
from hazards.editor.controls import OneOf, number, tick
from hazards.editor.page import Card, EditorPage
from hazards.editor.pasted_tables import PastedRow, PasteError
from hazards.editor.pasting import PastableForm
from hazards.engine.dice import MOST_SIDES, excerpt
from hazards.engine.packs.schema import Pack
from hazards.fields import SpanField
from hazards.reference.parts import how_often


class ChanceForm(PartForm):
    days = number("On this many days", "0 is never.")
    die = WholeNumberField(1, MOST_SIDES, label="Out of every", help_text="The die that is rolled.")

    @classmethod
    def shown(cls, table: Any) -> Data:
        return {"days": table["die"] - table["at_least"] + 1, "die": table["die"]}

    def clean(self) -> None:
        days, die = self.cleaned_data.get("days"), self.cleaned_data.get("die")
        if days and die and days > die:
            self.add_error("days", f"Out of {die} days, it can be at most {die}.")

    def write(self, table: Data) -> None:
        die = self.cleaned_data["die"]
        table.update(die=die, at_least=die - self.cleaned_data["days"] + 1)


class PlayedForm(PartForm):
    hazard_rules = tick("Play with hazards", "Without them there is no mutiny, morale or repair.")


class DieForm(PartForm):
    die = number("Sides on the die")


class KindForm(PastableForm):
    example = "1–3 Fire\n4–6 Storm"

    roll = SpanField()
    hazard = OneOf(lambda pack: {kind: hazard.name for kind, hazard in pack.hazards.items()})

    def from_pasted(self, row: PastedRow) -> Data:
        hazards, name = self.pack.hazards, row.cells[0].rstrip(".")
        for kind, hazard in hazards.items():
            if name_key(name) in (name_key(hazard.name), kind):
                return {"hazard": kind}
        known = listed([hazard.name for hazard in hazards.values()])
        raise PasteError(f"There is no hazard “{excerpt(name)}”. These rules have {known}.")


class ArisingPage(EditorPage):
    title = "How often hazards come"
    anchor = "hazards"
    tables = ("occurs", "kinds")

    def lay_out(self) -> Iterator[Card]:
        chance = self.fields(ChanceForm, "occurs", "occurs")
        yield Card("A hazard arises", [chance, self.fields(PlayedForm, "pack")])
        paste = self.paste_box(KindForm, "row", "kinds-die")
        yield Card(
            "Which hazard",
            [self.fields(DieForm, "kinds", "kinds"), self.rows(KindForm, "row", "kinds", "rows")],
            "Every face of the die needs exactly one row. A hazard with no row comes only when you "
            "choose it.",
            path=("kinds",),
            paste=paste,
        )

    @classmethod
    def summary(cls, pack: Pack) -> str:
        return (
            how_often(pack.occurs).capitalize() if pack.hazard_rules else "Played without hazards"
        )
