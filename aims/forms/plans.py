"""A plan: what it waits for, and what then happens."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms

from aims import limits as stake_limits
from aims import services
from aims.forms.base import StakeForm
from aims.models import CampaignPlan
from aims.queries import Board
from aims.words import SHIP_ORDERS
from campaigns.distances import DistanceField, label
from campaigns.fields import NameField, ProseField, WholeNumberField
from common.measures import in_units, worded
from hazards.engine import limits
from hazards.engine.commands import Day, Stop
from hazards.engine.rules import choices
from hazards.engine.rules import stakes as rules
from hazards.engine.stakes import MOST_TOP
from voyages import limits as voyage_limits
from voyages import stored
from voyages.forms.day import ChoosingForm
from voyages.services import plans

# The fields that each choice needs. The page shows only those of the choices that are made.
WHEN = {
    "day": ("day",),
    "date": ("date",),
    "mile": ("mile",),
    "place": ("goal",),
    "counter": ("counter", "value"),
    "aim": ("aim", "outcome"),
}
THEN = {
    "note": (),
    "weather": (),
    "encounter": ("encounter",),
    "move": ("moves", "by"),
    "open": ("opens",),
    "ship": ("ship", "ship_orders"),
}
_WEATHER = ("hazard", "dc", "days", "strength", "wind")
_OPTIONAL = {"mile": ("anchor", "place"), "weather": _WEATHER, "ship": ("ship_goal",)}


def _choice(name: str) -> forms.ChoiceField:
    return forms.ChoiceField(label=name, required=False)


class PlanForm(StakeForm, ChoosingForm):
    title = "A new plan"
    submit = "Add the plan"
    template_name = "aims/forms/plan.html"

    when = _choice("When")
    day = WholeNumberField(1, limits.DAYS, required=False)
    mile = DistanceField(0, limits.MILES, label=label("{Unit}"), required=False)
    anchor = forms.BooleanField(label=label("Stop her at that {unit}, and anchor"), required=False)
    place = NameField(label="Name of the anchorage", required=False)
    goal = _choice("Place")
    counter = _choice("Counter")
    value = WholeNumberField(0, MOST_TOP, label="Comes to", required=False)
    aim = _choice("Aim")
    outcome = forms.ChoiceField(
        label="Is", choices=[("done", "done"), ("failed", "failed")], required=False
    )

    then = _choice("Then")
    encounter = _choice("Encounter")
    moves = _choice("Counter to move")
    by = WholeNumberField(-MOST_TOP, MOST_TOP, initial=1, required=False)
    opens = _choice("Aim to open")
    ship = _choice("Ship")
    ship_orders = forms.ChoiceField(label="Orders", choices=SHIP_ORDERS, required=False)
    ship_goal = _choice("To")
    note = ProseField(
        required=False,
        max_length=voyage_limits.NOTE_LENGTH,
        help_text="It comes up in your log that day, and stays secret until you reveal it.",
    )

    @cached_property
    def board(self) -> Board:
        return Board.of(self.voyage)

    def prepare(self) -> None:
        super().prepare()
        self.drop("revision")
        route, board = self.state.route, self.board
        self.fields["day"].help_text = f"Today is day {self.state.day}."
        whole = f" of {in_units(route.length)}" if route.has_destination else ""
        self.fields["mile"].help_text = f"She is at {in_units(route.made_good)}{whole}."
        self.add_date("date", "Date")

        places = [(pk, it.name) for pk, it in self.places.items()]
        counters = [(it.pk, it.name) for it in board.counters]
        later = [(it.pk, it.title) for it in board.aims_that_are("unopened")]
        aims = [(it.pk, it.title) for it in board.aims_that_are("open")] + later
        encounters = sorted({row.name for row in self.pack.encounters.rows})
        self.offer("goal", [(key, str(it)) for key, it in self.goals.items()])
        self.offer("counter", counters)
        self.offer("aim", aims)
        self.offer("encounter", [(name, name) for name in encounters])
        self.offer("moves", counters)
        self.offer("opens", later)
        self.offer("ship", self.vessels)
        self.offer("ship_goal", [("", "Nowhere in particular"), *places])
        self._offer_those_possible(
            "when",
            day=("A day of this voyage comes", True),
            date=("A date comes", "date" in self.fields),
            mile=(worded("She passes a {unit}"), True),
            place=("She reaches a place", True),
            counter=("A counter comes to a value", counters),
            aim=("An aim is done or failed", aims),
        )
        self._offer_those_possible(
            "then",
            weather=("A hazard or a wind", not self.fields.keys().isdisjoint(_WEATHER)),
            encounter=("An encounter", encounters),
            move=("A counter moves", counters),
            open=("An aim opens", later),
            ship=("Another ship has her orders", self.vessels),
            note=("Only my note comes up", True),
        )

    def _offer_those_possible(self, name: str, **options: tuple[str, object]) -> None:
        self.offer(name, [(key, words) for key, (words, possible) in options.items() if possible])

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        when = typed["when"] = typed.get("when") or ("mile" if self["mile"].data else "day")
        then = typed["then"] = typed.get("then") or "weather"
        self._forget_all_but(when, then)
        super().clean()
        for name in (*WHEN[when], *THEN[then]):
            if typed.get(name, 0) in (None, ""):
                self.add_error(name, "The plan needs this.")
        if not self.errors:
            self._check_when(when)
            self._check_then(then)
        return typed

    def _forget_all_but(self, *chosen: str) -> None:
        """Whatever was typed under another choice is out of sight, and so must not count."""
        for choice, names in (WHEN | THEN).items():
            for name in (*names, *_OPTIONAL.get(choice, ())) if choice not in chosen else ():
                self.errors.pop(name, None)
                self.cleaned_data[name] = None

    def _check_when(self, when: str) -> None:
        typed = self.cleaned_data
        with self.refusals_beside(WHEN[when][-1]):
            if when == "day":
                choices.require_later_day(self.state, typed["day"])
            elif when == "mile":
                self._check_mile()
            elif when == "date" and self.on_the_clock(typed["date"]) <= self.voyage.clock_day:
                self.add_error("date", "That day has already begun. Choose a later one.")
            elif when == "counter":
                key = next(it.key for it in self.board.counters if str(it.pk) == typed["counter"])
                typed["falling"] = rules.must_fall(self.board.stakes.counters[key], typed["value"])

    def _check_mile(self) -> None:
        typed, route = self.cleaned_data, self.state.route
        choices.require_mile_on_route(self.state, typed["mile"])
        if typed["anchor"]:
            choices.require_mile_ahead(self.state, typed["mile"])
        # The way is shown in whole units, and may fall a little short of the last one.
        if route.has_destination:
            typed["mile"] = min(typed["mile"], route.length)
        if typed["place"] and not typed["anchor"]:
            self.add_error("anchor", "Tick this to anchor there, or leave the name blank.")
        elif typed["anchor"] and not self._is_the_voyages_own:
            self.add_error("anchor", "Make the anchorage a plan of its own.")

    def _check_then(self, then: str) -> None:
        typed = self.cleaned_data
        if self.errors:
            return
        if then in ("weather", "note") and self.command() == Day() and not typed["note"]:
            self.add_error(None, "Plan something: a hazard, a wind or a note.")
        elif then == "move" and not typed["by"]:
            self.add_error("by", "Move it by at least 1, up or down.")
        elif typed["ship_orders"] in ("sail", "patrol") and not typed["ship_goal"]:
            self.add_error("ship_goal", "Say where to.")
        elif then == "open" and typed["opens"] == typed["aim"]:
            self.add_error("opens", "An aim cannot wait for itself.")
        if not self._is_the_voyages_own and len(typed["note"]) > stake_limits.NOTE_LENGTH:
            most = f"{stake_limits.NOTE_LENGTH:,}"
            self.add_error("note", f"The note of such a plan has at most {most} characters.")

    @property
    def _is_the_voyages_own(self) -> bool:
        typed = self.cleaned_data
        return typed["when"] in ("day", "mile") and typed["then"] in ("weather", "note")

    def command(self) -> Day:
        typed = self.cleaned_data
        stop = Stop(typed["mile"], typed["place"] or None) if typed["anchor"] else None
        return replace(super().command(), stop=stop, encounter=typed["encounter"])

    def save(self) -> None:
        typed, voyage = self.cleaned_data, self.voyage
        if self._is_the_voyages_own:
            when = {name: typed[name] for name in ("day", "mile", "note")}
            plans.make_plan(voyage=voyage, orders=self.command(), **when)
        else:
            services.make_plan(voyage=voyage, plan=self._campaign_plan())

    def _campaign_plan(self) -> CampaignPlan:
        typed, orders = self.cleaned_data, self.command()
        plan = CampaignPlan(mile=typed["mile"], note=typed["note"], by=typed["by"] or 0)
        match typed["when"]:
            case "day":
                plan.day = self.voyage.start_day + typed["day"]
            case "date":
                plan.day = self.on_the_clock(typed["date"])
            case "mile":
                plan.voyage = self.voyage
            case "place":
                plan.place, plan.place_name = services.place_columns(self.goals[typed["goal"]])
            case "counter":
                plan.value, plan.falling = typed["value"], typed["falling"]
            case "aim":
                plan.outcome = typed["outcome"]
        counters = {str(it.pk): it for it in self.board.counters}
        aims = {str(it.pk): it for it in self.board.aims}
        plan.counter, plan.moves = counters.get(typed["counter"]), counters.get(typed["moves"])
        plan.aim, plan.opens = aims.get(typed["aim"]), aims.get(typed["opens"])
        if orders != Day():
            plan.command = stored.COMMAND.dump(orders)
        if ship := typed["ship"]:
            plan.ship_key, plan.ship_name = ship, self.vessels[ship]
            plan.ship_orders = typed["ship_orders"]
            if plan.ship_orders not in ("lie", "away"):
                plan.ship_goal = self.places.get(typed["ship_goal"])
        return plan
