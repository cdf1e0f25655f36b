"""A day's events as a story: in the order that they happened, each cause with its consequences."""

from collections.abc import Iterator
from dataclasses import replace

from common.words import listed
from hazards.engine.events import Event, Secrecy, all_of, cargo, crew, hold, people, ship, stakes
from hazards.engine.events.anchor import Anchored, LayAtAnchor, WeighedAnchor
from hazards.engine.events.company import PrizeTaken
from hazards.engine.events.hazards import HazardArose, HazardFaced, IncidentLogged
from hazards.engine.events.land import Landfall
from hazards.engine.events.orders import Departed, Rerouted
from hazards.engine.events.port import LayInPort
from hazards.engine.events.sailing import (
    EffortMade,
    LegEnded,
    Moved,
    PassedWaypoint,
    Reefed,
    Sailed,
    WindFound,
)
from hazards.engine.records import Roll
from voyages.log import company, damage, dealings, engagements, happenings
from voyages.log.aloud import aloud
from voyages.log.importance import importance
from voyages.log.telling import Telling
from voyages.log.words import is_unnamed, spoken

# A cause, and then its consequences.
Scene = list[Event]

_CONSEQUENCES = (
    damage.Harm
    | ship.FigureChanged
    | ship.Swamped
    | ship.Wrecked
    | crew.MoodChanged
    | crew.Boosted
    | hold.StoresChanged
    | hold.PurseChanged
    | people.RingleaderSettled
    | cargo.CargoLost
    | cargo.SharePaid
    | stakes.Delivered
    | stakes.Rewarded
    | Moved
)
# A purse that is filled and then paid out was still the heavier for what filled it.
_PAYING_OUT = cargo.SharedOut | hold.WagesPaid
_AT_A_WAYPOINT = Anchored | Departed | LegEnded | Rerouted | WeighedAnchor
_TOLD_ELSEWHERE = damage.Harm | HazardArose | HazardFaced | crew.MoodChanged


def story(
    events: list[Event], telling: Telling | None = None, rolls: list[Roll] | None = None
) -> list[str]:
    telling = telling or Telling(events=events)
    tidied = dealings.gathered(_one_purse(engagements.gathered(_one_departure(events))))
    # The evening is played with the day, before the GM logs anything more, but it came last.
    scenes = sorted(
        _scenes([*map(_spoken, _one_run(_one_want(company.gathered(tidied))))]),
        key=lambda it: isinstance(it[0], crew.EveningCheck),
    )
    told: list[str] = []
    routine: list[list[str]] = []
    for scene in scenes:
        words = list(filter(None, _tell(scene, telling, rolls or [])))
        if _is_news(scene, events):
            told += words
        elif words:
            routine.append(words)
    # A touch of routine every other day or so is enough, and none if there is more to tell.
    told = told or telling.pick([*routine, []])
    return [*told, *_mood(events, telling)]


def _is_news(scene: Scene, day: list[Event]) -> bool:
    cause = scene[0]
    # That she strayed is how she came to the shore, and a share-out is of what filled the purse.
    return (
        any(map(importance, scene))
        or isinstance(cause, LayInPort | LayAtAnchor)
        or (isinstance(cause, Sailed) and bool(all_of(Landfall, day)))
        or (isinstance(cause, hold.Payment) and bool(all_of(cargo.SharedOut, day)))
    )


def _one_departure(events: list[Event]) -> list[Event]:
    """A route that is plotted before she sails is the one that she sets out on."""
    if all_of(PrizeTaken, events[1:2]) and isinstance(events[0], Departed):
        # A prize's log opens with her taking.
        return events[1:]
    routes = [event for event in events if isinstance(event, Rerouted)]
    if not routes or not isinstance(events[0], Departed):
        return events
    departure = replace(events[0], place=routes[-1].place, miles=routes[-1].miles)
    return [departure, *(event for event in events[1:] if not isinstance(event, Rerouted))]


def _one_purse(events: list[Event]) -> list[Event]:
    """It is called heavier or lighter once, and only if the whole day left it so."""
    if not (changes := all_of(hold.PurseChanged, events)):
        return events
    net = sum(it.gain for it in all_of(hold.Payment, events) if not isinstance(it, _PAYING_OUT))
    told = next((each for each in changes if each.amount * net > 0), None)
    return [it for it in events if it is told or not isinstance(it, hold.PurseChanged)]


def _one_want(events: list[Event]) -> list[Event]:
    """Food and water that fail together, or are taken on together, are told together."""
    told: list[Event] = []
    wants: dict[Event, int] = {}
    for event in events:
        if isinstance(event, hold.RanOut | hold.WentWithout):
            both = "food and water" if isinstance(event, hold.RanOut) else "food or water"
            together = replace(event, store=both)
            if (at := wants.setdefault(together, len(told))) < len(told):
                told[at] = together
                continue
        if told and _is_gain(event, "water") and _is_gain(told[-1], "food"):
            told[-1] = replace(told[-1], store="food and water")
        else:
            told.append(event)
    return told


def _one_run(events: list[Event]) -> list[Event]:
    """Waypoints are told together, where she passed the last of them."""
    if not (passed := all_of(PassedWaypoint, events)):
        return events
    named = [each.place for each in passed if not is_unnamed(each.place)]
    together = replace(passed[-1], place=listed(named))
    last = [together if event is passed[-1] else event for event in events]
    return [it for it in last if it is together or not isinstance(it, PassedWaypoint)]


def _spoken(event: Event) -> Event:
    if isinstance(event, _AT_A_WAYPOINT) and event.place:
        return replace(event, place=spoken(event.place))
    return event


def _is_gain(event: Event, store: str) -> bool:
    return isinstance(event, hold.StoresChanged) and event.store == store and event.amount > 0


def _scenes(events: list[Event]) -> list[Scene]:
    """A check goes back to its hazard's scene, whatever has come between."""
    scenes: list[Scene] = []
    hazards: dict[str, Scene] = {}
    scene: Scene = []
    for event in events:
        if isinstance(event, WindFound | Reefed | EffortMade | people.Suspects):
            continue
        if isinstance(event, HazardFaced) and event.hazard in hazards:
            scene = hazards[event.hazard]
        elif not (scene and isinstance(event, _CONSEQUENCES)):
            scenes.append(scene := [])
        if isinstance(event, HazardArose | HazardFaced):
            hazards[event.hazard] = scene
        scene.append(event)
    return scenes


def _tell(scene: Scene, telling: Telling, rolls: list[Roll]) -> Iterator[str]:
    cause, *consequences = scene
    if isinstance(cause, HazardArose):
        yield happenings.happening(cause, telling)
    elif not isinstance(cause, _TOLD_ELSEWHERE):
        yield aloud(cause, telling)
    harm, ending = list(damage.harm(scene, telling)), []
    if checks := all_of(HazardFaced, scene):
        yield from happenings.struggle(checks)
        last = checks[-1]
        ending = [happenings.result(last, telling), happenings.who_stood_out(last, rolls, telling)]
    # The harm of several rounds was done before the last of them ended it.
    yield from harm + ending if len(checks) > 1 else ending + harm
    if mended := [each.name for each in all_of(ship.Mended, scene)]:
        if isinstance(cause, LayInPort):
            yield telling.phrase("yard", parts=damage.names(mended))
        elif isinstance(cause, IncidentLogged):
            yield f"Repairs were made to {damage.names(mended)}."
    for event in consequences:
        if not isinstance(event, _TOLD_ELSEWHERE):
            yield aloud(event, telling)


def _mood(events: list[Event], telling: Telling) -> list[str]:
    """Where the day left the crew, if that is news. A mutiny speaks for itself."""
    if all_of(crew.Mutinied, events):
        return []
    moods: list[Event | None] = [*all_of(crew.MoodChanged, events)]
    if changes := all_of(crew.QualityChanged, events):
        net = replace(changes[-1], before=changes[0].before)
        moods = [net.for_players(Secrecy(telling.pack, hides_quality=True))]
    return [
        telling.phrase("mood", mood=it.mood)
        for it in moods[-1:]
        if isinstance(it, crew.MoodChanged)
    ]
