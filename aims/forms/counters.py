from typing import Any

from django import forms

from aims import services
from aims.forms.base import ALREADY_TOLD
from aims.models import Counter
from campaigns.edits import EditForm
from campaigns.fields import NameField, WholeNumberField
from hazards.engine import limits
from hazards.engine.stakes import MOST_TOP
from voyages.forms.base import VoyageForm

USUAL_TOP = 6
_TERMS = ("name", "top", "secret", "every", "with_prizes")


class CounterForm(VoyageForm):
    title = "A new counter"
    submit = "Add the counter"
    template_name = "aims/forms/counter.html"

    name = NameField(
        label="Counter", widget=forms.TextInput({"placeholder": "The governor’s wrath"})
    )
    value = WholeNumberField(0, MOST_TOP, label="Now at", initial=0, required=False)
    top = WholeNumberField(1, MOST_TOP, label="Out of", initial=USUAL_TOP)
    secret = forms.BooleanField(label="Secret from the players", required=False)
    every = WholeNumberField(
        1, limits.DAYS, label="Days to each rise", required=False, help_text="Blank for never."
    )
    with_prizes = forms.BooleanField(label="It rises with each prize", required=False)

    def terms(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in _TERMS}

    def save(self) -> None:
        value = self.cleaned_data["value"] or 0
        services.make_counter(voyage=self.voyage, value=value, **self.terms())


class ChangeCounterForm(EditForm, CounterForm):
    title = "Change the counter"
    noun = "counter"
    submit = "Save"

    def __init__(self, *args: Any, stake: Counter, **kwargs: Any) -> None:
        super().__init__(*args, initial={name: getattr(stake, name) for name in _TERMS}, **kwargs)
        self.stake = stake
        self.drop("value")
        self.fields["secret"].help_text = "" if stake.secret else ALREADY_TOLD

    def save(self) -> None:
        services.change_counter(voyage=self.voyage, counter=self.stake, **self.terms())
