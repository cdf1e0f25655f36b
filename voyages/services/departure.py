from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from campaigns.visibility import one_change
from charts.frames import Frame
from charts.services import chart_port
from common.refusals import Refusal, Stale
from common.words import listed
from hazards.engine.commands import Depart
from hazards.engine.packs.schema import Pack
from hazards.engine.play import play
from hazards.engine.route import OPEN_SEA, Leg, Route, TypedLeg, plot
from hazards.engine.rules.consorts import with_shared_options
from hazards.engine.state import Options, State
from hazards.queries import chosen_pack
from ships.models import Ship
from ships.queries import room, sheet
from ships.services import store_sheet
from voyages import queries
from voyages.company import ShipsInCompany, pausing, still_in_company
from voyages.models import CompanyMember, CompanyStep, RulesCopy, Voyage
from voyages.models.voyage import new_secret
from voyages.services import clock, sharing
from voyages.services.company_orders import CompanyOrder, form_company, require_no_hold_up
from voyages.services.following import mark_played
from voyages.services.history import commit
from voyages.services.lock import MOVED_ON, locked_together
from voyages.services.locked_voyages import lock_rows
from voyages.services.placings import empty_sea, find_start, set_placing
from voyages.services.seasons import carry_into


def starting_state(
    ship: Ship,
    origin: str,
    legs: Sequence[TypedLeg | Leg],
    options: Options,
    loaded: dict[str, Any],
    heading: float | None = None,
) -> State:
    """`loaded` replaces figures of her hold, such as `food`. A `heading` goes with no legs."""
    now = sheet(ship)
    hold = replace(now.hold, **loaded)
    route = Route(origin, plot(legs), heading=heading)
    return State(
        now.ship, now.crew, route, options, hold, room=room(ship) if options.cargo else None
    )


def harbour_state(ship: Ship) -> State:
    """A ship in harbour, for the engine, which always wants a route."""
    return starting_state(ship, "Here", [TypedLeg("There", 1)], Options(), {})


@one_change()
def set_out(
    *,
    ship: Ship,
    origin: str,
    legs: Sequence[TypedLeg | Leg],
    heading: float | None = None,
    rules: str = "standard",
    pack: Pack | None = None,
    options: Options,
    loaded: dict[str, float] | None = None,
    pause: str = Voyage.Pause.CHECKS,
    hide_dcs: bool = False,
    hide_quality: bool = False,
    show_dawn_wind: bool = False,
    start_date: int | None = None,
    seed: str | None = None,
    start: Frame | None = None,
    charts_port: bool = False,
    joining: bool = False,
) -> Voyage:
    """A `pack` is another voyage's copy of those `rules`, which may since have been edited.

    With no `start` she begins where her `origin` is, or else in empty sea on the blank chart.
    The ships that arrived in company with her set out too, unless she is `joining` another.
    """
    last = queries.latest_voyage(ship)
    company = _arrived_with(last) if last and not joining else []
    if last:
        _wake_bridge(last)
    ship = Ship.objects.select_for_update().get(pk=ship.pk)
    if ship.at_sea:
        raise Refusal(f"{ship.name} is already on a voyage.")
    if ship.fate:
        raise Refusal(f"{ship.name} was {ship.fate}. Recover her from her page first.")
    if ship.archived_at:
        raise Refusal(f"{ship.name} is in the archive. Bring her back first.")
    if last and queries.pending_step(last):
        raise Refusal("The table has a roll to finish in harbour first.")
    pack = pack or chosen_pack(ship.campaign, rules)
    frame = start or find_start(ship, origin) or empty_sea(ship)
    if charts_port and origin != OPEN_SEA:
        chart_port(map=frame.map, name=origin, spot=(frame.x, frame.y))
    voyage = Voyage.objects.create(
        ship=ship,
        origin=origin,
        rules_choice=rules,
        pause=pause,
        hide_dcs=hide_dcs,
        hide_quality=hide_quality,
        show_dawn_wind=show_dawn_wind,
        **clock.beginning(ship, start_date),
        seed=seed or new_secret(),
    )
    set_placing(voyage, frame)
    # One that joins another sails by that one's rules.
    options = options if joining else replace(options, drift=True)
    state = starting_state(ship, origin, legs, options, loaded or {}, heading)
    carry_into(state, voyage, last)
    command = Depart(unloaded=sheet(ship).hold)
    played = play(pack, state, command, voyage.dice(0))
    commit(voyage, command, played, rules_id=RulesCopy.of(pack).pk)
    voyage.save()
    if not joining:
        mark_played(voyage)
    if last and len(company) > 1:
        _bring_company(voyage, last, company)
    return voyage


def _arrived_with(last: Voyage) -> list[Voyage]:
    """Her company in harbour, locked, with its flagship first."""
    company = last.last_step.state.company
    if company is None or last.status != "arrived":
        return []
    ships = still_in_company(company.key, lock_rows(last))
    return sorted(ships, key=lambda each: each.last_step.state.is_consort)


def _bring_company(voyage: Voyage, last: Voyage, company: list[Voyage]) -> None:
    require_no_hold_up(ShipsInCompany(company[0], company[1:]), but=last)
    asked = pausing(company)
    with locked_together(voyage, None) as held:
        (voyage,) = held.add(voyage)
        order = CompanyOrder(held)
        ships = [
            voyage
            if each == last
            else set_out_beside(order, each.ship, voyage, each.last_step.state.options)
            for each in company
        ]
        form_company(order, [voyage], ships, same_flag=True)
        order.store()
        still = [new for new, old in zip(ships, company, strict=True) if old.pk in asked]
        CompanyMember.objects.filter(voyage__in=still).update(pauses=True)


def set_out_beside(
    order: CompanyOrder, ship: Ship, leader: Voyage, options: Options, **loaded: Any
) -> Voyage:
    """Begins a voyage where the leader lies, bound where she is bound."""
    head = leader.last_step
    state, route = head.state, head.state.route
    ahead = (leg.shifted(-route.x, -route.y) for leg in route.ahead)
    legs = [Leg(leg.to, leg.x, leg.y, inland=leg.inland, bends=leg.bends) for leg in ahead]
    anchorage = state.anchorage.place if state.anchorage else None
    unmoved = state.in_port or not route.sailed
    frame = leader.frame()
    voyage = set_out(
        ship=ship,
        origin=route.last_place if unmoved else anchorage or OPEN_SEA,
        legs=legs,
        heading=route.heading,
        rules=leader.rules_choice,
        pack=head.pack,
        options=replace(with_shared_options(options, state.options), ports=state.in_port),
        loaded=loaded,
        start=Frame.at(frame.map, frame.pixels(route.x, route.y)),
        joining=True,
        **{name: getattr(leader, name) for name in sharing.SETTINGS},
    )
    (voyage,) = order.held.add(voyage)
    sharing.lay_on_one_chart(leader, [voyage])
    order.founded[voyage.pk] = CompanyStep.Founding.VOYAGE
    return voyage


@one_change()
def undo_departure(*, voyage: Voyage, revision: int, previous: Voyage, confirmed: bool) -> None:
    """Deletes the voyage, which leaves her where `previous` did."""
    _wake_bridge(previous)
    present = Voyage.objects.select_for_update().filter(pk=voyage.pk, revision=revision).first()
    if present is None or queries.reopened_by_undo(present) != previous:
        raise Stale(MOVED_ON)
    if not confirmed and (lost := queries.lost_with_departure(present)):
        raise Refusal(f"Undoing her departure would delete {listed(lost)}, so it needs your word.")
    present.ship = voyage.ship
    delete_voyage(present)
    mark_played(previous)


def delete_voyage(voyage: Voyage) -> None:
    """Of one that has been undone back to her departure."""
    departure, now = voyage.steps.get(number=0).order, voyage.last_step.state.sheet
    assert isinstance(departure, Depart)
    before = replace(now, hold=departure.unloaded or now.hold)
    store_sheet(ship=voyage.ship, sheet=before, at_sea=False, fate="", undoing=True)
    voyage.delete()


def _wake_bridge(voyage: Voyage) -> None:
    """Its bridge must show whether it is final. This also locks it, ahead of her ship."""
    Voyage.objects.filter(pk=voyage.pk).update(etag=new_secret())
