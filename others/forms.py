"""One form puts a ship on the chart and gives her orders, on the bridge or the campaign's chart."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import Http404

from campaigns.distances import DistanceField, label
from campaigns.edits import EditForm
from campaigns.fields import MoneyField, NameField, ProseField, WholeNumberField, WorldDateField
from campaigns.models import Campaign
from cargo.forms.fields import tons_field
from charts.fields import ChartPoint, SpotField, require_on
from charts.limits import NOTE_LENGTH
from charts.models import Map, new_key
from common.refusals import Refusal
from hazards.engine import limits, traffic
from hazards.engine.cargo import Lot
from hazards.engine.dice import SeededDice
from hazards.engine.others import OtherShip
from hazards.engine.packs import built_in
from hazards.engine.packs.schema import Pack
from hazards.engine.presets import PRESETS
from hazards.engine.route import Spot
from hazards.engine.rules import cargo
from hazards.engine.ship import Hold
from others import words
from others.orders import Orders
from others.roster import Roster
from voyages.forms.base import FittedForm, VoyageForm
from voyages.log.places import Gazetteer
from voyages.models import Voyage
from voyages.queries import Situation

TASKS = [
    ("lie", "Lie here"),
    ("sail", "Sail there"),
    ("patrol", "Patrol to and fro"),
    ("hunt", "Hunt the party"),
    ("away", "Stay off the chart"),
]
_FIGURES = ("name", "flag", "pace", "skill", "hands", "purse", "known")
_TRAFFIC = "traffic "


def _afloat(map: Map, spot: Spot) -> Spot:
    try:
        Orders(day=0, task="lie").plotted(map, spot)
    except Refusal:
        raise forms.ValidationError(
            "That is too far inland. Click the sea, or a harbour."
        ) from None
    return spot


class OtherShipFields(EditForm, FittedForm):
    template_name = "others/_form.html"

    at = SpotField(widget=ChartPoint(pixels=True))
    to = SpotField(required=False, widget=ChartPoint(pixels=True))
    kind = forms.ChoiceField(label="What she is", required=False)
    name = NameField(required=False, widget=forms.TextInput({"autocomplete": "off"}))
    task = forms.ChoiceField(label="Her orders", widget=forms.RadioSelect, required=False)
    wait = WholeNumberField(0, limits.DAYS, label="Days to wait first", required=False)
    known = forms.BooleanField(label="The players would know her on sight", required=False)
    flag = NameField(
        label="She flies", required=False, widget=forms.TextInput({"placeholder": "a black flag"})
    )
    pace = DistanceField(0, limits.PACE, label=label("{Units} a day"), required=False)
    skill = WholeNumberField(-limits.BONUS, limits.BONUS, label="Skill in a chase", required=False)
    hands = WholeNumberField(0, limits.HANDS, required=False)
    purse = MoneyField(0, limits.GOLD, required=False)
    repaired = forms.BooleanField(label="Her damage has been repaired", required=False)
    note = ProseField(
        label="Secret note",
        required=False,
        max_length=NOTE_LENGTH,
        widget=forms.Textarea({"rows": 2}),
    )

    def fit(self, campaign: Campaign, roster: Roster, pack: Pack, key: str) -> None:
        self.campaign, self.roster, self.view, self.pack = campaign, roster, roster.view, pack
        self.listed = roster.find(key) if key else None
        if key and self.listed is None:
            raise Http404
        self.lots = range(len(self.listed.ship.cargo) + 1 if self.listed else 1)
        for n in self.lots:
            self.fields[f"goods_{n}"] = NameField(label="Cargo", required=False)
            self.fields[f"tons_{n}"] = tons_field(label="Tons", required=False)
        if (calendar := campaign.world_calendar) and campaign.epoch is not None:
            self.fields["date"] = WorldDateField(
                calendar, label="Or from this date", required=False
            )
        self.offer("task", [*[("", "Carry on")] * bool(self.listed), *TASKS])
        self.fields["to"].widget.attrs["data-ticks"] = f"{self['task'].auto_id}_{1 + bool(key)}"
        if self.listed is None:
            self._fit_a_new_one()
            return
        ship, row = self.listed.ship, self.listed.row
        self.drop("at", "kind", *["repaired"] * (not ship.damage))
        self.drop(*["known"] * self.listed.is_recognised)
        self.initial = {name: getattr(ship, name) for name in _FIGURES}
        self.initial |= {"note": row.note if row else "", "task": ""}
        for n, lot in enumerate(ship.cargo):
            self.initial |= {f"goods_{n}": lot.goods, f"tons_{n}": lot.tons}
        self.doings = words.doings(self.listed, self.view, Gazetteer(campaign.pk))
        self.history = list(words.history(self.listed, self.view))

    def _fit_a_new_one(self) -> None:
        drawn = [(_TRAFFIC + row.name, row.name.capitalize()) for row in self.pack.traffic.rows]
        presets = [(key, preset.name) for key, preset in PRESETS.items()]
        self.offer("kind", [("", "As the dice fall"), ("By the dice", drawn), ("Presets", presets)])
        self.fields["name"].widget.attrs["placeholder"] = "Left to the dice"
        self.drop("repaired")
        self.initial["task"] = "lie"

    @property
    def cargo_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"goods_{n}"], self[f"tons_{n}"]) for n in self.lots]

    @property
    def has_faulty_figures(self) -> bool:
        return bool(self.errors.keys() - {"at", "to", "task", "wait", "date", "__all__"})

    def clean(self) -> None:
        typed, map = self.cleaned_data, self.view.frame.map
        for name in ("at", "to"):
            try:
                typed[name] = typed.get(name) and _afloat(map, require_on(map, typed[name]))
            except forms.ValidationError as error:
                self.add_error(name, error)
        if not typed.get("task"):
            typed["task"] = "sail" if typed.get("to") else "" if self.listed else "lie"
        if typed["task"] in ("sail", "patrol") and not (typed.get("to") or "to" in self.errors):
            self.add_error("to", "Click the chart to show where she is bound.")
        if not typed["task"] and (typed.get("wait") or typed.get("date") is not None):
            self.add_error("task", "Choose what she is to do from that day.")
        if abs(self._first_day() - self.view.today - 1) > limits.DAYS:
            self.add_error("date", f"That is more than {limits.DAYS:,} days from today.")
        for n in self.lots:
            if typed.get(f"goods_{n}") and typed.get(f"tons_{n}", 0) is None:
                self.add_error(f"tons_{n}", "Say how many tons.")

    def _first_day(self) -> int:
        typed = self.cleaned_data
        if (date := typed.get("date")) is not None:
            return int(date) - (self.campaign.epoch or 0)
        return self.view.today + 1 + int(typed.get("wait") or 0)

    def orders(self) -> Orders | None:
        typed = self.cleaned_data
        task, at, to = typed["task"], typed.get("at"), typed["to"]
        if task in ("lie", "away"):
            at, to = at or to, None
        return Orders(day=self._first_day(), task=task, at=at, to=to) if task else None

    def ship(self) -> OtherShip:
        """What is left blank stays as it was, or for a new ship, as it was drawn."""
        typed, hold = self.cleaned_data, Hold()
        ship = self.listed.ship if self.listed else self._drawn()
        for n in self.lots:
            if typed[f"goods_{n}"]:
                cargo.stow(hold, Lot(typed[f"goods_{n}"], typed[f"tons_{n}"]))
        given = {name: typed[name] for name in _FIGURES if typed.get(name) not in (None, "")}
        if self.listed:
            given["flag"] = typed["flag"]
        if self.listed or hold.cargo:
            given["cargo"] = hold.cargo
        return replace(ship, damage={} if typed.get("repaired") else ship.damage, **given)

    def _drawn(self) -> OtherShip:
        kind, taken = self.cleaned_data["kind"], [each.ship.name for each in self.roster.everyone]
        taken += self.campaign.ships.values_list("name", flat=True)
        dice = SeededDice(new_key())
        if kind in PRESETS:
            return traffic.of_preset(self.pack, dice, kind, taken)
        drawn = traffic.draw(self.pack, dice, 0, "ship", kind=kind[len(_TRAFFIC) :], taken=taken)
        return drawn.lying((0, 0))


class ChartShipForm(OtherShipFields):
    def __init__(self, roster: Roster, key: str = "", data: Any = None) -> None:
        super().__init__(data, auto_id="other-%s")
        map = roster.view.frame.map
        last = Voyage.objects.filter(placing__map=map).order_by(*Voyage.LAST_PLAYED_FIRST).first()
        self.fit(map.campaign, roster, last.last_step.pack if last else built_in("standard"), key)


class BridgeShipForm(OtherShipFields, VoyageForm):
    title = "Another ship"

    def __init__(self, data: Any = None, *, situation: Situation, key: str) -> None:
        super().__init__(data, situation=situation)
        self.fit(self.voyage.ship.campaign, Roster.of(self.voyage), self.pack, key)
        self.heading = self.listed.ship.name if self.listed else ""
        is_afloat = self.state.status in ("at_sea", "at_anchor") and not self.state.stopped_for
        self.can_meet = situation.is_free and is_afloat
