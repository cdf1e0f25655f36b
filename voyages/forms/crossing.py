from collections.abc import Iterator
from typing import Any

from django import forms
from django.forms import BoundField

from campaigns.distances import label
from campaigns.fields import AmountField, MoneyField, TonsField, WholeNumberField, take_from
from common.measures import money
from common.words import listed
from hazards.engine import limits
from hazards.engine.cargo import LEAST_TONS, TON_PLACES, Lot, in_tons
from hazards.engine.company import Consignment
from hazards.engine.crew import Person
from hazards.engine.rules import cargo, crossing
from hazards.engine.state import State
from voyages.company import at_hand, rescuers
from voyages.forms.base import VoyageForm


class CrossingForm(VoyageForm):
    """Hands and people who are to leave a ship."""

    hands = WholeNumberField(0, limits.HANDS, required=False)
    people = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    vacate = forms.BooleanField(label="Send them, and leave their posts vacant", required=False)

    giving: State

    def draw_crew_from(self, state: State) -> None:
        self.giving = state
        self.aboard = {each.id: each for each in state.crew.officers if not each.is_gone}
        self.offer("people", [(key, self.called(each)) for key, each in self.aboard.items()])
        self.fields["hands"].help_text = f"{state.ship.name} has {state.crew.hands:,}."
        take_from(self, {"hands": state.crew.hands})

    def called(self, person: Person) -> str:
        role = ", ".join(self._posts(person)) or person.title
        return f"{person.name} ({role})" if role else person.name

    def _posts(self, person: Person) -> list[str]:
        return [
            self.pack.posts[post].name.lower() for post in person.posts if post in self.pack.posts
        ]

    def leaving(self) -> list[Person]:
        return [self.aboard[key] for key in self.cleaned_data.get("people", [])]

    @property
    def asks_to_vacate(self) -> bool:
        return self.is_bound and bool(self["vacate"].errors or self["vacate"].value())

    def clean(self) -> None:
        with self.refusals_beside("hands"):
            crossing.require_hands(self.giving, self.cleaned_data.get("hands") or 0)
        posts = [post for person in self.leaving() for post in self._posts(person)]
        if posts and not self.cleaned_data["vacate"]:
            self.add_error(
                "vacate", f"That leaves {self.giving.ship.name} with no {listed(posts, 'or')}."
            )


class PassForm(CrossingForm):
    title = "Pass across"
    submit = "Send it across"
    template_name = "voyages/company/pass.html"
    in_dialog = False

    sender = forms.IntegerField(widget=forms.HiddenInput)
    receiver = forms.TypedChoiceField(label="To", coerce=int)
    food = AmountField(0, limits.STORES, label="Food, rations", required=False)
    water = AmountField(0, limits.STORES, label="Water, rations", required=False)
    gold = MoneyField(0, limits.GOLD, label=label("From the purse, {coin}"), required=False)

    def __init__(self, data: Any = None, *, sender: str = "", **kwargs: Any) -> None:
        self.wanted = data.get("sender", "") if data else sender
        super().__init__(data, **kwargs)

    def prepare(self) -> None:
        self.ships = {each.pk: each for each in (self.voyage, *at_hand(self.voyage))}
        by_id = {str(pk): each for pk, each in self.ships.items()}
        self.source = by_id.get(self.wanted, self.voyage)
        self.others = [each for each in self.ships.values() if each != self.source]
        # What was typed stays on show, even if the other ship has gone meanwhile.
        self.can_be_sent = bool(self.others) or self.is_bound
        self.heading = f"Pass across from {self.source.ship.name}"
        self.initial["sender"] = self.source.pk
        self.offer("receiver", [(each.pk, each.ship.name) for each in self.others])
        state = self.source.last_step.state
        self.draw_crew_from(state)
        for store in crossing.STORES:
            self.fields[store].help_text = f"She has {int(getattr(state.hold, store)):,}."
        self.fields["gold"].help_text = f"It holds {money(state.hold.purse)}."
        if not state.options.stores:
            self.drop(*crossing.STORES)
        if not state.options.keeps_purse:
            self.drop("gold")
        held = state.hold.cargo if state.options.cargo else []
        self.lots = {f"lot_{number}": lot for number, lot in enumerate(held)}
        for name, lot in self.lots.items():
            self.fields[name] = TonsField(
                0, limits.STORES, label=_tons_of(lot), required=False, help_text=_held(lot)
            )
        take_from(self, {store: getattr(state.hold, store) for store in crossing.STORES})
        take_from(
            self, {"gold": state.hold.purse} | {name: lot.tons for name, lot in self.lots.items()}
        )

    def amounts(self) -> Iterator[BoundField]:
        names = ("hands", *crossing.STORES, "gold", *self.lots)
        return (self[name] for name in names if name in self.fields)

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("sender") != self.source.pk:
            self.add_error(None, "That ship is no longer at hand.")
        for store in crossing.STORES:
            with self.refusals_beside(store):
                crossing.require_store(self.giving, store, self._amount(store))
        with self.refusals_beside("gold"):
            crossing.require_gold(self.giving, self._amount("gold"))
        for name, lot in self._lots().items():
            with self.refusals_beside(name):
                cargo.unload(self.giving.copy().hold, lot)

    def _amount(self, name: str) -> float:
        return round(self.cleaned_data.get(name) or 0.0, 2)

    def _lots(self) -> dict[str, Lot]:
        tons = {name: round(self.cleaned_data.get(name) or 0, TON_PLACES) for name in self.lots}
        return {name: self.lots[name].part(it) for name, it in tons.items() if it >= LEAST_TONS}

    def load(self) -> Consignment:
        return Consignment(
            hands=self.cleaned_data["hands"] or 0,
            people=self.leaving(),
            food=self._amount("food"),
            water=self._amount("water"),
            gold=self._amount("gold"),
            lots=list(self._lots().values()),
        )


class SurvivorsForm(CrossingForm):
    title = "Pick up the survivors"
    submit = "Take them aboard"
    template_name = "voyages/company/survivors.html"

    rescuer = forms.TypedChoiceField(label="Into", coerce=int)

    def prepare(self) -> None:
        self.ships = {each.pk: each for each in rescuers(self.voyage)}
        self.can_be_sent = bool(self.ships) or self.is_bound
        self.offer("rescuer", [(pk, each.ship.name) for pk, each in self.ships.items()])
        self.draw_crew_from(self.state)
        self.drop("vacate")
        self.initial.update({"hands": self.state.crew.hands, "people": list(self.aboard)})

    def clean(self) -> None:
        with self.refusals_beside("hands"):
            crossing.require_hands(self.giving, self.cleaned_data.get("hands") or 0)


def _tons_of(lot: Lot) -> str:
    return f"{lot.goods}{' (secret)' * lot.secret}, tons"


def _held(lot: Lot) -> str:
    return f"She has {in_tons(lot.tons)}{f' for {lot.owner}' if lot.owner else ''}."
