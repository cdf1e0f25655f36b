from typing import Any

from django import forms

from campaigns.edits import EditForm
from campaigns.fields import NameField, ProseField
from recaps.models import NOTE_LENGTH, RECAP_LENGTH, TITLE_LENGTH


class RecapForm(EditForm):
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
    was_published = forms.NullBooleanField(widget=forms.HiddenInput)

    def __init__(self, data: Any, *, initial: dict[str, Any], held: list[str]) -> None:
        super().__init__(data, initial=initial)
        self.held = held

    def clean_was_published(self) -> None:
        """An old tab's Save must not publish what was taken back, nor take back what is out."""
        was, now = self.cleaned_data["was_published"], self.initial["was_published"]
        self.data = dict(self.data.items()) | {"was_published": now}
        if was not in (None, now) and self.publishes != now:
            self.refuse(
                f"This chapter has since been {'published' if now else 'unpublished'}, so nothing "
                "was saved. What you typed is kept here."
            )

    def refuse(self, reason: str) -> None:
        self.is_stale = True
        self.add_error(None, reason)

    def clean_recap(self) -> str:
        recap: str = self.cleaned_data["recap"]
        if not recap and self.publishes:
            press = "Unpublish" if self.initial["was_published"] else "Save"
            raise forms.ValidationError(
                f"There is nothing to publish. {press} it for a fresh draft."
            )
        return recap

    @property
    def publishes(self) -> bool:
        return "publish" in self.data
