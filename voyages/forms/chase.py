"""The buttons of the card for another ship."""

from typing import get_args

from django import forms

from campaigns.fields import NameField
from hazards.engine import limits
from hazards.engine.commands import ChaseRound, EndChase, GiveChase, Speak
from hazards.engine.pursuit import ChaseAim, Word
from hazards.engine.rules.gambits import NAMES
from voyages.forms.base import OrderForm


def _one_of(words: object) -> forms.Field:
    return forms.ChoiceField(choices=[(it, it.replace("_", " ")) for it in get_args(words)])


class ChaseForm(OrderForm):
    title = "A chase"
    submit = "Begin it"

    aim = _one_of(ChaseAim)

    def command(self) -> GiveChase:
        return GiveChase(aim=self.cleaned_data["aim"])


class RoundForm(OrderForm):
    title = "A round of the chase"
    submit = "Run it"

    gambit = forms.ChoiceField(choices=[("", "None"), *NAMES.items()], required=False)

    def command(self) -> ChaseRound:
        return ChaseRound(gambit=self.cleaned_data["gambit"] or None)


class EndChaseForm(OrderForm):
    title = "End the chase by a ruling"
    submit = "End it"

    outcome = forms.ChoiceField(
        label="How it ends",
        choices={"alongside": "They come alongside", "escaped": "The quarry gets away"},
        initial="alongside",
        widget=forms.RadioSelect,
    )
    reason = NameField(label="Why, for the log", required=False, max_length=limits.TEXT_LENGTH)

    def command(self) -> EndChase:
        return EndChase(outcome=self.cleaned_data["outcome"], reason=self.cleaned_data["reason"])


class SpeakForm(OrderForm):
    title = "What passes between them"
    submit = "Log it"

    word = _one_of(Word)

    def command(self) -> Speak:
        return Speak(word=self.cleaned_data["word"])
