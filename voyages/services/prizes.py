"""Taking a prize."""

from dataclasses import dataclass, field, fields, replace

from campaigns.visibility import one_change
from common.refusals import Refusal
from hazards.engine.cargo import Lot
from hazards.engine.commands import Correct
from hazards.engine.company import Consignment
from hazards.engine.crew import CAPTAIN, Person
from hazards.engine.rules import cargo, prizes
from hazards.engine.sheet import Room, Sheet
from hazards.engine.ship import ComponentKind
from ships.models import Ship
from ships.names import officer_names
from ships.queries import sheet
from ships.services import create_ship
from voyages.models import CompanyStep, Voyage
from voyages.queries import previous_voyage
from voyages.services.company_orders import (
    CompanyOrder,
    form_company,
    require_no_check,
    require_room,
)
from voyages.services.crossing import cross
from voyages.services.departure import set_out_beside
from voyages.services.lock import locked_together
from voyages.services.sharing import hide_as_much


@dataclass(frozen=True)
class NewShip:
    sheet: Sheet
    preset: str
    room: Room


@dataclass(frozen=True, kw_only=True)
class Prize:
    """A ship as she was found."""

    ship: Ship | NewShip
    damage: dict[ComponentKind, int] = field(default_factory=dict)
    # Those of her own who stay to work her. None leaves her the hands that she has.
    hands: int | None = None
    lots: list[Lot] = field(default_factory=list)
    gold: float = 0
    days_of_stores: int = 0


@one_change()
def take_prize(
    *, voyage: Voyage, revision: int, prize: Prize, crew: Consignment, master: Person | None = None
) -> Voyage:
    """With no `master`, a ship that has no captain gets one from among the hands."""
    with locked_together(voyage, revision) as held:
        captor, options = held.own, held.own.last_step.state.options
        company = held.company_of(captor)
        former = company.ships if company else [captor]
        if captor.ended:
            raise Refusal("This voyage is over.")
        require_room(len(former) + 1)
        require_no_check(*former)
        held.add(captor)
        ship = prize.ship if isinstance(prize.ship, Ship) else _build(captor, prize.ship)
        found = prizes.as_found(sheet(ship), prize.damage, prize.hands)
        hold = prizes.provisioned(found, crew, prize.days_of_stores)
        hold.purse = round(hold.purse + prize.gold, 2)
        for lot in prize.lots:
            cargo.stow(hold, lot)
        loaded = {each.name: getattr(hold, each.name) for each in fields(hold)}
        if master is None and not found.crew.incumbent(CAPTAIN):
            master = Person("", officer_names(ship.name, 1)[0], title="Prize master")
        order = CompanyOrder(held)
        taken = set_out_beside(order, ship, former[0], options, **loaded)
        if last := previous_voyage(taken):
            hide_as_much(taken, last)
        if ship is not prize.ship:
            order.founded[taken.pk] = CompanyStep.Founding.SHIP
        aboard = replace(found.crew, hands=found.crew.hands + crew.hands)
        manned = replace(taken.last_step.state, ship=found.ship, crew=aboard)
        form_company(order, former, [*former, taken], captor, manned=manned)
        before = taken.last_step.state.sheet
        if not (edit := Correct(before=before, after=replace(found, hold=before.hold))).is_empty:
            order.give(taken, replace(edit, reason="As she was taken"))
        if crew != Consignment() or master:
            cross(order, captor, taken, crew, master)
        order.store()
    return taken


def _build(captor: Voyage, new: NewShip) -> Ship:
    return create_ship(
        campaign=captor.ship.campaign,
        sheet=new.sheet,
        preset=new.preset,
        berths=new.room.berths,
        cargo_tons=new.room.cargo_tons,
    )
