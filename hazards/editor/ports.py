"""The shipyard's prices, and the work that is offered in port."""

from collections.abc import Iterator

from django import forms
from django.utils.functional import lazy

from campaigns.distances import DistanceField
from campaigns.fields import MoneyField, NameField
from common.measures import active, distance
from common.words import counted
from hazards.editor.blocks import PartForm
from hazards.editor.controls import number, price
from hazards.editor.page import Card, EditorPage
from hazards.engine import limits
from hazards.engine.packs.ports import MOST_FITTINGS
from hazards.engine.packs.schema import Pack
from hazards.engine.rules.work import RATED_MILES
from hazards.fields import DiceField

_KINDS = {kind: kind.capitalize() for kind in ("weapon", "helm", "sails", "oars", "other")}


def _rate(load: str) -> str:
    return f"{load} for {distance(RATED_MILES)}, in {active().coin}"


class FittingForm(PartForm):
    name = NameField(label="Component")
    kind = forms.ChoiceField(choices=_KINDS)
    price = MoneyField(0)
    hp = number("HP")
    ac = number("AC", required=False)
    threshold = number("Threshold", required=False)
    pace = DistanceField(0, limits.MILES, label="Pace", required=False)
    hands_needed = number("Rowers", required=False)


class YardRulesForm(PartForm):
    pays_percent = number("The yard pays, %", "Of what a component or a prize is worth.")
    hp_value = price("A hit point of anything unlisted")
    ton_value = price("A ton of a prize’s cargo room")


class WorkRulesForm(PartForm):
    offers = number("Offers in a port")
    ports = number("For the nearest ports", "So many.")
    freight_percent = DiceField(label="Freight, % of her room")
    freight_rate = MoneyField(0, label=lazy(_rate, str)("A ton"))
    fare = MoneyField(0, label=lazy(_rate, str)("A passenger"))
    pay_percent = DiceField(label="Pay, % of those rates")
    time_percent = number("Time allowed, %", "Of what she would usually take.")
    spare_days = DiceField(label="Plus days")


class YardAndWorkPage(EditorPage):
    title = "The yard, and work"
    anchor = "yard"
    tables = ("yard", "work")

    def lay_out(self) -> Iterator[Card]:
        yield Card(
            "Components for sale",
            [self.rows(FittingForm, "component", "yard", "components")],
            f"Up to {MOST_FITTINGS}. Only sails and oars have a pace.",
            path=("yard", "components"),
        )
        yield Card("Selling to the yard", [self.fields(YardRulesForm, "yard", "yard")])
        yield Card("Work on offer", [self.fields(WorkRulesForm, "work", "work")])

    @classmethod
    def summary(cls, pack: Pack) -> str:
        return f"{counted(len(pack.yard.components), 'component')}, prizes, freight and fares"
