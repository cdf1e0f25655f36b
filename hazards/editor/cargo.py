"""The goods that markets deal in, and the figures of markets and shares."""

from collections.abc import Iterator

from campaigns.fields import AmountField, NameField
from hazards.editor.blocks import PartForm
from hazards.editor.controls import number
from hazards.editor.page import Card, EditorPage
from hazards.engine.cargo import MOST_GOODS
from hazards.engine.packs.schema import Pack
from hazards.fields import DiceField
from hazards.reference.parts import counted


class GoodsForm(PartForm):
    name = NameField(label="Goods")
    price = AmountField(0, label="Usual price for a ton")


class MarketForm(PartForm):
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

    def lay_out(self) -> Iterator[Card]:
        yield Card(
            "Goods",
            [self.rows(GoodsForm, "goods", "cargo", "goods")],
            f"Up to {MOST_GOODS}. She can carry goods that are not listed, but no market suggests "
            "a price for them.",
            path=("cargo",),
        )
        yield Card("Markets", [self.fields(MarketForm, "market", "market")])
        yield Card("Shares", [self.fields(SharesForm, "shares", "shares")])

    @classmethod
    def summary(cls, pack: Pack) -> str:
        return f"{counted(len(pack.cargo.goods), 'kind')} of goods, their markets, and shares"

    @classmethod
    def changed(cls, pack: Pack) -> bool:
        return "house" in (pack.cargo.source, pack.market.source, pack.shares.source)
