"""What every form that edits a ship has: the revision that it was opened at."""

from typing import Any

from django import forms
from django.http import QueryDict


class HarbourForm(forms.Form):
    revision = forms.IntegerField(
        widget=forms.HiddenInput, error_messages={"required": "Reload the page and try again."}
    )
    # The values that the page first showed, to tell edited fields from untouched ones.
    seen = forms.JSONField(widget=forms.HiddenInput, required=False)

    def open_at(self, revision: int) -> None:
        self.initial = {**self.initial, "revision": revision, "seen": self.initial}

    def catch_up(self) -> None:
        """Makes a valid but stale form ready to send again.

        Edited fields are kept. Untouched ones take their present value, or saving again would
        overwrite the newer changes that made the form stale.
        """
        seen = self.cleaned_data["seen"]
        seen = seen if isinstance(seen, dict) else {}
        data = QueryDict(mutable=True)
        data.update(self.data)
        data["revision"] = str(self.initial["revision"])
        data["seen"] = self.fields["seen"].prepare_value(self.initial["seen"])
        for name, now in self.initial["seen"].items():
            if name not in self.cleaned_data:
                continue
            typed = self.cleaned_data[name]
            if name in seen and typed == seen[name]:
                data.setlist(name, now if isinstance(now, list) else [now])
            elif now not in (typed, seen.get(name)):
                self.add_error(name, f"This has since become {_in_words(now)}. Yours is shown.")
        self.data = data


def _in_words(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(value).replace("_", " ") or "none"
    return "blank" if value is None else str(value).removesuffix(".0")
