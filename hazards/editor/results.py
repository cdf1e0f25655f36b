"""One result of a group check, with a field for each effect that it can have."""

from typing import Any, assert_never

from django import forms
from pydantic import TypeAdapter

from campaigns.fields import NameField, WholeNumberField
from hazards.editor.blocks import Data, PartForm
from hazards.editor.controls import Words, tick
from hazards.engine.packs.effects import Boost, ChangeQuality, Consequence, Damage, Effect, Loss
from hazards.fields import DiceField, take_damage_type

_EFFECT: TypeAdapter[Effect] = TypeAdapter(Effect)


def _fields_of(effect: Effect) -> Data:
    """What the form shows for one effect. `ResultForm.write` is its inverse."""
    match effect:
        case ChangeQuality():
            return {"quality": effect.amount, "reason": effect.reason}
        case Boost():
            return {"boost": effect.dice}
        case Damage(dice=dice, type=type, to=to, spread=spread):
            return {"damage": dice, "type": type, "to": to, "spread": spread}
        case Loss():
            return {effect.effect: effect.percent}
        case Consequence(effect=name):
            return {"then": name} if name in ("end", "repeat") else {name: True}
        case _:
            assert_never(effect)


class ResultForm(PartForm):
    text = Words("What the log says")
    then = forms.ChoiceField(
        label="The hazard",
        required=False,
        choices={"": "Runs on", "end": "Ends", "repeat": "Rolls again"},
    )
    quality = WholeNumberField(-20, 20, label="Quality changes by", required=False)
    reason = Words("Because of")
    boost = DiceField(label="Days of boost", required=False)
    lose_hands = WholeNumberField(0, 100, label="Hands lost, %", required=False)
    spoil = WholeNumberField(0, 100, label="Food spoiled, %", required=False)
    lose_cargo = WholeNumberField(0, 100, label="Cargo lost, %", required=False)
    damage = DiceField(label="Damage", required=False)
    type = NameField(label="Type of damage", required=False)
    to = forms.ChoiceField(
        label="It strikes", required=False, choices={"all": "Everything", "hull": "The hull"}
    )
    spread = DiceField(label="Other parts hit", required=False)
    slow = tick("She is slowed")
    astray = tick("She goes astray")
    mutiny = tick("Mutiny")

    @classmethod
    def shown(cls, table: Any) -> Data:
        shown = {"text": table.get("text")}
        for effect in table.get("effects", []):
            shown |= _fields_of(_EFFECT.validate_python(effect))
        return shown

    def clean(self) -> None:
        take_damage_type(self, "damage", "type")
        given = self.cleaned_data
        if given.get("spread") and given.get("to") != "hull":
            self.add_error("spread", "Only damage to the hull can spread to other components.")
        elif given.get("spread") and not given.get("damage") and "damage" not in self.errors:
            self.add_error("damage", "Enter the damage that spreads.")

    def write(self, table: Data) -> None:
        given = self.figures()
        effects: dict[str, Data] = {}
        if given["damage"]:
            figures = {
                "dice": given["damage"],
                **{it: given[it] for it in ("type", "to", "spread")},
            }
            effects["damage"] = {name: value for name, value in figures.items() if value}
        if given["quality"]:
            effects["quality"] = {"amount": given["quality"], "reason": given["reason"]}
        if given["boost"]:
            effects["boost"] = {"dice": given["boost"]}
        losses = ("lose_hands", "spoil", "lose_cargo")
        effects |= {it: {"percent": given[it]} for it in losses if given[it]}
        effects |= {it: {} for it in ("slow", "astray", "mutiny") if given[it]}
        if given["then"]:
            effects[given["then"]] = {}
        # Effects happen in order, so those that were there keep theirs.
        order = dict.fromkeys(
            [*(effect["effect"] for effect in table.get("effects", [])), *effects]
        )
        table["text"] = given["text"]
        table["effects"] = [{"effect": name, **effects[name]} for name in order if name in effects]
