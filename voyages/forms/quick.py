from typing import Any

from django import forms

from campaigns.fields import WholeNumberField
from hazards.engine import limits
from hazards.engine.commands import ChosenHazard
from hazards.engine.pauses import Inputs
from hazards.queries import chosen_pack, rule_choices
from ships.models import Ship
from voyages.forms.base import FittedForm
from voyages.models.voyage import new_secret
from voyages.quick import QuickHazard


class QuickHazardForm(FittedForm):
    hazard = forms.ChoiceField(help_text="Each is listed under the rules that it is played by.")
    dc = WholeNumberField(1, limits.DC, label="DC", required=False, help_text="Blank rolls it.")

    def __init__(self, data: Any = None, *, ship: Ship) -> None:
        super().__init__(data)
        self.ship = ship
        packs = {
            rules: chosen_pack(ship.campaign, rules) for rules, _ in rule_choices(ship.campaign)
        }
        groups = [
            (pack.name, [(f"{rules} {kind}", each.name) for kind, each in pack.hazards.items()])
            for rules, pack in packs.items()
            if pack.hazard_rules
        ]
        self.offer("hazard", groups)

    def begin(self) -> QuickHazard:
        typed, ship = self.cleaned_data, self.ship
        rules, _, kind = typed["hazard"].partition(" ")
        chosen = ChosenHazard(kind, typed["dc"])
        inputs = Inputs(pause="checks")
        return QuickHazard(ship.pk, ship.revision, rules, chosen, new_secret(), inputs)
