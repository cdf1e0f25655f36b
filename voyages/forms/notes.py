from typing import Any

from django import forms

from voyages import limits
from voyages.forms.base import ProseField, VoyageForm
from voyages.models import Note
from voyages.queries import Situation

KINDS = (Note.Kind.PUBLIC.value, Note.Kind.GM.value)


class NotesForm(VoyageForm):
    """Notes are outside the revision. Each carries the text that it started from instead."""

    title = "Notes"

    public = ProseField(
        label="Public note",
        required=False,
        max_length=limits.NOTE_LENGTH,
        help_text="The players read this in the log. Markdown works in both notes.",
    )
    gm = ProseField(
        label="GM’s note",
        required=False,
        max_length=limits.NOTE_LENGTH,
        help_text="Secret until you reveal it, and again whenever you change it.",
    )
    public_was = ProseField(required=False, widget=forms.HiddenInput)
    gm_was = ProseField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any = None, *, situation: Situation, day: int, **kwargs: Any) -> None:
        super().__init__(data, situation=situation, **kwargs)
        self.drop("revision")
        self.heading = f"Notes on day {day}"
        notes = self.voyage.notes.filter(day=day, kind__in=KINDS)
        self.present = dict(notes.values_list("kind", "text"))
        self.initial = self.present | {f"{kind}_was": text for kind, text in self.present.items()}

    def texts(self) -> dict[str, tuple[str, str]]:
        return {kind: (self.cleaned_data[f"{kind}_was"], self.cleaned_data[kind]) for kind in KINDS}

    def catch_up(self) -> None:
        """The GM has now been shown the other's words, so saving again replaces them."""
        data = dict(self.data.items())
        for kind, (was, text) in self.texts().items():
            data[f"{kind}_was"] = self.present.get(kind, "")
            if text == was:
                data[kind] = data[f"{kind}_was"]
        self.data = data


class EntryForm(forms.Form):
    text = ProseField(
        label="Write in the log",
        max_length=limits.ENTRY_LENGTH,
        error_messages={"required": "Write something first."},
        widget=forms.Textarea(attrs={"rows": 2}),
    )
