"""Playing an order in one ship, and then in the rest of her company."""

from dataclasses import replace
from typing import cast

from common.refusals import Refusal
from hazards.engine import batches, in_company
from hazards.engine import commands as do
from hazards.engine.pauses import Inputs, Pause
from hazards.engine.play import Played
from hazards.engine.rules.consorts import with_shared_options
from hazards.engine.rules.convoy import sailer
from hazards.engine.state import State
from voyages.company import ShipsInCompany, pausing, still_in_company
from voyages.models import CompanyStep, PendingStep, Plan, Voyage
from voyages.services import briefing, plans
from voyages.services.company_orders import CompanyOrder, require_no_check, require_no_hold_up
from voyages.services.history import discard_redo
from voyages.services.locked_voyages import LockedVoyages
from voyages.services.pending import play_step


def address(held: LockedVoyages, command: do.Command) -> tuple[Voyage, do.Command]:
    """Who takes an order that was given on her bridge, and in what terms."""
    voyage, company = held.own, held.company_of(held.own)
    if company is None or voyage == company.flagship:
        return voyage, command
    if isinstance(command, do.Incident) and command.miles:
        raise Refusal(f"A company moves as one. Log that aboard {company.flagship.ship.name}.")
    if not isinstance(command, in_company.FOR_THE_COMPANY):
        return voyage, command
    here, there = voyage.last_step, company.flagship.last_step
    if isinstance(command, do.Day):
        command = in_company.given_aboard(here.pack, company.consorts.index(voyage), command)
    elif isinstance(command, do.Reroute):
        east, north = there.x - here.x, there.y - here.y
        command = do.Reroute(legs=[leg.shifted(east, north) for leg in command.legs])
    return company.flagship, command


def with_consorts(held: LockedVoyages, voyage: Voyage, command: do.Command) -> do.Command:
    """Tells the flagship's day how her consorts sail, or refuses while one of them is not ready."""
    head = voyage.last_step
    if head.state.company is None or not isinstance(command, in_company.FOR_THE_COMPANY):
        return command
    if company := held.company_of(voyage):
        require_no_hold_up(company, but=voyage)
        # Her day may pause before she has a step to show for it.
        held.moved.add(voyage.pk)
    if not isinstance(command, do.Day):
        return command
    states = [each.last_step.state for each in company.consorts] if company else []
    return replace(command, consorts=tuple(sailer(head.pack, each) for each in states))


def play_in_company(
    held: LockedVoyages,
    voyage: Voyage,
    command: do.Command,
    inputs: Inputs,
    batch: int,
    pending: PendingStep | None = None,
) -> Played:
    """Her own step. Once that is finished, whatever it asks of the other ships."""
    before = voyage.last_step.state
    played = play_step(voyage, command, inputs, batch, pending)
    if played.call or not held.others:
        return played
    if isinstance(command, do.Day | do.AnchorDay) and command.lead:
        _add_to_order(held, voyage, command.lead.signal)
    elif before.company and in_company.has_left(played.state) and not before.ended:
        _carry_on_without(held, voyage)
    elif company := held.company_of(voyage):
        takes_a_day = isinstance(command, in_company.TAKE_A_DAY)
        if voyage != company.flagship:
            _keep_in_line(company.flagship, voyage, before, command)
        elif takes_a_day or in_company.moves_the_company(before, played.state):
            _lead_consorts(held, company, before, command, played)
    return played


def replay(held: LockedVoyages, pending: PendingStep, inputs: Inputs) -> Played:
    voyage = held.voyages[pending.voyage_id]
    return play_in_company(held, voyage, pending.order, inputs, pending.batch, pending)


def replay_and_discard_redo(held: LockedVoyages, pending: PendingStep, inputs: Inputs) -> Played:
    """Once a reopened step is played further, Redo must not throw that play away."""
    discard_redo(held.voyages[pending.voyage_id])
    return replay(held, pending, inputs)


def _lead_consorts(
    held: LockedVoyages, company: ShipsInCompany, before: State, command: do.Command, played: Played
) -> None:
    flagship, consorts = company.flagship, company.consorts
    require_no_check(*consorts)
    asked, held.reason_to_stop = pausing(consorts), ""
    planned = set(Plan.objects.filter(voyage__in=consorts).values_list("voyage", flat=True))
    new_dice = flagship.fresh_dice.get(str(flagship.day))
    order = CompanyOrder(held)
    order.include(flagship)
    lead = in_company.lead(flagship.last_step.pack, order.key, before, played)
    for number, consort in enumerate(consorts):
        at_dawn = consort.last_step.state
        hers = in_company.order_for(at_dawn, number, command, lead)
        if isinstance(hers, in_company.TAKE_A_DAY):
            tomorrow = str(consort.day + 1)
            if new_dice and new_dice != consort.fresh_dice.get(tomorrow):
                consort.fresh_dice[tomorrow] = new_dice
                discard_redo(consort)
            if consort.pk in planned:
                hers = plans.apply(consort, hers)
        if isinstance(hers, do.Day):
            hers = replace(hers, jobs=briefing.standing_jobs(consort))
        followed = order.give(consort, hers, _pause(consort, flagship, asked=consort.pk in asked))
        if reason := batches.reason_to_stop(followed, at_dawn):
            held.reason_to_stop = f"aboard {consort.ship.name}, {reason}"
    order.store()


def _pause(consort: Voyage, flagship: Voyage, *, asked: bool) -> Pause:
    pause = cast(Pause, flagship.pause)
    if asked:
        return "checks" if pause == "never" else pause
    return pause if in_company.has_player_aboard(consort.last_step.state) else "never"


def _add_to_order(held: LockedVoyages, consort: Voyage, key: str) -> None:
    """Her day paused, and is finished only now."""
    if other := held.steps_of({key}).first():
        CompanyStep.objects.create(step=consort.last_step, order_key=key, size=other.size)


def by_flagships_rules(flagship: Voyage) -> Refusal:
    return Refusal(
        f"A company sails by its flagship’s rules. Change that aboard {flagship.ship.name}."
    )


def _keep_in_line(flagship: Voyage, consort: Voyage, before: State, command: do.Command) -> None:
    state, led = consort.last_step.state, flagship.last_step.state
    departs = state.options != with_shared_options(state.options, before.options)
    if isinstance(command, do.SetOptions) and departs:
        raise by_flagships_rules(flagship)
    # The company may have anchored or made port while she waited for the GM's word.
    if before.awaits_word and not state.awaits_word and state.status != in_company.lying(led):
        station = in_company.station(led, led)
        play_step(consort, do.KeepStation(station=station), Inputs(), consort.last_step.batch)


def _carry_on_without(held: LockedVoyages, lost: Voyage) -> None:
    """The flagship logs it in the same order, so that Undo cannot bring her back days behind."""
    own = lost.last_step.state.company
    assert own
    left = still_in_company(own.key, held.voyages.values())
    if not left:
        return
    flagship = next((each for each in left if not each.last_step.state.is_consort), left[0])
    require_no_check(flagship)
    pack = flagship.last_step.pack
    consorts = tuple(sailer(pack, each.last_step.state) for each in left if each != flagship)
    company = replace(own, is_flagship=True, consorts=consorts) if consorts else None
    shifted = flagship.ship.name if company and own.is_flagship else None
    order = CompanyOrder(held)
    order.include(lost)
    parted, wrecked = [lost.ship.name], lost.last_step.state.fate == "wrecked"
    order.give(flagship, do.Regroup(company=company, parted=parted, lost=wrecked, flagship=shifted))
    order.store()
