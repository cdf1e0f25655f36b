"""Choosing a day's hazard and wind: for the next day, or as a plan."""

from typing import Any, cast

from django import forms

from campaigns.fields import WholeNumberField
from hazards.engine import limits
from hazards.engine.commands import ChosenHazard, ChosenWind, Day
from hazards.engine.route import COMPASS, Compass
from hazards.engine.rules import choices
from hazards.engine.state import Point
from voyages import limits as voyage_limits
from voyages.forms.base import OrderForm
from voyages.log.words import EFFORTS, POINTS, QUARTERS

WIND_FROM = [
    ("", "Not chosen"),
    (
        "Against her course",
        [(point, f"{words} ({point})") for point, words in POINTS.items()][::-1],
    ),
    ("By the compass", [(point, f"from the {words}") for point, words in QUARTERS.items()]),
]


class ChoosingForm(OrderForm):
    hazard = forms.ChoiceField(required=False)
    dc = WholeNumberField(1, limits.DC, label="DC", required=False, help_text="Blank rolls it.")
    days = WholeNumberField(1, limits.HAZARD_DAYS, required=False, help_text="For fog or a storm.")
    strength = WholeNumberField(0, limits.WIND, label="Wind strength", required=False)
    wind = forms.ChoiceField(label="Direction", choices=WIND_FROM, required=False)

    def prepare(self) -> None:
        hazards = [(kind, hazard.name) for kind, hazard in self.pack.hazards.items()]
        self.offer("hazard", [("", "Roll for it"), ("none", "No hazard"), *hazards])
        if not self.pack.hazard_rules:
            self.drop("hazard", "dc", "days")
        if self.state.options.finds_wind:
            bands = (f"{band.name.lower()} {band.strength}" for band in self.pack.wind.bands)
            self.bands = f"Blank rolls the wind. The bands are {', '.join(bands)}."
        else:
            self.drop("strength", "wind")

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        hazard = self.pack.hazards.get(typed.get("hazard", ""))
        for name in ("dc", "days"):
            if typed.get(name) and hazard is None:
                self.add_error(name, "Choose the hazard that this is for.")
        if typed.get("days") and hazard:
            with self.refusals_beside("days"):
                choices.require_set_length(hazard)
        if typed.get("wind") and typed.get("strength", 0) is None:
            self.add_error("strength", "Give this wind a strength, or leave its direction blank.")
        return typed

    def command(self) -> Day:
        typed = self.cleaned_data
        hazard = typed.get("hazard") or None
        if hazard in self.pack.hazards:
            hazard = ChosenHazard(hazard, typed["dc"], typed["days"])
        wind = None
        if (strength := typed.get("strength")) is not None:
            if typed["wind"] in COMPASS:
                wind = ChosenWind(strength, blows_from=cast(Compass, typed["wind"]))
            else:
                wind = ChosenWind(strength, cast(Point, typed["wind"] or "before"))
        sail = {name: typed.get(name, False) for name in ("heave_to", "reef")}
        return Day(hazard=hazard, wind=wind, effort=typed.get("effort") or None, **sail)


class DayForm(ChoosingForm):
    title = "Set the day"
    submit = "Sail this day"
    template_name = "voyages/forms/day.html"

    heave_to = forms.BooleanField(
        required=False, help_text="She makes no way, and the bosun has advantage."
    )
    reef = forms.BooleanField(
        required=False, help_text="The wind counts for less, and so does her run."
    )
    effort = forms.ChoiceField(
        choices=[("", "As the standing order"), *EFFORTS.items()], required=False
    )
    new_dice = forms.BooleanField(
        label="New dice",
        required=False,
        help_text="A day that was undone otherwise rolls just as it did before.",
    )

    def prepare(self) -> None:
        super().prepare()
        if not self.state.options.heave_to:
            self.drop("heave_to")
        if self.state.options.sailing != "wind":
            self.drop("reef")
        else:
            self.drop("effort")

    def clean(self) -> dict[str, Any]:
        with self.refusals_beside("hazard"):
            choices.require_not_running(self.state, self.cleaned_data.get("hazard", ""))
        return super().clean()


class SailOnForm(forms.Form):
    revision = forms.IntegerField()
    days = WholeNumberField(1, voyage_limits.BATCH_DAYS, required=False)
