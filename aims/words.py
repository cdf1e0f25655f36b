"""Aims, counters and plans in the GM's words."""

from aims.models import Aim, CampaignPlan, Counter
from aims.queries import Board
from common.measures import in_units, money, worded
from common.words import counted, listed
from hazards.engine.cargo import in_tons
from hazards.engine.commands import ChosenHazard, Day
from hazards.engine.packs.schema import Pack
from voyages.log.words import POINTS, QUARTERS, capital, count
from voyages.models import Plan, Voyage

SHIP_ORDERS = {
    "hunt": "hunts",
    "sail": "sails",
    "patrol": "patrols",
    "lie": "lies still",
    "away": "leaves the chart",
}
_ONLY_A_NOTE = "your note comes up"


def time_left(days: int | None) -> str:
    if days is None:
        return ""
    if days < 0:
        return f"{counted(-days, 'day')} late"
    return f"{counted(days, 'day')} left" if days else "No days left"


def day_named(voyage: Voyage, clock_day: int) -> str:
    day = clock_day - voyage.start_day
    if date := voyage.date(day):
        return date
    return f"day {day:,}" if day >= 0 else "a day before this voyage"


def terms(aim: Aim) -> str:
    load = [aim.person, f"{in_tons(aim.tons)} of {aim.goods}" if aim.goods else ""]
    brought, place = listed(list(filter(None, load))), aim.destination
    parts = [f"catch {aim.quarry_name}"] if aim.quarry_name else []
    if brought:
        parts.append(f"bring {brought} {f'to {place}' if place else 'aboard'}")
    elif place:
        parts.append(f"reach {place}")
    reward = f"for {money(aim.reward)}" if aim.reward else ""
    return capital(", ".join(filter(None, [" and ".join(parts), reward])))


def rising(counter: Counter) -> str:
    ways = ["with each prize"] * counter.with_prizes
    if counter.every:
        days = "day" if counter.every == 1 else counted(counter.every, "day")
        ways.insert(0, f"every {days}")
    return f"Rises {listed(ways)}" if ways else ""


def voyage_plan(plan: Plan, pack: Pack) -> str:
    when = f"On day {plan.day}" if plan.day else _at_mile(plan.mile or 0)
    return f"{when}, {listed(_day_orders(plan.orders, pack)) or _ONLY_A_NOTE}"


def plan(plan: CampaignPlan, board: Board, voyage: Voyage) -> str:
    aims = {aim.pk: aim for aim in board.aims}
    counters = {counter.pk: counter for counter in board.counters}
    if plan.day is not None:
        when = f"On {day_named(voyage, plan.day)}"
    elif plan.mile is not None:
        when = _at_mile(plan.mile)
    elif plan.counter_id:
        way = "falls to" if plan.falling else "reaches"
        when = f"When “{counters[plan.counter_id]}” {way} {plan.value}"
    elif plan.aim_id:
        when = f"When “{aims[plan.aim_id]}” {'is done' if plan.outcome == 'done' else 'fails'}"
    else:
        when = f"When she reaches {plan.place or plan.place_name}"
    effects = _day_orders(plan.orders, voyage.last_step.pack)
    if plan.moves_id:
        way = "rises" if plan.by > 0 else "falls"
        effects.append(f"“{counters[plan.moves_id]}” {way} by {abs(plan.by)}")
    if plan.opens_id:
        effects.append(f"“{aims[plan.opens_id]}” opens")
    if plan.ship_key:
        goal = f" to {plan.ship_goal}" if plan.ship_goal else ""
        effects.append(f"{plan.ship_name} {SHIP_ORDERS[plan.ship_orders]}{goal}")
    return f"{when}, {listed(effects) or _ONLY_A_NOTE}"


def _at_mile(mile: float) -> str:
    return f"At {worded('{unit}')} {in_units(mile)}"


def _day_orders(orders: Day, pack: Pack) -> list[str]:
    parts = []
    if isinstance(chosen := orders.hazard, ChosenHazard):
        hazard = pack.hazards.get(chosen.kind) if pack.hazard_rules else None
        name = hazard.name.lower() if hazard else f"{chosen.kind} (not in these rules)"
        dc = f" at DC {chosen.dc}" if chosen.dc else ""
        days = f" for {count(chosen.days, 'day')}" if chosen.days else ""
        parts.append(f"the hazard is {name}{dc}{days}")
    elif chosen:
        parts.append("no hazard arises")
    if wind := orders.wind:
        blows = f"from the {QUARTERS[wind.blows_from]}" if wind.blows_from else POINTS[wind.point]
        band = pack.wind.band(wind.strength).name.lower()
        parts.append(f"the wind is {band} ({wind.strength}) {blows}")
    if orders.encounter:
        parts.append(f"she meets “{orders.encounter}”")
    if stop := orders.stop:
        parts.append(f"she anchors at {stop.place}" if stop.place else "she anchors")
    return parts
