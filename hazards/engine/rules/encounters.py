"""What she meets at sea. Nothing is met twice while anything else is left."""

from collections import Counter
from collections.abc import Collection, Iterable

from common.refusals import Refusal
from hazards.engine import traffic
from hazards.engine.commands import Day, EncounterNow
from hazards.engine.events.hazards import Encountered
from hazards.engine.events.places import Discovered, PlaceCharted
from hazards.engine.packs.schema import Encounter, Pack
from hazards.engine.pauses import Call, Paused, Ruling
from hazards.engine.route import Spot, compass, onward
from hazards.engine.rules import meetings, seasons
from hazards.engine.rules.runs import longest_run
from hazards.engine.step import LiveStep

CALL_ID = "encounter"
_AFLOAT = ("at_sea", "at_anchor")


def used_up(pack: Pack, met: Iterable[str]) -> tuple[str, ...]:
    """Of all that a voyage has met, those to avoid. Once each has been met, it starts afresh."""
    times = Counter(met)
    names = dict.fromkeys(row.name for row in pack.encounters.rows)
    least = min(times[name] for name in names)
    return tuple(name for name in names if times[name] > least)


def at_dawn(step: LiveStep, day: Day) -> Encounter | None:
    """Gives one that the GM has chosen to play, and that waits for the end of her run."""
    met = step.pack.encounters.named(day.encounter or "") or _rolled(step, day.met)
    if not (met and (chosen := _ask(step, met, day.met))):
        return None
    route = step.state.route
    if route.ahead and route.next_port()[1] <= longest_run(step.pack, step.state):
        # Her run may end in harbour, where there is nothing to meet.
        play(step, chosen, CALL_ID, day.names_taken)
        return None
    return chosen


def draw_now(step: LiveStep, command: EncounterNow) -> None:
    if step.state.status not in _AFLOAT:
        raise Refusal("She can have an encounter only at sea or at anchor.")
    if chosen := _ask(step, _draw(step, "encounter.now", command.met), command.met):
        if chosen.sail and (other := step.state.stopped_for):
            raise Refusal(f"She has stopped for {other.name}. Finish with her first.")
        play(step, chosen, f"encounter.now.{command.number}", command.names_taken)
        meetings.follow_up(step)


def play(step: LiveStep, met: Encounter, key: str, taken: Collection[str]) -> None:
    """Its place is discovered, and its ship is sighted."""
    state = step.state
    bearing, (x, y) = _nearby(step, key)
    if name := met.place:
        id, kind = traffic.drawn_id(step.dice, state.day, f"{key}.place"), met.place_kind
        step.emit(PlaceCharted(id=id, name=name, place_kind=kind, x=x, y=y, text=met.text))
        step.emit(Discovered(id=id, place=name, place_kind=kind, bearing=compass(bearing)))
    if met.sail and state.status in _AFLOAT:
        drawn = traffic.draw(step.pack, step.dice, state.day, key, kind=met.sail, taken=taken)
        meetings.meet(step, drawn.lying((x, y)), "stand_on" if state.stopped_for else None)


def _nearby(step: LiveStep, key: str) -> tuple[int, Spot]:
    """A bearing, and a point on it that is well in sight, with clear water between if any is."""
    here, miles = (step.state.route.x, step.state.route.y), step.pack.places.range / 3
    first = step.dice.throw(step.state.day, f"{key}.bearing", 1, 8)[0]
    bearings = ((first + turn) % 8 * 45 for turn in range(8))
    spots = [(bearing, onward(*here, bearing, miles)) for bearing in bearings]
    return next((it for it in spots if step.coast and step.coast.is_clear(here, it[1])), spots[0])


def _rolled(step: LiveStep, used: Collection[str]) -> Encounter | None:
    table = step.pack.encounters
    if not step.state.options.encounters:
        return None
    if step.roll_die("encounter.occurs", table.die) < table.at_least:
        return None
    if not any(seasons.suits(step, row) for row in table.rows):
        return None
    met = table.by_face[step.roll_die("encounter.kind", len(table.by_face)) - 1]
    if met.name in used or not seasons.suits(step, met):
        return _draw(step, "encounter.again", used)
    return met


def _ask(step: LiveStep, met: Encounter, used: Collection[str]) -> Encounter | None:
    """Gives the one that the GM settled on, if they chose to play it."""
    if ruling := step.inputs.rulings.get(CALL_ID):
        met = _as_ruled(step, met, used, ruling)
    step.emit(Encountered(name=met.name, text=met.text))
    step.take_changes(CALL_ID)
    if step.inputs.stop_for_encounters and CALL_ID not in step.inputs.settled:
        raise Paused(Call(CALL_ID, "encounter", name=met.name, text=met.text))
    return met if ruling and ruling.put_in else None


def _as_ruled(step: LiveStep, met: Encounter, used: Collection[str], ruling: Ruling) -> Encounter:
    rows = step.pack.encounters.rows
    if picked := step.pack.encounters.named(ruling.encounter or ""):
        return picked
    passed_over, names = set(used), {row.name for row in rows if seasons.suits(step, row)}
    # The GM has asked for these rolls, so they do not stop to ask.
    rolling_on, step.rolling_on = step.rolling_on, True
    for number in range(1, ruling.redraws + 1):
        passed_over.add(met.name)
        if passed_over >= names:
            passed_over = {met.name}
        met = _draw(step, f"encounter.redraw.{number}", passed_over)
    step.rolling_on = rolling_on
    return met


def _draw(step: LiveStep, key: str, avoided: Collection[str]) -> Encounter:
    every = step.pack.encounters.by_face
    faces = [row for row in every if seasons.suits(step, row)] or every
    left = [row for row in faces if row.name not in avoided] or faces
    return left[step.roll_die(key, len(left)) - 1]
