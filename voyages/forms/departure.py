from dataclasses import asdict, replace
from typing import Any

from django import forms

from campaigns.distances import label, round_in_units
from campaigns.edits import EditForm
from campaigns.fields import AmountField, MoneyField, hold_totals
from hazards.engine import limits
from hazards.engine.in_company import has_player_aboard
from hazards.engine.presets import PRESETS
from hazards.engine.rules import stores, wages
from hazards.engine.state import Options, State
from hazards.queries import chosen_pack, rule_choices
from ships.models import Ship
from voyages.forms.base import FittedForm
from voyages.forms.games import GAMES, nearest_game
from voyages.forms.passage import PassageFields, suggested_passage
from voyages.forms.terms import SKIPPERS_ORDERS, TABLE_SETTINGS, OptionFields, TableFields
from voyages.log.places import Gazetteer
from voyages.models import Voyage
from voyages.services import clock
from voyages.services.departure import harbour_state, starting_state
from voyages.services.seasons import at_departure

# What the form suggests: about a week's sailing, and stores and wages for a month.
SUGGESTED_DAYS = {"pace": 7, "wind": 4}
SUGGESTED_STORES_DAYS = 30
LOADED = ("food", "water", "purse")


class SetOutForm(EditForm, PassageFields, OptionFields, TableFields, FittedForm):
    game = forms.ChoiceField(choices=[(key, it.name) for key, it in GAMES.items()], required=False)
    # Whose switches were drawn. With no script they stay as they were when another is chosen.
    game_shown = forms.CharField(required=False, widget=forms.HiddenInput)
    rules = forms.ChoiceField(label="Hazard rules")
    food = AmountField(0, limits.STORES, label="Food, rations", required=False)
    water = AmountField(0, limits.STORES, label="Water, rations", required=False)
    purse = MoneyField(0, limits.GOLD, label=label("Purse, {coin}"), required=False)

    def __init__(self, data: Any = None, *, ship: Ship, game: str = "", rules: str = "") -> None:
        """`game` redraws the switches for that game, given the `rules` now chosen."""
        self.places = Gazetteer(ship.campaign_id)
        initial = _suggestions(ship, self.places)
        if game in GAMES:
            initial |= _as_game(game, rules)
        if data and data.get("game") in GAMES and data["game"] != data.get("game_shown"):
            data = dict(data.items()) | _as_game(data["game"], data.get("rules", ""))
        super().__init__(data, initial=initial)
        self.ship, self.sent_origin = ship, self.data.get("origin")
        hold_totals(self, {name: initial[name] for name in LOADED})
        self.add_start_date(ship.campaign)
        self.drop("morale", "repair", "half_rations", "pay_wages", "drift", *SKIPPERS_ORDERS)
        self.fields["route"].label = "Plot a route of several legs next"
        if self["no_destination"].data:
            self.fields["destination"].required = False
        choices = rule_choices(ship.campaign)
        self.packs = {value: chosen_pack(ship.campaign, value) for value, _ in choices}
        climates = {key: c.name for pack in self.packs.values() for key, c in pack.climates.items()}
        self.offer("rules", choices)
        self.offer("climate", climates.items())

    def _guarded(self) -> list[forms.BoundField]:
        """How she stands. The rest is only suggested, and must not change unseen."""
        return [self[name] for name in (*LOADED, "origin", "start_date") if name in self.fields]

    def switches(self) -> list[forms.BoundField]:
        return [each for each in super().switches() if each.name not in ("ports", "heave_to")]

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if self.data.get("origin") != self.sent_origin:
            self.is_stale = True
            self.add_error("origin", "She has come here since this was opened. Check her passage.")
        self.clean_passage()
        pack = self.packs.get(typed.get("rules", ""))
        if pack and "climate" in typed and typed["climate"] not in pack.climates:
            self.add_error("climate", f"The rules “{pack.name}” have no such climate.")
        return typed

    def passage(self) -> dict[str, Any]:
        typed, options = self.cleaned_data, self.options(Options())
        options = replace(options, route=True, ports=True, heave_to=True)
        kept = ["food", "water"] * options.stores + ["purse"] * options.keeps_purse
        return {
            "origin": typed["origin"],
            **self.course(),
            "options": options,
            "loaded": {name: typed[name] or 0 for name in kept},
        }

    def state(self) -> State:
        return starting_state(self.ship, **self.passage())

    def outlook(self) -> stores.Provisions:
        typed, state = self.cleaned_data, self.state()
        if state.options.seasons:
            state.clime = at_departure(self.ship, typed["origin"], typed.get("start_date"))
        return stores.provisions(self.packs[typed["rules"]], state)


def _as_game(game: str, rules_now: str) -> dict[str, Any]:
    return {"game": game, "game_shown": game, **GAMES[game].settings(rules_now)}


def _played_as(voyage: Voyage) -> dict[str, Any]:
    options = voyage.last_step.state.options
    table = {name: getattr(voyage, name) for name in TABLE_SETTINGS}
    if voyage.pause == Voyage.Pause.CHECKS and not has_player_aboard(
        voyage.steps.get(number=0).state
    ):
        # It was the default for a ship with no players, and they may have come aboard since.
        del table["pause"]
    game = nearest_game(options)
    return (
        asdict(options) | table | {"rules": voyage.rules_choice, "game": game, "game_shown": game}
    )


def _suggestions(ship: Ship, places: Gazetteer) -> dict[str, Any]:
    """What her last voyage had, or else the campaign's newest if it suits her."""
    now = harbour_state(ship)
    sailing = PRESETS[ship.preset].sailing if ship.preset in PRESETS else "pace"
    month = float(stores.daily_ration(now) * SUGGESTED_STORES_DAYS)
    suggested = asdict(Options()) | {
        "origin": "Home Quay",
        "destination": "Far Harbour",
        "miles": round_in_units(
            max(50, now.ship.pace(now.crew.hands) * SUGGESTED_DAYS[sailing]), -1
        ),
        "bearing": "N",
        **_as_game(nearest_game(Options(sailing=sailing)), ""),
        "pause": Voyage.Pause.PLAYERS if has_player_aboard(now) else Voyage.Pause.CHECKS,
        "food": ship.food or month,
        "water": ship.water or month,
        "purse": ship.purse,
    }
    if last := ship.voyages.select_related("head").last():
        suggested |= _played_as(last) | {"route": False}
        if suggested["stores"]:
            suggested |= {"food": ship.food, "water": ship.water}
    else:
        voyages = Voyage.objects.filter(ship__campaign=ship.campaign_id).select_related("head")
        newest = voyages.order_by("pk").last()
        if newest and newest.last_step.state.options.sailing == sailing:
            suggested |= _played_as(newest) | {"route": False}
        if house := ship.campaign.house_rules.defer("toml").last():
            # Her page has shown their posts.
            suggested["rules"] = house.choice
        pack = chosen_pack(ship.campaign, house.choice if house else "standard")
        suggested["purse"] = ship.purse or float(wages.daily(pack, now) * SUGGESTED_STORES_DAYS)
    if (epoch := ship.campaign.epoch) is not None:
        suggested["start_date"] = epoch + clock.next_start(ship)
    return suggested | suggested_passage(places, last)
