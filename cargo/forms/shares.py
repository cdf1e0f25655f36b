from typing import Any

from django import forms

from campaigns.fields import AmountField
from cargo.shares import last_articles
from hazards.engine import limits
from hazards.engine.cargo import MOST_SHARES
from hazards.engine.commands import ShareOut
from hazards.engine.crew import CAPTAIN, Officer
from hazards.engine.rules import shares, wages
from voyages.forms.base import OrderForm


def _field_name(person: Officer) -> str:
    return f"share-{person.id}"


class ShareOutForm(OrderForm):
    title = "Share out"
    submit = "Share it out"
    template_name = "cargo/_share_out.html"
    reckoning = "cargo/_share_reckoning.html"

    amount = AmountField(0.01, limits.GOLD, label="Sum to share")
    hand_share = AmountField(0, MOST_SHARES, label="Each hand", required=False)

    division: shares.Division | None = None

    def prepare(self) -> None:
        articles = last_articles(self.voyage.ship_id) or ShareOut(amount=0)
        self.people = [each for each in self.state.crew.officers if each.state != "dead"]
        self.initial = {"hand_share": float(articles.hand_share)}
        for person in self.people:
            name, first_time = _field_name(person), 2 if CAPTAIN in person.posts else 1
            self.fields[name] = AmountField(0, MOST_SHARES, label=person.name, required=False)
            self.initial[name] = float(articles.shares.get(person.id, first_time))

    def rows(self) -> list[tuple[forms.BoundField, float | None]]:
        """Each field of shares, with what it comes to."""
        division = self.division
        named = [
            (self[_field_name(it)], division.by_person.get(it.id, 0) if division else None)
            for it in self.people
        ]
        return [*named, (self["hand_share"], division.a_hand if division else None)]

    @property
    def purse_after(self) -> float:
        return round(self.state.hold.purse - (self.division.total if self.division else 0), 2)

    @property
    def pleases_hands(self) -> bool:
        return bool(self.division and shares.pleases_hands(self.pack, self.division))

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            with self.refusals_beside("amount"):
                wages.require_funds(self.state, self.cleaned_data["amount"])
        if not self.errors:
            with self.refusals_beside("hand_share"):
                self.division = shares.divide(self.state.crew, self.command())
        return self.cleaned_data

    def command(self) -> ShareOut:
        typed = self.cleaned_data
        return ShareOut(
            amount=typed["amount"],
            shares={person.id: typed[_field_name(person)] or 0 for person in self.people},
            hand_share=typed["hand_share"] or 0,
        )
