"""The GM's secret plans, and laying them over a day's orders."""

from dataclasses import replace
from operator import attrgetter
from typing import cast

from charts.models import LandVersion
from common.refusals import Refusal
from hazards.engine.commands import AnchorDay, ChosenHazard, ChosenWind, Command, Day, Stop
from hazards.engine.events.anchor import Anchored
from hazards.engine.forecasts.reach import reach
from hazards.engine.in_company import TAKE_A_DAY
from hazards.engine.pauses import Pause
from hazards.engine.rules import choices
from voyages import limits, stored
from voyages.models import EventRow, Plan, Voyage
from voyages.queries import Situation
from voyages.services.briefing import briefed_day
from voyages.services.lock import locked


def make_plan(
    *, voyage: Voyage, day: int | None, mile: float | None, orders: Day, note: str
) -> Plan:
    with locked(voyage, None, moves=False):
        if voyage.plans.count() >= limits.PLANS:
            raise Refusal(f"A voyage can have at most {limits.PLANS} plans.")
        return voyage.plans.create(
            day=day, mile=mile, command=stored.COMMAND.dump(orders), note=note
        )


def drop_plan(*, plan: Plan) -> None:
    with locked(plan.voyage, None, moves=False) as voyage:
        voyage.plans.filter(pk=plan.pk).delete()


def apply(voyage: Voyage, command: Command) -> Command:
    """The order with the plans that are due, if it is one that takes a day."""
    if not isinstance(command, TAKE_A_DAY):
        return command
    plans = list(voyage.plans.all())
    unspent = _unspent(voyage, plans)
    dated = [plan for plan in plans if plan.is_due(voyage.day)]
    if isinstance(command, Day):
        command = replace(command, stop=command.stop or _next_stop(voyage, plans))
        return _at_sea(voyage, command, dated, unspent)
    wind = _blow_over(voyage, dated)
    return replace(command, wind=wind) if wind and isinstance(command, AnchorDay) else command


def notices(now: Situation) -> list[str]:
    """Of plans for today or tomorrow that her rules can no longer play in full."""
    if now.state.ended:
        return []
    said = []
    for plan in now.near_plans:
        orders = plan.orders
        kept, yours = (
            choices.playable(now.pack, now.state, orders),
            f"Your plan for {str(plan).lower()}",
        )
        if isinstance(orders.hazard, ChosenHazard) and not kept.hazard:
            said.append(f"{yours} goes without “{orders.hazard.kind}”, which is not in her rules.")
        if orders.wind and not kept.wind:
            said.append(f"{yours} goes without its wind, since this voyage now has none.")
    return said


def _unspent(voyage: Voyage, plans: list[Plan]) -> list[Plan]:
    """Makes the plans of days since undone due again, and gives all that are unspent."""
    unspent = [plan for plan in plans if not plan.is_spent(voyage.day)]
    if undone := [plan.pk for plan in unspent if plan.applied_on]:
        voyage.plans.filter(pk__in=undone).update(applied_on=None)
    return unspent


def _blow_over(voyage: Voyage, due: list[Plan]) -> ChosenWind | None:
    """The wind that the bridge showed at dawn has its day, though she shelters from it."""
    head = voyage.last_step
    for plan in due:
        orders = choices.with_plan(head.pack, head.state, Day(), plan.orders)
        if not (orders and orders.wind):
            continue
        if isinstance(orders.hazard, ChosenHazard):
            # No hazard arises here, so that part waits as a plan of its own.
            if voyage.plans.count() >= limits.PLANS:
                continue
            voyage.plans.create(
                day=plan.day, command=stored.COMMAND.dump(Day(hazard=orders.hazard))
            )
            plan.command, plan.format = stored.COMMAND.dump(Day(wind=orders.wind)), stored.FORMAT
        plan.applied_on = voyage.day + 1
        plan.save()
        return orders.wind
    return None


def _at_sea(voyage: Voyage, command: Day, dated: list[Plan], unspent: list[Plan]) -> Day:
    """A plan that clashes with the day's orders, or with another plan, waits for the next day."""
    # These go first, because a planned calm or storm changes how far she will get.
    command = _lay_over(voyage, command, dated)
    if placed := [
        (plan.mile, plan) for plan in unspent if plan.day is None and plan.mile is not None
    ]:
        furthest = _reach(voyage, command)
        command = _lay_over(voyage, command, [plan for mile, plan in placed if mile <= furthest])
    return command


def _next_stop(voyage: Voyage, plans: list[Plan]) -> Stop | None:
    """A plan's stop outlasts its day, since the table's dice may leave her short of the mile."""
    route = voyage.last_step.state.route
    for plan in sorted((it for it in plans if it.mile is not None), key=attrgetter("mile")):
        stop = plan.orders.stop
        if stop and route.short_of(stop.mile) > 1e-6 and not _anchored_since(voyage, plan):
            return stop
    return None


def _anchored_since(voyage: Voyage, plan: Plan) -> bool:
    if not plan.is_spent(voyage.day):
        return False
    since = {"step__day_log__voyage": voyage, "step__day_log__day__gte": plan.applied_on}
    return EventRow.objects.filter(kind=Anchored.kind, step__undone=False, **since).exists()


def _lay_over(voyage: Voyage, command: Day, due: list[Plan]) -> Day:
    head = voyage.last_step
    for plan in due:
        if (merged := choices.with_plan(head.pack, head.state, command, plan.orders)) is None:
            continue
        command = merged
        plan.applied_on = voyage.day + 1
        plan.save(update_fields=["applied_on"])
    return command


def _reach(voyage: Voyage, command: Day) -> float:
    """A trial of the day, so that she cannot pass a point and arrive before its plan comes due."""
    head = voyage.last_step
    dice, pause = voyage.dice(voyage.day + 1), cast(Pause, voyage.pause)
    return (
        reach(head.pack, head.state, briefed_day(voyage, command), dice, pause, LandVersion.land)
        + 1e-6
    )
