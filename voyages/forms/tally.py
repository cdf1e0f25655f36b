"""Tables of fields, with a row for each component, person or lot."""

from collections.abc import Iterable
from dataclasses import dataclass

from django import forms

from campaigns.fields import TonsField, WholeNumberField, hold_totals, take_from
from hazards.engine.cargo import LEAST_TONS, Lot, in_tons
from voyages.forms.base import VoyageForm


@dataclass(frozen=True)
class TallyRow:
    name: str
    note: str
    cells: list[forms.BoundField]


class TallyForm(VoyageForm):
    def cell(self, name: str, field: forms.Field, label: str) -> forms.BoundField:
        field.required, field.label = False, label
        field.widget.attrs["aria-label"] = label
        self.fields[name] = field
        return self[name]

    def hp_cell(self, name: str, part: str, hp: int, most: int) -> forms.BoundField:
        cell = self.cell(name, WholeNumberField(0, most), f"{part}: HP now")
        hold_totals(self, {name: hp})
        return cell

    def lot_row(self, name: str, lot: Lot, verb: str) -> TallyRow:
        label = f"{lot.goods}: tons {verb}"
        tons = self.cell(name, TonsField(LEAST_TONS, lot.tons), label)
        take_from(self, {name: lot.tons})
        owner, secret = lot.owner and f" for {lot.owner}", " (secret)" * lot.secret
        return TallyRow(lot.goods, in_tons(lot.tons) + owner + secret, [tons])

    def require_damage_or_hp(self, rows: Iterable[TallyRow]) -> None:
        for damage, hp in (row.cells for row in rows):
            if self.cleaned_data.get(damage.name) and self.cleaned_data.get(hp.name) is not None:
                self.add_error(hp.name, "Give the damage or the HP, but not both.")
