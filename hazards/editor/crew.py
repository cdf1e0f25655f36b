"""Mutiny, morale and repair."""

from collections.abc import Iterator
from typing import Any

from django import forms

from hazards.editor import controls
from hazards.editor.blocks import PartForm
from hazards.editor.controls import any_number, number
from hazards.editor.hazard import DutyForm
from hazards.editor.page import Card, EditorPage
from hazards.engine.packs.schema import Pack
from hazards.fields import DiceField


class MutinyRulesForm(PartForm):
    post = controls.post("Who rolls")
    below_quality = any_number("While quality is below")
    dc = number("Nothing happens from")
    loss = number("Quality lost under that")
    mutiny_at = any_number("Mutiny at or under")
    recovery = DiceField(label="Quality regained after")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["skills"] = forms.MultipleChoiceField(
            label="With the best of",
            choices=self.pack.skills,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Choose at least one skill."},
        )


class MoraleForm(DutyForm):
    dc = number("DC")
    up_to_quality = any_number("While quality is at most")
    gain = number("Quality gained")


class RepairForm(DutyForm):
    dc = number("DC")
    amount = DiceField(label="HP mended", help_text="Quality is added.")


class CrewPage(EditorPage):
    title = "Mutiny, morale and repair"
    anchor = "mutiny"
    tables = ("mutiny", "morale", "repair")

    def lay_out(self) -> Iterator[Card]:
        mutiny = self.fields(MutinyRulesForm, "mutiny", "mutiny")
        yield Card("Mutiny", [mutiny], "Once a day: a d20, plus a skill, plus quality.")
        yield Card("Morale", [self.fields(MoraleForm, "morale", "morale")])
        yield Card("Repair", [self.fields(RepairForm, "repair", "repair")])

    @classmethod
    def summary(cls, pack: Pack) -> str:
        return (
            f"Mutiny at DC {pack.mutiny.dc}, morale at DC {pack.morale.dc}, "
            f"repair at DC {pack.repair.dc}"
        )
