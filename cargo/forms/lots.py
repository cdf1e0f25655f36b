from django import forms

from campaigns.fields import AmountField
from cargo.forms.fields import goods_field, owner_field, secret_field, tons_field
from hazards.engine import limits
from hazards.engine.cargo import TON_PLACES, Lot


class LotForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput)
    goods = goods_field()
    tons = tons_field()
    cost = AmountField(0, limits.GOLD, label="What it cost, in all", required=False)
    owner = owner_field()
    secret = secret_field()

    def lot(self) -> Lot:
        typed = self.cleaned_data
        tons, cost = round(typed["tons"], TON_PLACES), round(typed["cost"] or 0, 2)
        return Lot(typed["goods"], tons, cost, typed["owner"], typed["secret"])
