"""What the GM says of a port's market, wherever she is."""

import hashlib
from typing import Any

from django import forms

from campaigns.edits import EditForm
from campaigns.fields import MoneyField, NameField, hold_totals
from cargo.markets import Quote
from common.names import name_key
from hazards.engine import limits
from hazards.engine.cargo import stored_key
from hazards.engine.route import OPEN_SEA
from voyages.log.places import Gazetteer
from voyages.models import Voyage

SUPPLY = {"": "As usual", "plentiful": "Plentiful", "scarce": "Scarce"}


class WhichPortForm(forms.Form):
    port = NameField(widget=forms.TextInput(attrs={"list": "ports", "autocomplete": "off"}))


def field_name(column: str, goods: str) -> str:
    """By the goods and not their row, so that it means the same if the rules change meanwhile."""
    return f"{column}-{hashlib.sha256(stored_key(goods).encode()).hexdigest()[:8]}"


class MarketForm(EditForm):
    revision = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any = None, *, quotes: list[Quote]) -> None:
        super().__init__(data)
        self.quotes = quotes
        for quote in quotes:
            supply = forms.ChoiceField(choices=SUPPLY, required=False, initial=quote.supply)
            price = MoneyField(0, limits.GOLD, required=False, initial=quote.overruled)
            supply.widget.attrs["aria-label"] = f"Supply of {quote.goods}"
            price.widget.attrs["aria-label"] = f"Your price for {quote.goods}"
            self.fields[field_name("supply", quote.goods)] = supply
            self.fields[field_name("price", quote.goods)] = price
        hold_totals(self, {field_name("price", quote.goods): quote.price for quote in quotes})

    def rows(self) -> list[tuple[Quote, forms.BoundField, forms.BoundField]]:
        return [
            (it, self[field_name("supply", it.goods)], self[field_name("price", it.goods)])
            for it in self.quotes
        ]

    def column(self, name: str) -> dict[str, Any]:
        """What was filled in, by the `stored_key` of the goods."""
        typed = ((it.goods, self.cleaned_data[field_name(name, it.goods)]) for it in self.quotes)
        return {stored_key(goods): value for goods, value in typed if value not in (None, "")}


def ports_known(voyage: Voyage) -> list[str]:
    route, campaign = voyage.last_step.state.route, voyage.ship.campaign
    ahead = [leg.to for leg in route.legs[route.passed :] if leg.port or leg is route.legs[-1]]
    others = [each.name for each in campaign.markets.all()]
    others += campaign.places.filter(kind="port").values_list("name", flat=True)
    names = Gazetteer(campaign.pk).names(for_gm=True)
    spelt: dict[str, str] = {}
    for name in map(names.name, (*ahead, route.origin, *others)):
        spelt.setdefault(name_key(name), name)
    return [name for name in spelt.values() if name != OPEN_SEA] or [OPEN_SEA]
