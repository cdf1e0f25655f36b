"""The other ship's half of an incident: her damage, what was taken from her, and her fate."""

from typing import Any

from django import forms

from campaigns.distances import label
from campaigns.fields import MoneyField, WholeNumberField, take_from
from common.measures import money
from hazards.engine import limits
from hazards.engine.cargo import Lot
from hazards.engine.commands import Buy, TheirHalf
from hazards.engine.others import OtherShip
from hazards.engine.rules.alongside import whole_hp
from hazards.engine.ship import ComponentKind
from voyages.forms.tally import TallyForm, TallyRow

FATES = {"struck": "Strikes", "sunk": "Sinks", "escaped": "Gets away", "let_go": "Let go"}


class TheirHalfForm(TallyForm):
    other: OtherShip | None = None

    def add_their_half(self, other: OtherShip) -> None:
        self.other, terms = other, self.state.terms
        fates = {key: words for key, words in FATES.items() if key != terms}
        self.fields["their_fate"] = forms.ChoiceField(
            label="Her fate",
            choices={"": "Stays"} | fates,
            initial="",
            required=False,
            widget=forms.RadioSelect,
        )
        self.their_hp: dict[ComponentKind, int] = {}
        self.their_parts: list[TallyRow] = []
        for kind, most in whole_hp(other).items():
            hp = self.their_hp[kind] = max(0, most - other.damage.get(kind, 0))
            damage = WholeNumberField(0, limits.HP)
            cells = [
                self.cell(f"their_damage_{kind}", damage, f"Her {kind}: damage"),
                self.hp_cell(f"their_hp_{kind}", f"Her {kind}", hp, hp),
            ]
            self.their_parts.append(TallyRow(kind.capitalize(), f"{hp} of {most}", cells))
        for name, words in (("their_hands", "Her hands lost"), ("survivors", "Taken aboard")):
            self.fields[name] = WholeNumberField(
                0,
                # The GM need not have counted her hands.
                other.hands or limits.HANDS,
                label=words,
                required=False,
                help_text=f"Of {other.hands:,}." if other.hands else "",
            )
            take_from(self, {name: other.hands})
        self.spoils: list[tuple[Lot, TallyRow]] = []
        if terms:
            self._add_spoils(other)

    def _add_spoils(self, other: OtherShip) -> None:
        if self.state.options.keeps_purse:
            self.fields["their_gold"] = MoneyField(
                0,
                limits.GOLD,
                label=label("Taken, {coin}"),
                required=False,
                help_text=f"Of {money(other.purse)}.",
            )
            take_from(self, {"their_gold": other.purse})
        for number, lot in enumerate(other.cargo if self.state.options.cargo else (), 1):
            row = self.lot_row(f"their_tons_{number}", lot, "taken")
            hidden = f"{lot.goods}: secret from the players"
            row.cells.append(self.cell(f"their_secret_{number}", forms.BooleanField(), hidden))
            self.spoils.append((lot, row))

    def spoil_rows(self) -> list[TallyRow]:
        return [row for _, row in self.spoils]

    def check_their_half(self, other: OtherShip) -> None:
        typed = self.cleaned_data
        self.require_damage_or_hp(self.their_parts)
        left = other.hands - (typed.get("their_hands") or 0)
        if other.hands and (typed.get("survivors") or 0) > left:
            if self["survivors"].data.strip().casefold() == "all":
                typed["survivors"] = left
            else:
                self.add_error("survivors", f"Only {left:,} of her hands are left.")

    def taken(self) -> list[Buy]:
        typed: dict[str, Any] = self.cleaned_data
        return [
            Buy(goods=lot.goods, tons=typed[tons.name], secret=typed[secret.name])
            for lot, row in (self.spoils if self.other else ())
            for tons, secret in [row.cells]
            if typed[tons.name]
        ]

    def their_half(self) -> TheirHalf | None:
        if self.other is None:
            return None
        typed, damage = self.cleaned_data, {}
        for kind, hp in self.their_hp.items():
            now = typed[f"their_hp_{kind}"]
            if lost := (typed[f"their_damage_{kind}"] if now is None else hp - now):
                damage[kind] = lost
        half = TheirHalf(
            damage=damage,
            hands_lost=typed["their_hands"] or 0,
            survivors=typed["survivors"] or 0,
            fate=typed["their_fate"],
        )
        # Alongside she always has her half, or else it would tell of a lot taken in secret.
        return half if self.state.terms or half != TheirHalf() else None
