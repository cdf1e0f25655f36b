"""The fields for a voyage's options and the table's settings, at departure and afterwards."""

from dataclasses import asdict, fields, replace
from typing import Any

from django import forms

from campaigns.distances import label
from campaigns.edits import EditForm
from campaigns.fields import WholeNumberField, WorldDateField
from campaigns.models import Campaign
from hazards.engine import limits
from hazards.engine.commands import SetOptions
from hazards.engine.state import SWITCHES, Options
from hazards.queries import rule_choices
from voyages.forms.base import OrderForm, VoyageForm
from voyages.log.words import EFFORTS, QUARTERS, capital
from voyages.models import Voyage

OPTIONS = [option.name for option in fields(Options)]
SKIPPERS_ORDERS = ("reef_from", "shelter_from", "anchor_to_repair", "effort")
TABLE_SETTINGS = ("pause", "hide_dcs", "hide_quality", "show_dawn_wind")


def _tick(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, help_text=help_text)


def _choose(label: str, required: bool = True, **choices: str) -> forms.ChoiceField:
    blank = [] if required else [("", "As the pack says")]
    return forms.ChoiceField(label=label, required=required, choices=[*blank, *choices.items()])


class OptionFields(forms.Form):
    sailing = forms.ChoiceField(
        label="Sailing rules",
        choices=[("pace", label("Pace: so many {units} a day")), ("wind", "Wind and Seamanship")],
    )
    climate = forms.ChoiceField(help_text="With seasons, they choose it instead.")
    prevailing = _choose("Prevailing wind", True, **{k: capital(v) for k, v in QUARTERS.items()})
    hours = WholeNumberField(1, 24, label="Hours sailed a day")
    seamanship = _choose(
        "Seamanship chance", minus_wind="Skill less wind strength", plain="The plain skill"
    )
    percentile = _choose("Criticals and fumbles", rq3="As in RuneQuest 3", mythras="As in Mythras")
    wind_damage = _choose(
        "Wind damages the hull",
        lost_roll="On a lost seaworthiness roll",
        any_failure="On any failure",
        never="Never",
    )
    confirm_fumble = _tick("A second roll can turn a fumble into a failure")
    tie = _choose(
        "A tie in an open muster",
        False,
        stalemate="Stalemate",
        success="Success",
        failure="Failure",
    )

    morale = _tick("The first mate raises morale in the evening")
    repair = _tick("The bosun makes repairs in the evening")
    half_rations = _tick("Half rations", "Stores last twice as long, and the crew resents it.")
    pay_wages = _tick("Pay wages in port")
    effort = forms.ChoiceField(
        choices=EFFORTS, required=False, help_text="On every day that you give no other."
    )
    reef_from = WholeNumberField(0, limits.WIND, label="Reef from wind strength", required=False)
    shelter_from = WholeNumberField(
        0, limits.WIND, label="On a coastal leg, shelter from", required=False
    )
    anchor_to_repair = _tick("On a coastal leg, anchor to repair when she is badly hurt")

    route = _tick("A route of several legs", "Plot waypoints, on your own map if you like.")
    ports = _tick("Ports", "She stops for shore leave, refits and hiring.")
    stores = _tick("Food and water", "Everybody aboard eats and drinks.")
    wages = _tick("Wages and the purse")
    cargo = _tick("Cargo and shares", "A hold, markets, the ship’s books, and sharing out.")
    heave_to = _tick("Heaving to", "Give up a day’s way to nurse the ship.")
    encounters = _tick("Encounters", "Sails, wrecks, islands, beasts and omens.")
    navigation = _tick("Navigation", "The quartermaster can lose the way.")
    short_handed = _tick("Sailing short-handed", "Too few hands slow her.")
    drift = _tick("Drift", "In clear weather, a poor reckoning takes her only a little off course.")
    seasons = _tick("Seasons", "They set the weather by the map’s waters, and winter is lean.")
    weather = _tick("Weather", "Under pace: a wind to describe, which changes nothing.")

    def switches(self) -> list[forms.BoundField]:
        return [self[name] for name in (*SWITCHES, "weather") if name in self.fields]

    def options(self, base: Options) -> Options:
        """`base` supplies whatever has no field on this form."""
        typed = {name: self.cleaned_data[name] for name in OPTIONS if name in self.fields}
        typed["tie"] = typed.get("tie", base.tie) or None
        typed["effort"] = typed.get("effort") or base.effort
        return replace(base, **typed)


class TableFields(forms.Form):
    pause = forms.ChoiceField(
        label="Stop for the table",
        choices=Voyage.Pause.choices,
        help_text="Nobody needs a phone: at a stop you can type their dice, or let the app roll.",
    )
    hide_dcs = _tick("Hide DCs from the players")
    hide_quality = _tick("Hide crew quality from the players", "They see a mood in words.")
    show_dawn_wind = _tick(
        "Show the players the wind at dawn",
        "A wind that you plan or set still takes them by surprise.",
    )

    def add_start_date(self, campaign: Campaign) -> None:
        if calendar := campaign.world_calendar:
            self.fields["start_date"] = WorldDateField(
                calendar, label="Date of departure", required=False
            )

    def table_settings(self, start_date: int | None = None) -> dict[str, Any]:
        typed = self.cleaned_data
        date = {"start_date": typed.get("start_date", start_date)}
        return {name: typed[name] for name in TABLE_SETTINGS if name in typed} | date


class OptionsForm(EditForm, OptionFields, OrderForm):
    title = "Standing orders and options"
    template_name = "voyages/forms/options.html"

    def prepare(self) -> None:
        options = self.state.options
        self.initial = asdict(options)
        self.offer("climate", [(key, each.name) for key, each in self.pack.climates.items()])
        if not self.pack.hazard_rules:
            self.drop("morale", "repair")
        if not any(hazard.muster for hazard in self.pack.hazards.values()):
            self.drop("tie")
        if not options.stores:
            self.drop("half_rations")
        if not options.wages:
            self.drop("pay_wages")
        if options.sailing == "wind":
            self.drop("weather", "effort")
        else:
            self.drop("reef_from", "shelter_from")

    def standing_orders(self) -> list[forms.BoundField]:
        names = ("effort", "morale", "repair", "half_rations", "pay_wages")
        return [self[name] for name in names if name in self.fields]

    def command(self) -> SetOptions:
        return SetOptions(options=self.options(self.state.options))


class TableForm(EditForm, TableFields, VoyageForm):
    title = "Pauses, secrets and dates"

    def prepare(self) -> None:
        self.add_start_date(self.voyage.ship.campaign)
        if not self.state.options.finds_wind:
            self.drop("show_dawn_wind")
        self.initial = {
            name: getattr(self.voyage, name) for name in (*TABLE_SETTINGS, "start_date")
        }


class AdoptForm(VoyageForm):
    title = "Adopt other rules"
    submit = "Adopt them"

    rules = forms.ChoiceField(
        help_text="A voyage keeps the rules that she set out with, even if you edit them. "
        "Adopting takes up the pack as it stands now, and is a step in the log."
    )

    def prepare(self) -> None:
        self.offer("rules", rule_choices(self.voyage.ship.campaign))
        self.initial = {"rules": self.voyage.rules_choice}
