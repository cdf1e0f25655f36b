"""All that the rules did not cause, on one sheet. A fight itself is played on the tabletop."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.distances import DistanceField, label
from campaigns.fields import (
    AmountField,
    MoneyField,
    NameField,
    ProseField,
    TonsField,
    WholeNumberField,
    take_from,
)
from hazards.engine import limits
from hazards.engine.cargo import LEAST_TONS
from hazards.engine.commands import Blow, Buy, Fate, Incident, Sell
from hazards.engine.crew import Person
from hazards.engine.dice import DAMAGE_TYPES, parse_damage
from hazards.engine.ship import ShipPart
from hazards.fields import DiceField
from voyages.forms.officers import AppointForm, until_field
from voyages.forms.tally import TallyRow
from voyages.forms.their_half import TheirHalfForm
from voyages.queries import Situation

FIGURES = ("hands", "quality", "gold", "food", "water", "repair", "seaworthiness", "miles")
LOOT_ROWS = 3
CASUALTIES = {"": "As before", "hurt": "Hurt", "away": "Missing", "dead": "Dead"}


def _change(most: int, kind: type[WholeNumberField] = WholeNumberField, **more: Any) -> forms.Field:
    return kind(-most, most, required=False, **more)


class IncidentForm(TheirHalfForm, AppointForm):
    title = "Log an incident"
    submit = "Log it"
    template_name = "voyages/forms/incident.html"

    headline = NameField(
        label="What happened",
        error_messages={"required": "Say what happened."},
        widget=forms.TextInput(attrs={"placeholder": "Beat off a pirate galley"}),
    )
    fight = forms.BooleanField(label="It was a fight", required=False)
    text = ProseField(
        label="The fight in your own words",
        required=False,
        max_length=limits.TEXT_LENGTH,
        help_text="It is the day’s story, with the figures beneath.",
    )
    damage_type = forms.ChoiceField(
        label="Type of damage",
        choices=[(kind, kind) for kind in DAMAGE_TYPES],
        initial=Incident.damage_type,
        required=False,
    )
    ignore_threshold = forms.BooleanField(label="Ignore the damage threshold", required=False)
    repair = WholeNumberField(0, limits.HP, label="Repair all, HP", required=False)
    quality = _change(2 * limits.QUALITY)
    hands = _change(limits.HANDS)
    seaworthiness = _change(limits.SEAWORTHINESS)
    miles = _change(limits.MILES, DistanceField, label=label("{Units} gained"))
    food = _change(limits.STORES, AmountField)
    water = _change(limits.STORES, AmountField)
    gold = _change(limits.GOLD, MoneyField, label=label("Purse, {coin}"))

    def __init__(self, data: Any = None, *, situation: Situation, **kwargs: Any) -> None:
        super().__init__(data, situation=situation, **kwargs)
        state = self.state
        # Her fate would pull the ground from under a round that is being rolled.
        if state.stopped_for and not (situation.pending or state.ended or state.in_port):
            self.add_their_half(state.stopped_for)

    def prepare(self) -> None:
        super().prepare()
        state, hold = self.state, self.state.hold
        self.fields["post"].required = False
        stocks = {"hands": state.crew.hands, "food": hold.food, "water": hold.water}
        take_from(self, stocks | {"gold": hold.purse})
        if state.options.sailing != "wind":
            self.drop("seaworthiness")
        if not state.options.stores:
            self.drop("food", "water")
        if not state.options.keeps_purse:
            self.drop("gold")
        if state.ended or state.chase:
            self.drop("miles")
        self.parts = [self._part_row(part) for part in state.ship.components]
        # Named hands first: they are who a fight usually takes.
        aboard = (each for each in state.crew.officers if not each.is_gone)
        self.aboard = sorted(aboard, key=lambda each: bool(each.posts))
        self.people = [self._person_row(each) for each in self.aboard]
        self.lots = hold.cargo if state.options.cargo else []
        self.lost = [
            self.lot_row(f"each_lost_{number}", lot, "lost")
            for number, lot in enumerate(self.lots, 1)
        ]
        self.loot = [self._loot_row(it + 1) for it in range(LOOT_ROWS * state.options.cargo)]

    def fill_from(self, query: Mapping[str, Any]) -> None:
        """An encounter's link gives its cost or gift, and the card of a meeting its headline."""
        self.initial.update({name: query[name] for name in self.fields if name in query})

    def _part_row(self, part: ShipPart) -> TallyRow:
        name = "damage" if part is self.state.ship.hull else f"each_damage_{part.id}"
        cells = [
            self.cell(name, DiceField(), f"{part.name}: damage"),
            self.hp_cell(f"each_hp_{part.id}", part.name, part.hp, part.max_hp),
        ]
        return TallyRow(part.name, f"{part.hp} of {part.max_hp}", cells)

    def _person_row(self, person: Person) -> TallyRow:
        posts = (post.name for key, post in self.pack.posts.items() if key in person.posts)
        fate, until = forms.ChoiceField(choices=CASUALTIES), until_field(self.state.day)
        cells = [
            self.cell(f"each_fate_{person.id}", fate, f"{person.name}: fate"),
            self.cell(f"each_until_{person.id}", until, f"{person.name}: until day"),
        ]
        return TallyRow(person.name, next(posts, person.title), cells)

    def _loot_row(self, number: int) -> TallyRow:
        goods = NameField(widget=forms.TextInput(attrs={"list": "goods"}))
        tons, loot = TonsField(LEAST_TONS, limits.STORES), f"Loot {number}"
        cells = [
            self.cell(f"each_loot_{number}", goods, f"{loot}: goods"),
            self.cell(f"each_tons_{number}", tons, f"{loot}: tons"),
            self.cell(f"each_secret_{number}", forms.BooleanField(), f"{loot}: secret"),
        ]
        return TallyRow("", "", cells)

    def posts(self) -> list[tuple[str, str]]:
        return [("", "No change"), *super().posts()]

    def changes(self) -> list[forms.BoundField]:
        return [self[name] for name in FIGURES if name in self.fields]

    def has_casualties(self) -> bool:
        return bool(self["fight"].value()) or _any_filled(self.people)

    def moves_cargo(self) -> bool:
        return _any_filled([*self.loot, *self.lost])

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        self.require_damage_or_hp(self.parts)
        for fate, until in (row.cells for row in self.people):
            if typed.get(until.name) and typed.get(fate.name) == "":
                self.add_error(fate.name, "Say what befell them.")
        for goods, tons, _ in (row.cells for row in self.loot):
            if typed.get(goods.name) and tons.name in typed and not typed[tons.name]:
                self.add_error(tons.name, "Say how many tons.")
            elif typed.get(tons.name) and typed.get(goods.name) == "":
                self.add_error(goods.name, "Name the goods.")
        if self.other:
            self.check_their_half(self.other)
        return super().clean()

    def _typed(self, rows: list[TallyRow]) -> list[list[Any]]:
        return [[self.cleaned_data[cell.name] for cell in row.cells] for row in rows]

    def _blows(self) -> list[Blow]:
        """Dice such as `3d10 fire` give that one component its type."""
        parts = zip(self.state.ship.components, self.parts, self._typed(self.parts), strict=True)
        return [
            Blow(part.id, dice, hp, (parse_damage(row.cells[0].data)[1] or None) if dice else None)
            for part, row, (dice, hp) in parts
            if dice or hp is not None
        ]

    def command(self) -> Incident:
        typed = self.cleaned_data
        figures: dict[str, Any] = {name: typed.get(name) or 0 for name in FIGURES}
        figures["gold"] = min(limits.GOLD, figures["gold"] + (typed.get("their_gold") or 0))
        found = [
            Buy(goods=goods, tons=tons, secret=secret)
            for goods, tons, secret in self._typed(self.loot)
            if goods
        ]
        theirs = self.their_half()
        harmed_her = theirs and (theirs.damage or theirs.hands_lost)
        return Incident(
            title=typed["headline"],
            fight=bool(typed["fight"] or typed["text"] or harmed_her),
            text=typed["text"],
            damage_type=typed["damage_type"] or Incident.damage_type,
            threshold=not typed["ignore_threshold"],
            blows=self._blows(),
            casualties=[
                Fate(person.id, fate, until)
                for person, (fate, until) in zip(self.aboard, self._typed(self.people), strict=True)
                if fate
            ],
            loot=[*self.taken(), *found],
            lost=[
                Sell(goods=lot.goods, tons=tons, owner=lot.owner, secret=lot.secret)
                for lot, (tons,) in zip(self.lots, self._typed(self.lost), strict=True)
                if tons
            ],
            theirs=theirs,
            appoint=self.appointment() if typed["post"] else None,
            **figures,
        )


def _any_filled(rows: list[TallyRow]) -> bool:
    return any(cell.value() for row in rows for cell in row.cells)
