"""The yard's rows: a refit, components and prizes."""

from common.measures import distance
from common.words import listed
from hazards.engine.packs.schema import Pack
from hazards.engine.rules import port, yard
from hazards.engine.state import State
from ports.rows import PortRow, figures
from voyages.models import Voyage


def refit(pack: Pack, state: State) -> list[PortRow]:
    """One row, or none if she needs no refit or is having one."""
    quote = port.quote(pack, state.ship)
    if not quote.days or state.refit_days:
        return []
    work = {"HP": quote.hp, "seaworthiness": quote.seaworthiness, "armour": quote.armour}
    row = PortRow(
        id="refit",
        route="port-refit",
        name="Repairs",
        verb="Refit",
        values=figures(amount=quote.days, price=quote.price),
        unit="days",
        note=listed(f"{figure:,} {name}" for name, figure in work.items() if figure),
    )
    return [row]


def prize(pack: Pack, voyage: Voyage) -> PortRow:
    ship = voyage.last_step.state.ship
    return PortRow(
        id=f"prize-{voyage.pk}",
        route="port-sell-prize",
        name=ship.name,
        verb="Sell",
        values=figures(price=yard.offer_for_ship(pack, ship, cargo_room(voyage))),
        hidden={"prize": str(voyage.pk)},
        note=f"hull {ship.hull.hp:,} of {ship.hull.max_hp:,}; all aboard her comes across",
    )


def components(pack: Pack, state: State) -> list[PortRow]:
    """Those for sale, and then those that she can spare."""
    for_sale = [
        PortRow(
            id=f"fitting-{number}",
            route="port-buy-component",
            name=each.name,
            verb="Buy",
            values=figures(price=each.price),
            hidden={"name": each.name},
            note=f"{each.hp:,} HP" + (f", {distance(each.pace)} a day" if each.pace else ""),
        )
        for number, each in enumerate(pack.yard.components)
    ]
    hers = [
        PortRow(
            id=f"part-{part.id}",
            route="port-sell-component",
            name=part.name,
            verb="Sell",
            values=figures(price=yard.offer_for_component(pack, part)),
            hidden={"component": part.id},
            note=f"hers, {part.hp:,} of {part.max_hp:,} HP",
        )
        for part in state.ship.components
        if yard.can_spare(state.ship, part)
    ]
    return for_sale + hers


def cargo_room(voyage: Voyage) -> float:
    room = voyage.last_step.state.room
    return room.cargo_tons if room else voyage.ship.cargo_tons
