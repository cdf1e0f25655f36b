"""What a chapter cost a ship, what it brought her, and how it left her."""

from collections import Counter
from collections.abc import Iterable, Iterator

from common.measures import distance, money
from common.words import listed
from hazards.engine.cargo import in_tons
from hazards.engine.events import Event, all_of
from hazards.engine.events.cargo import Bought, CargoLost, LotEvent, SharedOut, Sold
from hazards.engine.events.company import PrizeTaken
from hazards.engine.events.crew import Appointed, HandsChanged
from hazards.engine.events.hold import PurseChanged
from hazards.engine.events.people import NamedAmongLost, PersonEvent, StateChanged
from hazards.engine.events.places import Discovered
from hazards.engine.events.port import PrizeSold, RefitOrdered
from hazards.engine.events.stakes import Rewarded
from hazards.engine.route import OPEN_SEA
from hazards.engine.rules.stores import Provisions
from recaps.logbooks import Excerpt
from voyages.log.types import Condition
from voyages.log.words import QUARTERS, STATUSES, capital, count, part, spoken

MOST_NAMED = 4
CHARTED = "put on the chart"

_FATES = {
    "dead": "dead",
    "missing": "missing",
    "away": "gone from the ship",
    "in_irons": "in irons",
    "hurt": "hurt",
}


def few(names: Iterable[str]) -> str:
    named = list(dict.fromkeys(names))
    if len(named) > MOST_NAMED + 1:
        named[MOST_NAMED:] = [count(len(named) - MOST_NAMED, "other")]
    return listed(named)


def losses(events: list[Event]) -> Iterator[str]:
    people = all_of(PersonEvent, events)
    last = {each.person: each for each in people}
    for state, fate in _FATES.items():
        if names := [each.name for each in last.values() if _state(each) == state]:
            yield f"{few(names)} {'is' if len(names) == 1 else 'are'} {fate}"
    hurt = {each.person for each in people if each.state == "hurt"}
    if names := [
        each.name for each in last.values() if each.state == "fit" and each.person in hurt
    ]:
        yield f"{few(names)} {'was hurt, but is' if len(names) == 1 else 'were hurt, but are'} fit"
    if names := [each.former for each in all_of(Appointed, events) if each.former_left]:
        yield f"{few(names)} left the ship’s company"
    yield from _hands_lost(all_of(HandsChanged, events), all_of(NamedAmongLost, events))
    if lots := all_of(CargoLost, events):
        yield f"{_goods(lots)} lost"


def spending(events: list[Event]) -> Iterator[str]:
    if coin := -sum(each.amount for each in all_of(PurseChanged, events) if each.amount < 0):
        yield f"{money(coin)} out of the purse"
    if coin := sum(each.price for each in all_of(RefitOrdered, events)):
        yield f"{money(coin)} on a refit"


def _state(event: PersonEvent) -> str:
    unaccounted = (
        event.missing if isinstance(event, StateChanged) else isinstance(event, NamedAmongLost)
    )
    return "missing" if unaccounted and event.state == "away" else event.state


def _hands_lost(changes: list[HandsChanged], named: list[NamedAmongLost]) -> Iterator[str]:
    by_cause: Counter[str] = Counter()
    for each in changes:
        by_cause[each.reason] += max(0, each.before - each.after)
    causes = [f"{lost:,} to {cause}" for cause, lost in by_cause.items() if cause and lost]
    if total := by_cause.total():
        among = f", {few(each.name for each in named)} among them" if named else ""
        yield f"{count(total, 'hand')} lost{f' ({listed(causes)})' if causes else ''}{among}"


def gains(ship: str, events: list[Event]) -> Iterator[str]:
    if prizes := [each.prize for each in all_of(PrizeTaken, events) if each.prize != ship]:
        yield f"{few(prizes)} taken as prize"
    if places := all_of(Discovered, events):
        yield f"{few(each.place for each in places)} {CHARTED}"
    if lots := all_of(Bought, events):
        yield f"{_goods(lots)} taken aboard"
    if sales := [each for each in all_of(Sold, events) if each.price]:
        yield f"{money(sum(each.price for each in sales))} for {_goods(sales)}"
    if sold := all_of(PrizeSold, events):
        yield f"{money(sum(each.price for each in sold))} for {few(each.name for each in sold)}"
    if rewards := all_of(Rewarded, events):
        titles = few(f"“{each.title}”" for each in rewards)
        yield f"{money(sum(each.amount for each in rewards))} for {titles}"
    if coin := sum(each.amount for each in all_of(PurseChanged, events) if each.amount > 0):
        yield f"{money(coin)} into the purse"
    if shared := sum(each.amount for each in all_of(SharedOut, events)):
        yield f"{money(shared)} shared out"
    if hands := sum(max(0, each.after - each.before) for each in all_of(HandsChanged, events)):
        yield f"{count(hands, 'hand')} signed on"


def _goods(lots: Iterable[LotEvent]) -> str:
    tons: dict[str, float] = {}
    for lot in lots:
        tons[lot.goods] = tons.get(lot.goods, 0) + lot.tons
    return few(f"{in_tons(amount)} of {goods}" for goods, amount in tons.items())


def where_she_lies(book: Excerpt) -> str:
    now = book.condition
    route = now.route
    if now.status == "sold":
        return f"Sold at {route.last_place}."
    if now.status == "arrived":
        return f"In harbour at {spoken(route.destination)}."
    ahead = f"{distance(route.remaining)} from {spoken(route.destination)}"
    if not route.has_destination:
        since = "sailed" if route.origin == OPEN_SEA else f"out of {route.origin}"
        ahead = f"{distance(route.sailed)} {since}"
        ahead += "" if now.ended else f", heading {QUARTERS[route.towards]}"
    lying = {
        "in_port": f"In port at {route.last_place}",
        "mutiny": "In open mutiny",
        "seized": "In the hands of mutineers",
        "called_off": "Her voyage called off",
    }
    lost = now.ended and now.status in ("wrecked", "swamped")
    return f"{'Lost' if lost else lying.get(now.status, STATUSES[now.status])}, {ahead}."


def how_she_stands(now: Condition) -> Iterator[str]:
    """Sentences. A ship that is lost has none."""
    if now.ended and now.status in ("wrecked", "swamped"):
        return
    hull, others = now.ship.hull, [each for each in now.ship.components if each != now.ship.hull]
    worn = now.options.sailing == "wind" and now.ship.seaworthiness < now.ship.max_seaworthiness
    state = ["hull sound" if hull.hp == hull.max_hp else f"hull {hull.hp:,} of {hull.max_hp:,}"]
    if worn:
        state.append(f"seaworthiness {now.ship.seaworthiness} of {now.ship.max_seaworthiness}")
    if broken := [part(each.name) for each in others if not each.hp]:
        state.append(f"{few(broken)} out of action")
    yield capital(f"{', '.join(state)}.")
    yield capital(f"{count(now.hands, 'hand')}, {now.mood}." if now.hands else "No hands are left.")
    if (stores := now.provisions) and not now.ended:
        yield from _stores(stores)
    if now.purse:
        yield f"{money(now.purse)} in the purse."
    if now.wages_owed:
        yield f"{money(now.wages_owed)} owed in wages."
    if now.hazards and not now.ended:
        yield f"Not over yet: {few(name.lower() for name, _ in now.hazards)}."


def _stores(stores: Provisions) -> Iterator[str]:
    days = {"food": stores.food_days, "water": stores.water_days}
    left = (f"{it} for {count(n, 'day')}" if n else f"no {it}" for it, n in days.items())
    yield capital(f"{listed(left)}.")
    if short := [store for store in stores.short if days[store]]:
        yield f"The {listed(short)} will not last to {stores.place}."


def tally(headlines: Iterable[str]) -> str:
    """Such as "storm (3), fog (2) and fire"."""
    counts = Counter(headlines).most_common()
    return few(f"{name} ({times})" if times > 1 else name for name, times in counts)
