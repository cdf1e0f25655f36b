"""The GM's orders, one step at a time."""

from dataclasses import replace
from typing import cast

from common.refusals import Refusal
from hazards.engine import batches
from hazards.engine import commands as do
from hazards.engine.events import all_of
from hazards.engine.events.hazards import FightLogged, IncidentLogged
from hazards.engine.events.table import SkillChecked
from hazards.engine.packs import write_pack
from hazards.engine.pauses import Pause
from hazards.engine.play import Played, play
from hazards.queries import chosen_pack
from ships.models import Ship
from ships.queries import room
from voyages import limits
from voyages.models import EventRow, PendingStep, RulesCopy, Voyage
from voyages.queries import pending_step
from voyages.services import briefing, plans
from voyages.services.company_orders import CompanyOrder, require_no_check
from voyages.services.consorts import (
    address,
    by_flagships_rules,
    play_in_company,
    replay_and_discard_redo,
    with_consorts,
)
from voyages.services.history import commit, discard_redo
from voyages.services.lock import locked_together
from voyages.services.locked_voyages import LockedVoyages
from voyages.services.pending import new_inputs, stops_at


def take_step(
    *,
    voyage: Voyage,
    revision: int | None,
    command: do.Command,
    new_dice: bool = False,
    times: int = 1,
) -> None:
    """A waiting step takes in an incident, correction or change of officer, and refuses the rest.

    An order that is given several `times` is one batch, which ends early if the GM is wanted.
    """
    with locked_together(voyage, revision) as held:
        voyage, command = address(held, command)
        pending = pending_step(voyage)
        if isinstance(command, do.Incident):
            command = replace(command, number=_incidents_today(voyage, pending) + 1)
        if isinstance(command, do.CallForSkill):
            command = replace(command, number=_logged(voyage, voyage.day, SkillChecked.kind) + 1)
        if pending and isinstance(command, do.AnyChange):
            join(held, pending, command)
            return
        require_nothing_pending(pending)
        if new_dice:
            tomorrow = str(voyage.day + 1)
            voyage.fresh_dice[tomorrow] = voyage.fresh_dice.get(tomorrow, 0) + 1
        batch = voyage.last_step.number + 1
        for _ in range(times):
            played = start_step(held, voyage, command, batch)
            if played.call or batches.what_is_at_stake(played):
                return
        leader = held.leader
        batch = batch if leader is voyage else leader.last_step.number + 1
        while following := batches.next_step(command, voyage.last_step.state):
            if batches.what_is_at_stake(start_step(held, leader, following, batch)):
                return


def adopt_rules(*, voyage: Voyage, revision: int, rules: str) -> None:
    with locked_together(voyage, revision) as held:
        voyage, company = held.own, held.company_of(held.own)
        require_nothing_pending(pending_step(voyage))
        pack = chosen_pack(voyage.ship.campaign, rules)
        if write_pack(pack) == write_pack(voyage.last_step.pack):
            raise Refusal("She already sails under these rules, just as they stand.")
        if company and voyage != company.flagship:
            raise by_flagships_rules(company.flagship)
        ships = company.ships if company else [voyage]
        require_no_check(*ships[1:])
        order, copy = CompanyOrder(held), RulesCopy.of(pack)
        for each in ships:
            played = play(pack, each.last_step.state, do.AdoptRules(), each.dice(each.day))
            commit(each, do.AdoptRules(), played, rules_id=copy.pk)
            each.rules_choice = rules
            order.include(each)
        if company:
            order.store()


def start_step(held: LockedVoyages, voyage: Voyage, command: do.Command, batch: int) -> Played:
    command = plans.apply(voyage, with_consorts(held, voyage, command))
    if isinstance(command, do.SetOptions) and command.options.cargo:
        command = replace(command, room=room(Ship.objects.get(pk=voyage.ship_id)))
    inputs = new_inputs(voyage, command, cast(Pause, voyage.pause))
    inputs.stop_for_encounters = True
    played = play_in_company(held, voyage, briefing.brief(voyage, command), inputs, batch)
    if played.call:
        discard_redo(voyage)
    return played


def require_nothing_pending(pending: PendingStep | None) -> None:
    if pending:
        raise Refusal("The table has a roll to finish first.")


def join(held: LockedVoyages, pending: PendingStep, change: do.Change) -> None:
    inputs = pending.whole_inputs()
    if sum(map(len, inputs.changes.values())) >= limits.CHANGES_IN_A_PAUSE:
        raise Refusal("That is too many changes in one day. Finish the roll first.")
    call_id = pending.call.id
    inputs.changes.setdefault(call_id, []).append(change)
    if not stops_at(held.own, pending.order, inputs, call_id):
        # Settled, it keeps its place among the calls, where Undo can find the change again.
        inputs.settled.append(call_id)
    replay_and_discard_redo(held, pending, inputs)


def _incidents_today(voyage: Voyage, pending: PendingStep | None) -> int:
    """Players see an incident's number in its roll key, so it must count nothing secret."""
    day = pending.played.state.day if pending else voyage.day
    logged = _logged(voyage, day, IncidentLogged.kind, FightLogged.kind)
    under_way = pending.played.events if pending else []
    return logged + len(all_of(IncidentLogged, under_way))


def _logged(voyage: Voyage, day: int, *kinds: str) -> int:
    return EventRow.objects.filter(
        step__day_log__voyage=voyage, step__day_log__day=day, step__undone=False, kind__in=kinds
    ).count()
