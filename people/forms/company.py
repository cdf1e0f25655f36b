"""One person's state and notes, a new named hand, and who was among the lost."""

from random import Random
from typing import Any

from django import forms
from django.http import Http404

from campaigns.edits import EditForm
from campaigns.fields import NameField
from hazards.engine import limits
from hazards.engine.commands import NameTheLost, SetState
from hazards.engine.crew import TEMPORARY
from people import hands
from people.forms.base import choices
from ships.forms.people import SECRETS, PublicDetails, SecretDetails
from ships.models import Officer
from voyages.forms.base import OrderForm, VoyageForm
from voyages.forms.officers import until_field
from voyages.log.words import count


class PersonForm(EditForm, PublicDetails, SecretDetails, VoyageForm):
    title = "One of her company"
    template_name = "people/forms/person.html"

    reason = NameField(label="How, for the log", required=False, max_length=limits.TEXT_LENGTH)

    def __init__(self, data: Any = None, *, key: str, **kwargs: Any) -> None:
        self.key = key
        super().__init__(data, **kwargs)

    def prepare(self) -> None:
        if (person := self.state.crew.officer(self.key)) is None:
            raise Http404
        self.fields["state"] = forms.ChoiceField(choices=Officer.State.choices)
        self.heading, today = person.name, self.state.day
        hint = f"If known, and not for the dead. Today is day {today}."
        self.fields["until"] = until_field(today, help_text=hint)
        self.initial = {name: getattr(person, name) for name in ("note", "state")}
        self.initial["job_title"] = person.title
        self.initial["until"] = person.back_on(today)
        # Somebody who came aboard during a roll has no row until it is finished.
        self.row = self.voyage.ship.officers.filter(key=self.key).first()
        if self.row:
            self.initial |= {name: getattr(self.row, name) for name in SECRETS}
        else:
            self.drop(*SECRETS)

    def command(self) -> SetState:
        typed = self.cleaned_data
        return SetState(
            person=self.key,
            state=typed["state"],
            until=typed["until"] if typed["state"] in TEMPORARY else None,
            reason=typed["reason"],
            title=typed["job_title"],
            note=typed["note"],
        )


class NameAHandForm(PublicDetails, VoyageForm):
    title = "Name a hand"
    submit = "Add to the company"
    template_name = "people/forms/name_a_hand.html"

    name = NameField()

    def prepare(self) -> None:
        self.initial = hands.invent(self.state.crew.officers, Random())


class LostForm(OrderForm):
    title = "Who was lost?"
    submit = "Log it"

    people = forms.MultipleChoiceField(
        widget=forms.CheckboxSelectMultiple, error_messages={"required": "Tick somebody."}
    )
    fate = forms.ChoiceField(label="They are", choices=[("dead", "Dead"), ("away", "Missing")])

    def prepare(self) -> None:
        aboard = [each for each in self.state.crew.officers if not each.is_gone]
        self.offer("people", choices(sorted(aboard, key=lambda each: bool(each.posts))))
        self.fields["people"].label = f"Among the {count(self.state.nameless_lost, 'hand')} lost"
        self.fields["people"].help_text = "Each takes a nameless hand’s place, so no more are lost."

    def command(self) -> NameTheLost:
        return NameTheLost(people=self.cleaned_data["people"], state=self.cleaned_data["fate"])
