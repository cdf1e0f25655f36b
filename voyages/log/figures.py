"""The line beneath a day's story: its weather, its run, and what it changed."""

from collections import Counter
from collections.abc import Iterator

from common.measures import distance, money
from common.words import listed, score, signed
from hazards.engine.events import Event, all_of
from hazards.engine.events.anchor import LayAtAnchor
from hazards.engine.events.cargo import Bought, CargoLost
from hazards.engine.events.chase import OtherShipFared
from hazards.engine.events.company import HandsCrossed, StoresPassed
from hazards.engine.events.crew import BoostEvent, HandsChanged, QualityChanged
from hazards.engine.events.hazards import FightLogged
from hazards.engine.events.hold import Payment, StoresChanged, WagesPaid
from hazards.engine.events.people import NamedAmongLost, StateChanged
from hazards.engine.events.port import Bill, LayInPort
from hazards.engine.events.sailing import EffortMade, HoveTo, Moved, Reefed, Sailed, WindFound
from hazards.engine.events.ship import ArmourChanged, Damaged, Mended, SeaworthinessChanged
from voyages.log.cargo import lot_words
from voyages.log.chase import FATES
from voyages.log.words import capital, count, part

_FATES = {"hurt": "laid up", "in_irons": "in irons", "away": "away", "dead": "dead"}


def line(events: list[Event]) -> str:
    topics = _weather, _run, _ship, _crew, _people, _hold, _cargo, _other
    return capital(" · ".join(each for topic in topics for each in topic(events)))


def _weather(events: list[Event]) -> Iterator[str]:
    yield from (f"at {each.place}" for each in all_of(LayInPort, events)[-1:])
    yield from ("at anchor" for _ in all_of(LayAtAnchor, events))
    for wind in all_of(WindFound, events)[-1:]:
        band = wind.band or "Storm winds"
        yield "Flat calm" if wind.strength == 0 else f"{band} {wind.blows_from}"
    if all_of(Reefed, events):
        yield "reefed"
    for made in all_of(EffortMade, events):
        yield "pressing on" if made.effort == "press" else "going carefully"
    if all_of(HoveTo, events):
        yield "hove to"


def _run(events: list[Event]) -> Iterator[str]:
    for run in all_of(Sailed, events):
        if not run.miles:
            yield "no way made"
            continue
        astray = f" astray to the {run.heading}" if run.astray else ""
        yield f"{distance(run.miles)}{' under oars' * run.rowed}{astray}"
        if run.short_handed:
            yield "short-handed"
    if moved := sum(each.miles for each in all_of(Moved, events)):
        yield f"{distance(abs(moved))} {'gained' if moved > 0 else 'lost'}"


def _ship(events: list[Event]) -> Iterator[str]:
    hp: Counter[str] = Counter()
    for event in events:
        if isinstance(event, Damaged | Mended):
            hp[part(event.name).removeprefix("the ")] += event.after - event.before
    for change in filter(None, dict.fromkeys(hp.values())):
        alike = [name for name in hp if hp[name] == change]
        yield f"{listed(alike)} {signed(change)} HP{' each' * (len(alike) > 1)}"
    for name, kind in (("seaworthiness", SeaworthinessChanged), ("armour", ArmourChanged)):
        yield from (f"{name} now {each.after}" for each in all_of(kind, events)[-1:])


def _crew(events: list[Event]) -> Iterator[str]:
    hands = None
    for event in events:
        if isinstance(event, HandsChanged):
            hands = event.after
        elif isinstance(event, NamedAmongLost):
            hands = event.hands
        elif isinstance(event, HandsCrossed) and hands is not None:
            hands += event.hands if event.received else -event.hands
        elif isinstance(event, OtherShipFared) and hands is not None:
            hands += event.survivors
    if hands is not None:
        yield f"{count(hands, 'hand')} aboard"
    scores = [each.after for each in events if isinstance(each, QualityChanged | BoostEvent)]
    yield from (f"quality now {score(each)}" for each in scores[-1:])


def _people(events: list[Event]) -> Iterator[str]:
    for fate in {each.person: each for each in all_of(StateChanged, events)}.values():
        if fate.state != "fit":
            how = "missing" if fate.missing else _FATES[fate.state]
            yield f"{fate.name} {how}{f' until day {fate.until}' * bool(fate.until)}"


def _cargo(events: list[Event]) -> Iterator[str]:
    """A fight's, since the GM's words may stand in place of the story that tells of it."""
    if all_of(FightLogged, events):
        yield from (f"{lot_words(it)} won" for it in all_of(Bought, events) if not it.price)
        yield from (f"{lot_words(it)} lost" for it in all_of(CargoLost, events))


def _other(events: list[Event]) -> Iterator[str]:
    for fared in all_of(OtherShipFared, events):
        if fared.fate:
            yield f"{fared.ship or 'the stranger'} {FATES[fared.fate]}"


def _hold(events: list[Event]) -> Iterator[str]:
    rations: dict[str, float] = {}
    for each in all_of(StoresChanged, events):
        rations[each.store] = rations.get(each.store, 0) + each.amount
    for passed in all_of(StoresPassed, events):
        gain = passed.amount if passed.received else -passed.amount
        rations[passed.store] = rations.get(passed.store, 0) + gain
    yield from (f"{store} {signed(round(n))}" for store, n in rations.items() if round(n))
    if wages := sum(each.amount for each in all_of(WagesPaid, events)):
        yield f"wages {money(wages)}"
    payments = [each for each in all_of(Payment, events) if not isinstance(each, WagesPaid)]
    if change := round(sum(each.gain for each in payments), 2):
        # Bills alone may be on a voyage that keeps no purse.
        if all(isinstance(each, Bill) for each in payments if each.gain):
            yield f"{money(abs(change))} {'spent' if change < 0 else 'received'}"
        else:
            yield f"purse {'+' if change > 0 else '−'}{money(abs(change))}"
