"""Talk on the quay: a rumour of a hidden place, a lane and another ship, for the GM to pass on."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from cargo import logs, markets
from charts.models import Place
from common import measures
from hazards.engine.dice import SeededDice
from hazards.engine.events import all_of
from hazards.engine.events.port import TalkHeard
from hazards.engine.route import Spot, compass
from others.roster import Roster
from ports.rows import PortRow
from voyages.log.places import Gazetteer
from voyages.log.telling import filled
from voyages.log.words import QUARTERS
from voyages.models import Voyage

T = TypeVar("T")

# The talk is of one among so many, the nearest.
_NEAREST = 4
_TELLERS = (
    "An old pilot",
    "A fishwife",
    "A drunken mate",
    "The harbour master’s boy",
    "A netmaker",
)
_OF_PLACES = {
    "port": "{teller} tells of a harbour that is on no chart of yours: {name}, {where}.",
    "anchorage": "{teller} knows of good holding ground at {name}, {where}.",
    "danger": "{teller} has lost friends to {name}, {where}, and says to give it a wide berth.",
    "sight": "{teller} swears to have seen {name}, {where}.",
}
_OF_A_LANE = "{teller} says that there is steady traffic between {start} and {end}."
_OF_A_SHIP = "{teller} has it that {ship} was lately seen {where}."


@dataclass(frozen=True)
class Talk:
    # The key of what it is about.
    id: str
    # For the GM.
    about: str
    text: str
    place: Place | None = None

    @property
    def row(self) -> PortRow:
        return PortRow(
            id=f"talk-{self.id}",
            route="port-talk",
            name=self.about,
            verb="Tell the players",
            values={"text": self.text},
            hidden={"about": self.id},
        )


def suggested_talk(voyage: Voyage, places: Gazetteer | None = None) -> list[Talk]:
    """The same until the market's prices change, but that each makes way once it is told."""
    quay = _Quay(voyage, places or Gazetteer(voyage.ship.campaign_id))
    return [*quay.of_a_place(), *quay.of_a_lane(), *quay.of_a_ship()]


def heard_here(voyage: Voyage) -> list[TalkHeard]:
    heard = all_of(TalkHeard, (each.event for each in logs.logged([voyage], [TalkHeard])))
    return [each for each in heard if each.place == voyage.last_step.state.route.last_place]


class _Quay:
    def __init__(self, voyage: Voyage, places: Gazetteer) -> None:
        self.voyage, self.places, self.frame = voyage, places, voyage.frame()

    def of_a_place(self) -> Iterator[Talk]:
        hidden = {
            place.key: (self.frame.miles(*place.spot), place)
            for place in self.places.on(self.frame.map)
            if self._is_hidden(place)
        }
        for spot, place in self._one_of(hidden):
            words = self._said(
                _OF_PLACES[place.kind], place.key, name=place.name, where=self._to(spot)
            )
            about = f"Puts a ring round {place.name} on their chart."
            yield Talk(place.key, about, " ".join(place.hearsay.split()) or words, place)

    def of_a_lane(self) -> Iterator[Talk]:
        """A lane would betray a hidden port, so nobody talks of it."""
        hidden = {
            lane.key: (min((self.frame.miles(*it) for it in lane.way), key=self._miles_to), lane)
            for lane in self.places.lanes_on(self.frame.map)
            if lane.way and self.places.knowledge_of_lane(lane) == Place.Knowledge.HIDDEN
            if not (self._is_hidden(lane.start) or self._is_hidden(lane.end))
        }
        for _, lane in self._one_of(hidden):
            words = self._said(_OF_A_LANE, lane.key, start=lane.start.name, end=lane.end.name)
            yield Talk(lane.key, "Marks the lane as rumoured.", words)

    def of_a_ship(self) -> Iterator[Talk]:
        """One that the players have neither met nor heard of."""
        at_sea = [each for each in Roster.of(self.voyage).listed if not each.sightings]
        heard = logs.ids_logged(self.voyage, TalkHeard) if at_sea else set()
        unmet = {it.key: (spot, it) for it in at_sea if it.key not in heard and (spot := it.spot)}
        for spot, other in self._one_of(unmet):
            words = self._said(_OF_A_SHIP, other.key, ship=other.ship.name, where=self._to(spot))
            yield Talk(other.key, "True today. It puts nothing on their chart.", words)

    def _is_hidden(self, place: Place) -> bool:
        return self.places.knowledge(place) == Place.Knowledge.HIDDEN

    @cached_property
    def _dice(self) -> SeededDice:
        return SeededDice(markets.seed_of(self.voyage, markets.where_she_lies(self.voyage)))

    def _one_of(self, things: Mapping[str, tuple[Spot, T]]) -> list[tuple[Spot, T]]:
        """Or none. Each has a die of its own, so that a new one does not reshuffle the rest."""
        near = sorted(things, key=lambda key: (self._miles_to(things[key][0]), key))[:_NEAREST]
        near.sort(key=lambda key: self._dice.throw(0, f"talk.{key}", 1, 2**30))
        return [things[key] for key in near[:1]]

    def _said(self, words: str, key: str, **names: str) -> str:
        (face,) = self._dice.throw(0, f"talk.{key}.teller", 1, len(_TELLERS))
        return filled(words, teller=_TELLERS[face - 1], **names)

    def _miles_to(self, spot: Spot) -> float:
        return math.dist(self.voyage.spot, spot)

    def _to(self, spot: Spot) -> str:
        """As roughly as a sailor would say it."""
        (x, y), (east, north) = self.voyage.spot, spot
        quarter = QUARTERS[compass(math.degrees(math.atan2(east - x, north - y)) % 360)]
        unit = measures.active().unit
        figure = float(f"{max(1, unit.from_miles(self._miles_to(spot))):.1g}")
        return f"some {measures.distance(unit.to_miles(figure))} to the {quarter}"
