from django import forms

from campaigns.fields import WholeNumberField
from hazards.engine.commands import PortDay
from voyages.forms.base import OrderForm
from voyages.limits import BATCH_DAYS


class PortDayForm(OrderForm):
    title = "Stay in port"
    submit = "Stay"

    times = WholeNumberField(1, BATCH_DAYS, label="Days", required=False)
    shore_leave = forms.BooleanField(required=False, initial=True)

    def command(self) -> PortDay:
        return PortDay(shore_leave=self.cleaned_data["shore_leave"])
