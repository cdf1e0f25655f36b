"""The market's rows: what she has to sell, and what is for sale."""

from cargo.manifest import lot_key
from cargo.markets import Quote
from common.measures import money
from common.names import name_key
from common.words import signed
from hazards.engine.cargo import Lot
from hazards.engine.rules.markets import most_to_buy
from hazards.engine.state import State
from ports.prices import field_name
from ports.rows import PortRow, figures

# What a row offers to buy until the GM types another figure.
_USUAL_TONS = 10

OTHER_GOODS = PortRow(
    id="other-goods",
    route="port-buy",
    name="other goods",
    verb="Buy",
    values={},
    unit="tons",
    has_total=True,
)


def to_sell(lot: Lot, quotes: list[Quote]) -> PortRow:
    price = next((it.price for it in quotes if name_key(it.goods) == name_key(lot.goods)), None)
    notes = [f"{lot.owner}’s"] if lot.owner else []
    notes += [f"cost {money(lot.cost / lot.tons, trim=True)}"] if lot.cost else []
    return PortRow(
        id=f"lot-{lot_key(lot)}",
        route="port-sell",
        name=lot.goods,
        verb="Sell",
        # Another's goods are not hers to sell at one press.
        values=figures(amount=lot.tons, price=None if lot.owner else price),
        hidden={"lot": lot_key(lot)},
        unit="tons",
        has_total=True,
        note=", ".join(notes),
        badge="secret" if lot.secret else "",
    )


def to_buy(quote: Quote, state: State) -> PortRow:
    most = most_to_buy(state, quote.price)
    dearer = round(quote.price / quote.usual * 100) - 100 if quote.usual else 0
    return PortRow(
        id=field_name("goods", quote.goods),
        route="port-buy",
        name=quote.goods,
        verb="Buy",
        values=figures(amount=min(_USUAL_TONS, int(most) or most) or None, price=quote.price),
        hidden={"goods": quote.goods},
        unit="tons",
        has_total=True,
        note=f"{signed(dearer)}%" if dearer else "",
        badge=quote.supply,
    )
