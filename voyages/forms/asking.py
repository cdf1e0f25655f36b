"""The one form by which the GM asks anything of the table: a vote, or a roll."""

import re
from typing import Any

from django import forms
from django.utils.text import capfirst, slugify

from campaigns.fields import NameField, WholeNumberField
from common.names import name_key
from common.words import listed
from hazards.engine import limits as engine_limits
from hazards.engine.characters import USUAL_SKILLS, unusual_checks
from hazards.engine.commands import CallForSkill
from hazards.engine.state import State
from voyages import limits
from voyages.forms.base import VoyageForm
from voyages.log.players import PlayersLogbook
from voyages.log.words import EFFORTS
from voyages.models.table import Question
from voyages.queries import Situation

KINDS = {
    "dawn": "The dawn’s choice",
    "sail": "Chase or flee",
    "places": "One of several places",
    "words": "Any question",
    "skill": "Roll a skill",
}


def dawn_choices(state: State) -> list[str]:
    if state.status == "in_port":
        return ["Put to sea", "Stay in port"]
    if state.status not in ("at_sea", "at_anchor"):
        return []
    ways = ["Make sail", "Reef"] if state.options.sailing == "wind" else [*EFFORTS.values()]
    if state.status == "at_anchor":
        return [*ways, "Stay at anchor"]
    return [*ways, *["Heave to"] * state.options.heave_to, "Anchor"]


class AskForm(VoyageForm):
    title = "Ask the table"
    submit = "Ask"
    template_name = "voyages/forms/ask.html"

    kind = forms.ChoiceField(label="What to ask", widget=forms.RadioSelect)
    places = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    words = NameField(label="The question", required=False, max_length=limits.HEADLINE_LENGTH)
    answers = forms.CharField(
        label="The choices, one to a line",
        help_text="Leave it empty for Aye and No.",
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    skill = NameField(required=False, widget=forms.TextInput({"list": "skills"}))
    who = forms.ChoiceField(required=False)
    dc = WholeNumberField(1, engine_limits.DC, label="DC", required=False)
    secret = forms.BooleanField(label="Keep the DC, and who passed, secret", required=False)
    reason = NameField(
        label="What for",
        required=False,
        widget=forms.TextInput({"placeholder": "to spot the reef"}),
    )

    def __init__(self, data: Any = None, *, situation: Situation) -> None:
        pending = situation.pending
        self.is_free, self.is_paused = situation.is_free, bool(pending)
        self.has_sail = bool(
            situation.state.stopped_for or (pending and pending.call.kind == "meeting")
        )
        super().__init__(data, situation=situation)

    def prepare(self) -> None:
        book = PlayersLogbook(self.voyage)
        self.open_question = book.question
        self.dawn = dawn_choices(self.state) if self.is_free and not self.has_sail else []
        charted = book.places.charted(book.frame.map) if book.frame else []
        names = sorted({place.name for place in charted}, key=str.casefold)
        self.offer("places", [(name, name) for name in names])

        self.aboard = [each for each in self.state.crew.officers if not each.is_gone]
        self.players = [each for each in self.aboard if each.is_player]
        self.aboard.sort(key=lambda each: not each.is_player)
        everyone = "Every player’s character" if self.players else "Every officer"
        self.offer("who", [("", everyone), *((each.id, each.name) for each in self.aboard)])

        fits = {
            "dawn": self.dawn,
            "places": len(names) > 1,
            "skill": self.aboard and not self.is_paused,
        }
        kinds = [(kind, label) for kind, label in KINDS.items() if fits.get(kind, True)]
        self.offer("kind", kinds)
        self.fields["kind"].error_messages["invalid_choice"] = "That cannot be asked just now."
        self.initial["kind"] = "dawn" if self.dawn else "sail" if self.has_sail else "words"

    def skills(self) -> dict[str, str]:
        """Names by id."""
        own = {key: key.replace("_", " ") for each in self.aboard for key in each.skills}
        names = own | USUAL_SKILLS | self.pack.skills
        return {key: capfirst(names[key]) for key in sorted(names)}

    def unusual(self) -> str:
        return listed(sorted(unusual_checks(self.pack).values()))

    def clean_answers(self) -> list[str]:
        lines = map(NameField(required=False).clean, self.cleaned_data["answers"].splitlines())
        return list(dict.fromkeys(filter(None, lines))) or ["Aye", "No"]

    def clean(self) -> dict[str, Any]:
        typed, kind = self.cleaned_data, self.cleaned_data.get("kind", "")
        if kind == "words" and typed.get("words") == "":
            self.add_error("words", "Say what you are asking.")
        if kind == "skill" and typed.get("skill") == "":
            self.add_error("skill", "Name the skill.")
        field = {"places": "places", "words": "answers"}.get(kind, "")
        if field in typed and not 2 <= len(typed[field]) <= limits.CHOICES:
            self.add_error(field, f"Give from 2 to {limits.CHOICES} choices.")
        return typed

    def question(self) -> Question:
        typed = self.cleaned_data
        match typed["kind"]:
            case "dawn":
                return Question("What shall she do at dawn?", self.dawn)
            case "sail":
                return Question("Chase or flee?", ["Give chase", "Flee", "Hold our course"])
            case "places":
                return Question("Where next?", [*dict.fromkeys(typed["places"])], of_places=True)
        return Question(typed["words"], typed["answers"])

    def command(self) -> CallForSkill:
        typed = self.cleaned_data
        known = {name_key(name): (key, name) for key, name in self.skills().items()}
        other = _skill_id(typed["skill"]), capfirst(typed["skill"])
        skill, name = known.get(name_key(typed["skill"]), other)
        everyone = [each.id for each in self.players or self.aboard]
        return CallForSkill(
            skill=skill,
            name=name,
            people=[typed["who"]] if typed["who"] else everyone,
            dc=typed["dc"],
            secret=typed["secret"],
            reason=typed["reason"],
        )


def _skill_id(name: str) -> str:
    return re.sub(r"[-_]+", "_", slugify(name))[:40] or "skill"
