from django import forms

from campaigns.fields import NameField


class KeyForm(forms.Form):
    name = NameField(label="What it is for", help_text="Such as “Discord bot”.")
    for_gm = forms.TypedChoiceField(
        label="What it can do",
        choices=[
            ("players", "Read what the players see"),
            ("gm", "Read your secrets too, and play"),
        ],
        coerce=lambda view: view == "gm",
        initial="players",
        widget=forms.RadioSelect,
    )
