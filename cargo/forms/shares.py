from typing import Any

from django import forms

from campaigns.fields import AmountField, MoneyField, WholeNumberField, hold_totals, take_from
from cargo.shares import last_articles, prize_crew
from hazards.engine import limits
from hazards.engine.cargo import MOST_SHARES
from hazards.engine.commands import ShareOut
from hazards.engine.crew import CAPTAIN, PASSENGER
from hazards.engine.rules import shares, wages
from voyages.forms.base import OrderForm


def _field_name(person_id: str) -> str:
    return f"share-{person_id}"


class ShareOutForm(OrderForm):
    title = "Share out"
    submit = "Share it out"
    template_name = "cargo/_share_out.html"
    reckoning = "cargo/_share_reckoning.html"

    amount = MoneyField(0.01, limits.GOLD, label="Sum to share", help_text="Or 50%, or all.")
    hands_away = WholeNumberField(
        0,
        limits.HANDS,
        label="Hands in prize crews",
        required=False,
        help_text="They share with the rest.",
    )
    hand_share = AmountField(0, MOST_SHARES, label="Each hand", required=False)

    division: shares.Division | None = None

    def prepare(self) -> None:
        articles = last_articles(self.voyage.ship_id) or ShareOut(amount=0)
        crew, (self.away, hands_away) = self.state.crew, prize_crew(self.voyage)
        self.people = {each.id: each.name for each in crew.officers if each.state != "dead"}
        self.people |= {id: f"{name}, in a prize crew" for id, name in self.away.items()}
        self.initial = {"hand_share": float(articles.hand_share), "hands_away": hands_away}
        captain = crew.incumbent(CAPTAIN)
        passengers = {each.id for each in crew.officers if each.title == PASSENGER}
        for id, label in self.people.items():
            name = _field_name(id)
            first_time = 2 if captain and captain.id == id else int(id not in passengers)
            self.fields[name] = AmountField(0, MOST_SHARES, label=label, required=False)
            self.initial[name] = float(articles.shares.get(id, first_time))
        if not hands_away:
            self.drop("hands_away")
        hold_totals(self, self.initial)
        take_from(self, {"amount": self.state.hold.purse})

    def rows(self) -> list[tuple[forms.BoundField, float | None]]:
        """Each field of shares, with what it comes to."""
        division = self.division
        named = [
            (self[_field_name(id)], division.by_person.get(id, 0) if division else None)
            for id in self.people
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
            shares={id: typed[_field_name(id)] or 0 for id in self.people},
            hand_share=typed["hand_share"] or 0,
            away=self.away,
            hands_away=typed.get("hands_away") or 0,
        )
