"""Who was behind a conflict or a mutiny, and how a mutiny ended for its ringleader."""

from dataclasses import replace
from typing import Any

from django import forms

from campaigns.edits import EditForm
from campaigns.fields import NameField
from hazards.engine import limits
from hazards.engine.commands import EndMutiny, Fate
from hazards.engine.crew import Person
from hazards.engine.events.hazards import CauseFound, HazardArose
from hazards.engine.events.people import Quarrel, Ringleader
from hazards.engine.rules import suspects
from people import queries
from people.forms.base import choices
from voyages.forms.base import VoyageForm
from voyages.forms.officers import DeposeForm, until_field
from voyages.log.overrides import Chosen
from voyages.log.words import capital
from voyages.queries import Situation

NOBODY = [("", "Nobody in particular")]


class SuspectsForm(EditForm, VoyageForm):
    title = "Who was behind it?"
    template_name = "people/forms/suspects.html"

    first = forms.ChoiceField(label="Who quarrelled", required=False)
    second = forms.ChoiceField(label="With whom", required=False)
    cause = forms.ChoiceField(label="The cause", required=False)
    leader = forms.ChoiceField(label="The ringleader", required=False)
    grievance = NameField(label="Their grievance", required=False, max_length=limits.TEXT_LENGTH)
    reveal = forms.BooleanField(
        label="Reveal the names", required=False, help_text="The day’s story will then tell them."
    )

    def __init__(self, data: Any = None, *, situation: Situation, day: int) -> None:
        self.trouble, self.shown = queries.trouble(situation, day), queries.writings(situation, day)
        super().__init__(data, situation=situation)

    def prepare(self) -> None:
        secrets = self.trouble.secrets
        people, settled = self.state.crew.officers, self.trouble.settled
        for name in ("first", "second"):
            self.offer(name, NOBODY + choices(people))
        self.offer("leader", NOBODY + choices([it for it in people if settled in (None, it.id)]))
        if isinstance(quarrel := secrets.get(Quarrel.kind), Quarrel):
            self.initial = {"first": quarrel.first_id, "second": quarrel.second_id}
        if isinstance(head := secrets.get(Ringleader.kind), Ringleader):
            self.initial = {**self.initial, "leader": head.leader_id, "grievance": head.grievance}
        if Quarrel.kind not in secrets:
            self.drop("first", "second")
        if Ringleader.kind not in secrets:
            self.drop("leader", "grievance")
        self._offer_causes()
        named = (self.shown.get(kind) for kind in (Quarrel.kind, Ringleader.kind))
        self.fields["reveal"].initial = any(each and each.revealed for each in named)

    def _offer_causes(self) -> None:
        arose = self.trouble.occasions.get(CauseFound.kind)
        table = self.pack.hazards[arose.hazard].causes if isinstance(arose, HazardArose) else None
        if table is None:
            self.drop("cause")
            return
        present = self.trouble.secrets[CauseFound.kind]
        texts = dict.fromkeys(
            [*(row.text for row in table.rows), *([present.text] if present else [])]
        )
        self.offer("cause", [("", "None"), *((text, capital(text)) for text in texts)])
        self.fields["cause"].initial = present.text if present else ""

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if not self.trouble.occasions:
            self.add_error(None, "That day has no conflict or mutiny, so nothing was changed.")
        first, second = typed.get("first"), typed.get("second")
        if (first or second) and (first == second or not (first and second)):
            self.add_error("second", "Choose two different people, or nobody for both.")
        return typed

    def chosen(self) -> Chosen:
        typed, chosen = self.cleaned_data, dict.fromkeys(self.trouble.occasions)
        if typed.get("first"):
            chosen[Quarrel.kind] = suspects.quarrel(self._person("first"), self._person("second"))
        if typed.get("leader"):
            chosen[Ringleader.kind] = suspects.ringleader(
                self._person("leader"), typed["grievance"]
            )
        arose = self.trouble.occasions.get(CauseFound.kind)
        if typed.get("cause") and isinstance(arose, HazardArose):
            found = CauseFound(hazard=arose.hazard, name=arose.name, text=typed["cause"])
            chosen[CauseFound.kind] = found
        return chosen

    def _person(self, field: str) -> Person:
        return next(it for it in self.state.crew.officers if it.id == self.cleaned_data[field])


class MutinyForm(DeposeForm):
    title = "How the mutiny ended"
    submit = "End the mutiny"
    template_name = "people/forms/mutiny.html"

    outcome = forms.ChoiceField(
        choices=[
            ("quelled", "It was quelled"),
            ("deposed", "The captain was deposed"),
            ("seized", "They seized the ship"),
        ],
        initial="quelled",
        widget=forms.RadioSelect,
    )
    ringleader = forms.ChoiceField(label="The ringleader", required=False)
    fate = forms.ChoiceField(
        label="Their fate",
        required=False,
        choices=[
            ("", "Not found out"),
            ("fit", "Pardoned"),
            ("in_irons", "Put in irons"),
            ("hurt", "Hurt"),
            ("away", "Put off the ship"),
            ("dead", "Dead"),
        ],
        help_text="A fate names them in the log.",
    )

    def __init__(self, data: Any = None, *, situation: Situation) -> None:
        super().__init__(data, situation=situation)
        aboard = [each for each in self.state.crew.officers if not each.is_gone]
        self.offer("ringleader", NOBODY + choices(aboard))
        self.fields["until"] = until_field(self.state.day)
        self.fields["officer"].label = "The new captain"
        if head := queries.ringleader(situation):
            self.initial = {"ringleader": head.leader_id}

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if typed.get("outcome") == "deposed":
            self.require_somebody()
        if typed.get("fate") and typed.get("ringleader") == "":
            self.add_error("ringleader", "Say whose fate this is.")
        return typed

    def command(self) -> EndMutiny:
        typed = self.cleaned_data
        end = super().command() if typed["outcome"] == "deposed" else None
        fate = Fate(typed["ringleader"], typed["fate"], typed["until"]) if typed["fate"] else None
        return replace(end or EndMutiny(outcome=typed["outcome"]), ringleader=fate)
