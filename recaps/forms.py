from typing import Any

from django import forms

from campaigns.fields import NameField
from recaps.models import NOTE_LENGTH, RECAP_LENGTH, TITLE_LENGTH


class ProseField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and then sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class RecapForm(forms.Form):
    title = NameField(max_length=TITLE_LENGTH, required=False)
    played_on = forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    recap = ProseField(
        max_length=RECAP_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 14}),
        help_text="Plain text. A few words and a colon at the start of a line come out bold. "
        "For a fresh draft, empty it and save.",
    )
    next_time = ProseField(
        label="For next time",
        max_length=NOTE_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Secret. It is pinned to the bridge until you take it down.",
    )
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def clean_recap(self) -> str:
        recap: str = self.cleaned_data["recap"]
        if not recap and self.publishes:
            raise forms.ValidationError("There is nothing to publish. Save it for a fresh draft.")
        return recap

    @property
    def publishes(self) -> bool:
        return "publish" in self.data
