"""The goods that markets deal in, and the figures of markets and shares."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from django.utils.text import capfirst

from campaigns.fields import MoneyField, NameField
from common.figures import Unclear, read_money, read_tons, write_number
from common.words import counted
from hazards.editor.blocks import Data, PartForm
from hazards.editor.controls import number
from hazards.editor.page import Card, EditorPage
from hazards.editor.pasted_lines import NUMBER, PRICE, column, filled
from hazards.editor.pasted_tables import PastedRow, PasteError
from hazards.editor.pasting import PastableForm
from hazards.engine.cargo import MOST_GOODS
from hazards.engine.dice import excerpt
from hazards.engine.packs.schema import Pack
from hazards.fields import DiceField

_PER = re.compile(
    r"(?i) ?(?:/|\bper\b|\ban?\b|\bfor a\b) ?(\d[\d,.]* ?)?(ton(?:ne)?|lb|pound|kg)s?\b\.?"
)
_WEIGHT_OF = re.compile(r"(?i)(\d[\d,.]* ?)(ton(?:ne)?|lb|pound|kg)s?\.? (?:of )?")


class GoodsForm(PastableForm):
    example = "Salt 100\nSilk 2,000"

    name = NameField(label="Goods")
    price = MoneyField(0, label="Usual price for a ton")

    def from_pasted(self, row: PastedRow) -> Data:
        name, price, title = _name_and_price(row)
        weight = _WEIGHT_OF.match(name)
        # A column of weights says how much the price buys.
        weights = (_WEIGHT_OF.fullmatch(f"{cell} ") for cell in row.cells)
        per = _PER.search(price) or weight or next(filter(None, weights), _PER.search(title))
        # A bare figure is in the coin that its heading names.
        coin = re.search(r"(?i)\b[csep]p\b", title) if not re.search(r"[^\W\d]", price) else None
        try:
            gold = read_money(_PER.sub("", price) + (coin[0] if coin else ""))
            gold /= read_tons(f"{per[1] or 1} {per[2]}") if per else 1
        except Unclear as error:
            raise PasteError(f"{excerpt(name)}: {error}") from None
        except (ValueError, ZeroDivisionError):
            raise PasteError(f"“{excerpt(price)}” is not a price, for {excerpt(name)}.") from None
        name = capfirst(name[weight.end() :]) if weight else name
        return {"name": name, "price": write_number(round(gold, 2))}


def _name_and_price(row: PastedRow) -> tuple[str, str, str]:
    """With the heading of the price's column."""
    columns = list(zip_longest(row.titles, row.cells, fillvalue=""))
    if any(column(title) == PRICE for title in row.titles):
        title, price = next(each for each in columns if column(each[0]) == PRICE)
        names = [cell for head, cell in columns if column(head) not in (NUMBER, PRICE)]
        if price and names and names[0]:
            return names[0], price, title
    else:
        cells = filled(row.cells)
        if len(cells) == 1:
            cells = re.split(
                r"(?<=[^\d\s,;:–—-])[\s,;:–—-]++(?=[£$€]?\d)", cells[0].lstrip("-*• "), maxsplit=1
            )
        prices = [it for it in cells if re.match(r"[£$€]?\.?\d", it) and not _WEIGHT_OF.match(it)]
        names = [cell for cell in cells if cell not in prices]
        if len(prices) > 1:
            raise PasteError(f"“{excerpt(row.text)}” has several figures. Head one column “Price”.")
        if prices and names:
            return names[0], prices[0], " ".join(row.titles)
    raise PasteError(f"“{excerpt(row.text)}” needs a name and a price, like “Salt 100”.")


class MarketRulesForm(PartForm):
    base_percent = number("Of the usual price, %")
    dice = DiceField(label="Plus a roll of")
    step_percent = number("Each point adds, %")
    plentiful_percent = number("Plentiful goods fetch, %")
    scarce_percent = number("Scarce goods fetch, %")
    days = number("Prices hold for, days")


class SharesForm(PartForm):
    gain = number("Quality from a handsome share")
    pleases_from_days = number("From so many days’ wages", "For each hand.")


class CargoPage(EditorPage):
    title = "Cargo and shares"
    anchor = "cargo"
    tables = ("cargo", "market", "shares")

    def lay_out(self) -> Iterator[Card]:
        paste = self.paste_box(GoodsForm, "goods")
        yield Card(
            "Goods",
            [self.rows(GoodsForm, "goods", "cargo", "goods")],
            f"Up to {MOST_GOODS}. She can carry goods that are not listed, but no market suggests "
            "a price for them.",
            path=("cargo",),
            paste=paste,
        )
        yield Card("Markets", [self.fields(MarketRulesForm, "market", "market")])
        yield Card("Shares", [self.fields(SharesForm, "shares", "shares")])

    @classmethod
    def summary(cls, pack: Pack) -> str:
        return f"{counted(len(pack.cargo.goods), 'kind')} of goods, their markets, and shares"
