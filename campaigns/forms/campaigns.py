from django import forms

from campaigns.fields import NameField


class CampaignForm(forms.Form):
    name = NameField(label="Campaign’s name")
