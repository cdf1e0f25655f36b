"""The rows for stores and hands."""

from common.words import counted
from hazards.engine import limits
from hazards.engine.packs.schema import Pack
from hazards.engine.rules import stores
from hazards.engine.state import State
from ports.rows import PortRow, figures

# What a row offers to buy, unless the way to her next port needs more.
_USUAL_DAYS = 10


def rows(pack: Pack, state: State) -> list[PortRow]:
    if not state.options.stores:
        return [_hands(pack, state)]
    aboard, ration = stores.provisions(pack, state), stores.daily_ration(state)

    def store(name: str, price: float, lasts: int) -> PortRow:
        days = max(_USUAL_DAYS, (aboard.days_needed or 0) - lasts)
        return PortRow(
            id=name,
            route="port-chandler",
            name=name.capitalize(),
            verb="Buy",
            values=figures(amount=min(limits.STORES, days * ration) or None, price=price),
            hidden={"what": name},
            unit="rations",
            has_total=True,
            note=f"{counted(lasts, 'day')} aboard",
            badge="short" if name in aboard.short else "",
        )

    return [
        store("food", pack.port.food_price, aboard.food_days),
        store("water", pack.port.water_price, aboard.water_days),
        _hands(pack, state),
    ]


def _hands(pack: Pack, state: State) -> PortRow:
    hands, usual = state.crew.hands, state.ship.usual_hands
    return PortRow(
        id="hands",
        route="port-chandler",
        name="Hands",
        verb="Hire",
        values=figures(amount=max(1, usual - hands), price=pack.port.hand_price),
        hidden={"what": "hands"},
        unit="hands",
        has_total=True,
        note=f"{hands:,} of her usual {usual:,}",
    )
