from django import forms

from common.refusals import Refusal
from webhooks.addresses import Address, read_address


class AddressForm(forms.Form):
    address = forms.CharField(
        label="Webhook URL",
        max_length=1000,
        # As a password, it is neither drawn again nor kept in the tab for sending again. The
        # `autocomplete` stops a browser from saving it, or filling in the GM's own password.
        widget=forms.PasswordInput(attrs={"autocomplete": "one-time-code"}),
        help_text="Anyone who has it can post in the channel, so it is never shown again.",
    )

    def clean_address(self) -> Address:
        try:
            return read_address(self.cleaned_data["address"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
