"""What the players know of a campaign's places, and what its logs call them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.fields.json import KT

from charts.frames import Frame
from charts.models import Lane, Map, Place
from common.names import name_key
from hazards.engine.events import Event, kinds_where
from hazards.engine.events.base import PublicEvent
from hazards.engine.events.places import Discovered
from hazards.engine.events.port import TalkHeard
from hazards.engine.events.table import Decided
from hazards.engine.places import stand_in_name
from hazards.engine.route import Spot
from hazards.engine.state import State
from voyages import models

# The fields of events that name a place.
_NAMING = {"place", "origin", "gave_up"}


@dataclass(frozen=True, slots=True)
class Charted:
    """What players get of a place. A rumour has no kind, and its spot is only a centre."""

    name: str
    spot: Spot
    kind: str = ""
    note: str = ""
    radius: float = 0


@dataclass(frozen=True)
class PlaceNames:
    """A log keeps the names of its day. A reader gets those of today, or else a stand-in."""

    # By the `name_key` of what a log has.
    told: dict[str, str]
    withheld: frozenset[str] = frozenset()
    # Those of the withheld that are not even rumoured.
    unheard_of: frozenset[str] = frozenset()
    # Today's names of the others.
    rumoured: dict[str, str] = field(default_factory=dict)

    def name(self, name: str) -> str:
        return self.told.get(name_key(name), name) if self.told else name

    def withholds(self, name: str) -> bool:
        return name_key(name) in self.withheld

    def events(self, events: list[Event]) -> list[Event]:
        if not self.told:
            return events
        return [
            self._renamed(event)
            for event in events
            if not (isinstance(event, Discovered) and self.withholds(event.place))
            and not (isinstance(event, TalkHeard) and name_key(event.subject) in self.unheard_of)
        ]

    def _renamed(self, event: Event) -> Event:
        if isinstance(event, Decided) and (heard := self.rumoured.get(name_key(event.place))):
            # To choose a place by name does not tell where it lies.
            return replace(event, place=heard)
        names = {it: self.name(getattr(event, it) or "") for it in _named_in(event)}
        return replace(event, **names)

    def state(self, state: State) -> State:
        if not self.told:
            return state
        route, anchorage = state.route, state.anchorage
        legs = [replace(leg, to=self.name(leg.to)) for leg in route.legs]
        if anchorage and anchorage.place:
            anchorage = replace(anchorage, place=self.name(anchorage.place))
        route = replace(route, origin=self.name(route.origin), legs=legs)
        return replace(state, route=route, anchorage=anchorage)


class Gazetteer:
    """A campaign's places, read once."""

    def __init__(self, campaign_id: int) -> None:
        self._campaign_id = campaign_id
        self._names: dict[tuple[bool, int | None], PlaceNames] = {}

    @cached_property
    def places(self) -> list[Place]:
        places = Place.objects.filter(campaign=self._campaign_id)
        # This spares a campaign that has no lanes the query for them.
        marked = places.annotate(starts_a_lane=Exists(Lane.objects.filter(start=OuterRef("pk"))))
        return sorted(marked, key=lambda place: place.name.casefold())

    @cached_property
    def _lanes(self) -> list[Lane]:
        if not any(getattr(place, "starts_a_lane", True) for place in self.places):
            return []
        places = {place.pk: place for place in self.places}
        # One may have been laid to a new place since the places were read.
        lanes = Lane.objects.filter(start__campaign=self._campaign_id)
        found = [lane for lane in lanes if {lane.start_id, lane.end_id} <= places.keys()]
        for lane in found:
            lane.start, lane.end = places[lane.start_id], places[lane.end_id]
        return found

    def lanes_on(self, map: Map) -> list[Lane]:
        return [lane for lane in self._lanes if lane.start.map_id == map.pk]

    @cached_property
    def _logged(self) -> dict[tuple[str, str], str | None]:
        """The words of each discovery and rumour, by its kind and key.

        They are only ever events, so Undo takes them back with nothing else to do.
        """
        found, heard = (
            _standing(self._campaign_id)
            .filter(kind=each.kind)
            .values_list("step", "kind", KT("figures__id"), KT("figures__text"))
            for each in (Discovered, TalkHeard)
        )
        # One kind at a time, since each has an index of its own.
        rows = sorted(found.union(heard, all=True), key=lambda row: row[0])
        return {(kind, key): words for _, kind, key, words in rows}

    def is_discovered(self, place: Place) -> bool:
        return (Discovered.kind, place.key) in self._logged

    def talk_of(self, subject: Place | Lane) -> str:
        """The latest that the players have heard on a quay, or ""."""
        return self._logged.get((TalkHeard.kind, subject.key)) or ""

    def is_known(self, place: Place) -> bool:
        return place.knowledge == Place.Knowledge.KNOWN or self.is_discovered(place)

    def knowledge(self, place: Place) -> str:
        if self.is_known(place):
            return Place.Knowledge.KNOWN
        return Place.Knowledge.RUMOURED if place.ring and self.talk_of(place) else place.knowledge

    def knowledge_of_lane(self, lane: Lane) -> str:
        is_talked_of = lane.knowledge == Place.Knowledge.HIDDEN and self.talk_of(lane)
        return Place.Knowledge.RUMOURED if is_talked_of else lane.knowledge

    def hearsay(self, place: Place) -> str:
        """What players read of a rumoured place."""
        return self.talk_of(place) or place.hearsay

    def on(self, map: Map | None) -> list[Place]:
        return [place for place in self.places if place.map_id == (map and map.pk)]

    def at(self, frame: Frame, miles: Spot) -> Place | None:
        """The nearest within a mile of that point."""
        gaps = {it: math.dist(frame.miles(*it.spot), miles) for it in self.on(frame.map)}
        return min((it for it in gaps if gaps[it] < 1), key=gaps.__getitem__, default=None)

    def charted(self, map: Map) -> list[Charted]:
        seen = []
        for place in self.on(map):
            if self.is_known(place):
                seen.append(Charted(place.name, place.spot, place.kind, place.note))
            elif self.knowledge(place) == Place.Knowledge.RUMOURED:
                x, y, radius = place.ring
                seen.append(Charted(place.name, (x, y), note=self.hearsay(place), radius=radius))
        return seen

    def names(self, *, for_gm: bool, map_id: int | None = None) -> PlaceNames:
        """Where namesakes differ, the one on that map decides, or else one that is unknown."""
        if (for_gm, map_id) not in self._names:
            self._names[for_gm, map_id] = self._find_names(for_gm, map_id)
        return self._names[for_gm, map_id]

    def _find_names(self, for_gm: bool, map_id: int | None) -> PlaceNames:
        unknown = set() if for_gm else {it for it in self.places if not self.is_known(it)}
        in_doubt = {
            name_key(name)
            for place in self.places
            if place.former_names or place in unknown
            for name in place.names
        }
        by_name = {
            key: place
            for place in sorted(self.places, key=lambda it: (it.map_id == map_id, it in unknown))
            for key in (map(name_key, place.names) if in_doubt else ())
            if key in in_doubt
        }
        withheld = {key: place for key, place in by_name.items() if place in unknown}
        rumoured = {
            key: place.name
            for key, place in withheld.items()
            if self.knowledge(place) != Place.Knowledge.HIDDEN
        }
        return PlaceNames(
            {k: stand_in_name(it.kind) if it in unknown else it.name for k, it in by_name.items()},
            frozenset(withheld),
            frozenset(withheld.keys() - rumoured.keys()),
            rumoured,
        )


def any_logged(campaign_id: int, names: Iterable[str]) -> bool:
    """Whether players would notice if their logs told one of these names otherwise."""
    if not (wanted := set(map(name_key, names))):
        return False
    public = kinds_where(lambda kind: issubclass(kind, PublicEvent))
    events = _standing(campaign_id).filter(kind__in=[it.kind for it in public if _named_in(it)])
    named = events.values_list(*(KT(f"figures__{name}") for name in _NAMING)).distinct()
    voyages = models.Voyage.objects.filter(ship__campaign=campaign_id)
    routes = voyages.values_list("head__after__route", flat=True)
    logged = [name for row in named for name in row if name]
    logged += [leg["to"] for route in routes if route for leg in route["legs"]]
    return not wanted.isdisjoint(map(name_key, logged))


def _standing(campaign_id: int) -> QuerySet[Any]:
    return models.EventRow.objects.filter(
        step__voyage__ship__campaign=campaign_id, step__undone=False
    )


def _named_in(event: Event | type[Event]) -> set[str]:
    return _NAMING & event.visibility.keys()
