"""The demo's sea, and the passage across it."""

from dataclasses import dataclass, replace

from campaigns.models import Campaign
from charts.frames import Frame
from charts.models import Map, Place
from hazards.engine.packs import built_in
from hazards.engine.route import Leg
from seas.made.making import Recipe, make_sea
from seas.sea import Sea
from seas.services import store_sea
from voyages.pilot import Pilot

RECIPE = Recipe("archipelago", seed="marigold", miles=2000)


@dataclass(frozen=True)
class Passage:
    start: Frame
    origin: Place
    destination: Place

    @property
    def map(self) -> Map:
        return self.start.map

    def leg(self) -> Leg:
        pilot, end = Pilot.on(self.start, built_in("standard")), self.destination
        assert pilot
        spot = self.start.miles(*end.spot)
        return Leg(end.name, *spot, port=True, bends=pilot.way((0, 0), spot).bends)


def made_sea() -> Sea:
    return replace(make_sea(RECIPE), shown=Map.Shown.WHOLE)


def chart(campaign: Campaign, sea: Sea) -> Passage:
    map = store_sea(campaign=campaign, sea=sea)
    origin, destination = (map.places.get(name=sea.ports[it].name) for it in (8, 4))
    return Passage(Frame.at(map, origin.spot), origin, destination)
