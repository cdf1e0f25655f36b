"""Filling a post, deposing a captain, and correcting an officer's figures at sea."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import Http404

from campaigns.edits import EditForm
from campaigns.fields import NameField, WholeNumberField
from hazards.engine import limits
from hazards.engine.commands import AmendOfficer, Appoint, Command, EndMutiny
from hazards.engine.crew import CAPTAIN, USUAL_BONUS, USUAL_SEAMANSHIP, Person
from ships.forms.officers import BonusesForm
from ships.sheets import free_key
from voyages.forms.base import OrderForm
from voyages.queries import Situation

NOBODY = "."


def until_field(today: int, **more: Any) -> forms.Field:
    early = {"min_value": f"It is day {today}, so enter day {today + 1} or later."}
    return WholeNumberField(
        today + 1, limits.DAYS, label="Until day", required=False, error_messages=early, **more
    )


class NamingForm(OrderForm):
    """Names somebody aboard, or somebody new."""

    officer = forms.ChoiceField(label="Goes to", required=False)
    name = NameField(label="The newcomer’s name", required=False)
    bonus = WholeNumberField(-limits.BONUS, limits.BONUS, required=False, initial=USUAL_BONUS)
    seamanship = WholeNumberField(
        0, limits.SEAMANSHIP, label="Seamanship, %", required=False, initial=USUAL_SEAMANSHIP
    )

    def prepare(self) -> None:
        self.offer("officer", self.candidates())
        if self.state.options.sailing != "wind":
            self.drop("seamanship")

    def candidates(self) -> list[tuple[str, str]]:
        aboard = [(it.id, it.name) for it in self.state.crew.officers if it.can_take_post]
        return [("", "Somebody new"), *aboard]

    def require_somebody(self) -> None:
        typed = self.cleaned_data
        if typed.get("officer") and typed.get("name"):
            self.add_error("name", "Choose somebody aboard or name somebody new, but not both.")
        elif typed.get("officer") == typed.get("name") == "":
            self.add_error("name", "Enter a name, or choose somebody aboard.")

    def named(self) -> Person | None:
        typed, crew = self.cleaned_data, self.state.crew
        if typed["officer"]:
            return crew.officer(typed["officer"])
        taken = {*self.voyage.ship.officers.values_list("key", flat=True)}
        taken.update(officer.id for officer in crew.officers)
        figures = {name: typed.get(name) for name in ("bonus", "seamanship")}
        given: dict[str, Any] = {name: n for name, n in figures.items() if n is not None}
        return Person(free_key(typed["name"], taken, "officer"), typed["name"], **given)


class AppointForm(NamingForm):
    title = "Change an officer"
    submit = "Appoint"
    template_name = "voyages/forms/appoint.html"

    post = forms.ChoiceField()
    former_leaves = forms.BooleanField(label="Whoever held it is dead or gone", required=False)

    def prepare(self) -> None:
        super().prepare()
        self.offer("post", self.posts())

    def posts(self) -> list[tuple[str, str]]:
        holders = {post: self.state.crew.incumbent(post) for post in self.pack.posts}
        return [
            (post, f"{self.pack.posts[post].name} ({holder.name if holder else 'vacant'})")
            for post, holder in holders.items()
        ]

    def candidates(self) -> list[tuple[str, str]]:
        return [*super().candidates(), (NOBODY, "Nobody: leave it vacant")]

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if typed.get("post"):
            self.require_somebody()
        elif typed.get("officer") or typed.get("name"):
            self.add_error("post", "Choose the post.")
        return typed

    def appointment(self) -> Appoint:
        typed = self.cleaned_data
        return Appoint(
            post=typed["post"], officer=self.named(), former_leaves=typed["former_leaves"]
        )

    def command(self) -> Command:
        return self.appointment()


class DeposeForm(NamingForm):
    title = "The new captain"
    submit = "Depose the captain"
    template_name = "voyages/forms/appoint.html"

    def candidates(self) -> list[tuple[str, str]]:
        deposed = self.state.crew.incumbent(CAPTAIN)
        return [each for each in super().candidates() if not deposed or each[0] != deposed.id]

    def clean(self) -> dict[str, Any]:
        self.require_somebody()
        return self.cleaned_data

    def command(self) -> EndMutiny:
        return EndMutiny(outcome="deposed", captain=self.named())


class AmendForm(EditForm, BonusesForm, OrderForm):
    title = "Correct an officer"
    template_name = "voyages/forms/amend.html"

    name = NameField()
    is_player = forms.BooleanField(label="A player’s character", required=False)

    def __init__(self, data: Any = None, *, situation: Situation, key: str, **kwargs: Any) -> None:
        officer = situation.state.crew.officer(key)
        if officer is None:
            raise Http404
        skills = situation.pack.skills
        super().__init__(data, situation=situation, officer=officer, skills=skills, **kwargs)
        self.officer = officer
        self.initial = {**self.initial, "name": officer.name, "is_player": officer.is_player}

    def command(self) -> AmendOfficer:
        typed = self.cleaned_data
        named = replace(self.officer, name=typed["name"], is_player=typed["is_player"])
        return AmendOfficer(officer=replace(named, **self.bonuses()))
