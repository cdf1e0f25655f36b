"""One run of a forecast: the rest of the voyage, played under standing orders."""

from collections import Counter
from dataclasses import dataclass, field, replace

from hazards.engine.almanac import Almanac
from hazards.engine.commands import Anchor, AnchorDay, Day, PortDay
from hazards.engine.dice import Thrower
from hazards.engine.events import Event, all_of
from hazards.engine.events.crew import HandsChanged, Mutinied, QualityChanged, Unrest
from hazards.engine.events.hazards import HazardFaced
from hazards.engine.events.hold import StoresChanged, WentWithout
from hazards.engine.events.land import Landfall
from hazards.engine.events.sailing import Sailed, SeamanshipRolled
from hazards.engine.events.ship import Damaged, Swamped
from hazards.engine.forecasts import orders
from hazards.engine.forecasts.shipping import Shipping
from hazards.engine.land.coast import Coast
from hazards.engine.packs.schema import Pack
from hazards.engine.play import play_in_place
from hazards.engine.route import Route
from hazards.engine.rules import effort, shore, skipper, stores, weather
from hazards.engine.standing_jobs import StandingJob
from hazards.engine.state import State

_DAY, _PORT_DAY = Day(), PortDay(shore_leave=False)
_WANTS = {
    "hunger": "Hunger",
    "thirst": "Thirst",
    "half rations": "Half rations",
    "unpaid wages": "Unpaid wages",
    effort.STRAIN: "Pressing on",
}
# Most days hold none of these, and are passed over unread.
_COUNTED = frozenset(
    {Damaged, QualityChanged, HandsChanged, Mutinied, Swamped, WentWithout, StoresChanged, Landfall}
)


@dataclass(slots=True)
class Run:
    state: State
    days: int = 0
    hands_lost: int = 0
    went_short: bool = False
    made_landfall: bool = False
    struck: bool = False
    # Land lies across her course, and only the GM can give her another.
    barred: bool = False
    # The source of the latest harm, which is blamed if the run ends badly.
    blame: str = ""
    damage: list[tuple[str, str, int]] = field(default_factory=list)
    quality_lost: list[tuple[str, int]] = field(default_factory=list)
    # For each port that she made: its leg, and the food and water that the passage called for.
    needs: list[tuple[int, float, float]] = field(default_factory=list)
    # The day on which she came to the end of each leg that lay ahead.
    reached: dict[int, int] = field(default_factory=dict)
    # The day on which she first met each other ship, by its id.
    met: dict[str, int] = field(default_factory=dict)
    # The share of the food loaded for this passage that has not spoiled.
    sound: float = 1


class _KeptWind:
    """A stream never repeats a roll, but the day must find the wind that was seen at dawn."""

    def __init__(self, dice: Thrower) -> None:
        self.dice = dice
        self.kept: dict[tuple[int, str], list[int]] = {}

    def throw(self, day: int, key: str, count: int, sides: int) -> list[int]:
        if key not in weather.ROLL_KEYS:
            return self.dice.throw(day, key, count, sides)
        if (day, key) not in self.kept:
            self.kept[day, key] = self.dice.throw(day, key, count, sides)
        return self.kept[day, key]


def sail_out(
    pack: Pack,
    state: State,
    dice: Thrower,
    most_days: int,
    jobs: tuple[StandingJob, ...] = (),
    coast: Coast | None = None,
    almanac: Almanac | None = None,
    shipping: Shipping | None = None,
) -> Run:
    """Plays on `state` itself until something needs the GM's word, or the days run out."""
    run, first_day, counting = Run(state), state.day, state.options.stores
    food = water = 0.0
    passed = state.route.passed
    ordered = skipper.has_standing_orders(state.options)
    if ordered:
        dice = _KeptWind(dice)
    _arrive_at_last_anchorage(state.route)
    # How a chase ends is for the table, so she sails on as if it had not begun.
    state.leave_other()
    while state.status in ("at_sea", "at_anchor", "in_port") and state.day - first_day < most_days:
        if almanac:
            state.clime = almanac.on(state.day + 1)
        if state.refit_days:
            play_in_place(pack, state, _PORT_DAY, dice)
            continue
        order: Day | Anchor | AnchorDay = _DAY
        if ordered:
            wind, near = (
                weather.at_dawn(pack, state, dice),
                shore.is_in_sight(pack, state, coast, jobs),
            )
            order = skipper.standing_order(pack, state, wind, near)
            if isinstance(order, Anchor):
                play_in_place(pack, state, order, dice)
                continue
        if jobs and isinstance(order, Day):
            order = replace(order, jobs=jobs)
        if shipping and not isinstance(order, Anchor) and (others := shipping.near(pack, state)):
            order = replace(order, others=others)
        if counting:
            ration = stores.daily_ration(state)
            food, water = food + ration / run.sound, water + ration
        events = play_in_place(pack, state, order, dice, coast)
        for other in state.met_today:
            run.met.setdefault(other, state.day)
        while passed < state.route.passed:
            run.reached[passed], passed = state.day, passed + 1
        if not _COUNTED.isdisjoint(map(type, events)):
            _read(run, events)
            if run.barred:
                break
        if counting and state.status in ("in_port", "arrived"):
            run.needs.append((state.route.passed - 1, food, water))
            food, water, run.sound = 0, 0, 1
            if not state.ended and (trade := orders.stores_to_buy(pack, state)):
                play_in_place(pack, state, trade, dice)
    run.days = state.day - first_day
    return run


def _arrive_at_last_anchorage(route: Route) -> None:
    """In play she would lie there for orders, so for a forecast it is the end."""
    if route.has_destination and route.legs[-1].anchorage:
        route.legs = [*route.legs[:-1], replace(route.legs[-1], anchorage=False)]


def _read(run: Run, events: list[Event]) -> None:
    """Events come in order, so each harm is the work of the check or roll before it."""
    source = ""
    for event in events:
        match event:
            case HazardFaced():
                source = event.name
            case SeamanshipRolled():
                source = "Fumble" if event.result == "fumble" else "Wind"
            case Unrest():
                source = "Unrest"
            case Damaged():
                run.blame = event.source
                run.damage.append((event.source, event.component, event.before - event.after))
            case QualityChanged() if event.amount < 0:
                run.quality_lost.append((_WANTS.get(event.reason, source), -event.amount))
            case HandsChanged():
                run.hands_lost -= event.amount
            case Landfall():
                run.made_landfall, run.struck = True, run.struck or event.struck
                run.barred = not any(each.astray for each in all_of(Sailed, events))
            case Swamped():
                run.blame = source
            case Mutinied():
                run.blame = _sorest_grievance(run) or source or "Unrest"
            case WentWithout():
                run.went_short = True
            case StoresChanged(reason="spoiled"):
                # No amount would be enough if all of it spoils, so a hundredth is taken to keep.
                run.sound = max(0.01, run.sound * event.after / event.before)


def _sorest_grievance(run: Run) -> str:
    """What cost the most quality. Unrest only feeds on that, so it takes no blame."""
    lost: Counter[str] = Counter()
    for source, amount in run.quality_lost:
        if source != "Unrest":
            lost[source] += amount
    return lost.most_common(1)[0][0] if lost else ""
