from typing import Any

from django import forms
from django.contrib.auth.models import User

from campaigns.models import Campaign
from common.refusals import Refusal
from voyages.transfer.previews import ExportPreview, preview_of
from voyages.transfer.reading import require_within_limit


class ExportFileForm(forms.Form):
    file = forms.FileField(
        label="The GM’s JSON export of a voyage or a campaign",
        allow_empty_file=True,
        error_messages={"required": "Choose a file."},
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )
    preview: ExportPreview

    def clean_file(self) -> bytes:
        file = self.cleaned_data["file"]
        try:
            require_within_limit(file.size)
            data: bytes = file.read()
            self.preview = preview_of(data)
        except Refusal as error:
            raise forms.ValidationError(str(error)) from None
        return data


class HomeForm(forms.Form):
    """Where a voyage is to go."""

    campaign = forms.ModelChoiceField(
        Campaign.objects.none(),
        label="Add her to",
        required=False,
        empty_label="A new campaign",
        error_messages={"invalid_choice": "Choose one of your campaigns."},
    )

    def __init__(self, *args: Any, gm: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["campaign"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = theirs = Campaign.objects.filter(gms=gm).order_by("put_away", "-pk")
        field.initial = theirs.filter(put_away=False).first()
