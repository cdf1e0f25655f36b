"""What the players know of a campaign's places, and what its logs call them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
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
from hazards.engine.places import stand_in_name
from hazards.engine.route import Spot
from hazards.engine.state import State
from voyages import models

# The fields of events that name a place.
_NAMING = {"place", "origin", "gave_up"}


@dataclass(frozen=True, slots=True)
class Charted:
    """What players get of a place. A rumour has no kind or note, and its spot is only a centre."""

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

    def name(self, name: str) -> str:
        return self.told.get(name_key(name), name) if self.told else name

    def withholds(self, name: str) -> bool:
        return name_key(name) in self.withheld

    def events(self, events: list[Event]) -> list[Event]:
        if not self.told:
            return events
        return [
            replace(event, **{it: self.name(getattr(event, it) or "") for it in _named_in(event)})
            for event in events
            if not (isinstance(event, Discovered) and self.withholds(event.place))
        ]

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
        lanes = Lane.objects.filter(start__campaign=self._campaign_id)
        return list(lanes.select_related("start", "end"))

    def lanes_on(self, map: Map) -> list[Lane]:
        return [lane for lane in self._lanes if lane.start.map_id == map.pk]

    @cached_property
    def _discovered(self) -> set[str]:
        """A discovery is only ever an event, so Undo takes it back with nothing else to do."""
        events = _standing(self._campaign_id).filter(kind=Discovered.kind)
        return set(events.values_list(KT("figures__id"), flat=True))

    def is_discovered(self, place: Place) -> bool:
        return place.key in self._discovered

    def is_known(self, place: Place) -> bool:
        return place.knowledge == Place.Knowledge.KNOWN or self.is_discovered(place)

    def knowledge(self, place: Place) -> str:
        return Place.Knowledge.KNOWN if self.is_known(place) else place.knowledge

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
            elif place.knowledge == Place.Knowledge.RUMOURED:
                x, y, radius = place.ring
                seen.append(Charted(place.name, (x, y), radius=radius))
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
        return PlaceNames(
            {k: stand_in_name(it.kind) if it in unknown else it.name for k, it in by_name.items()},
            frozenset(key for key, place in by_name.items() if place in unknown),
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
