"""Work on offer where she lies. Looking at it writes nothing."""

import hashlib
import math
from dataclasses import dataclass

from django.core.cache import cache

from cargo import logs, markets
from charts.frames import Frame
from charts.models import Place
from common.names import name_key
from common.refusals import Refusal
from hazards.engine.cargo import in_tons
from hazards.engine.events.port import WorkTaken
from hazards.engine.packs.schema import Pack
from hazards.engine.route import Spot
from hazards.engine.rules import work
from ports.rows import PortRow, figures
from ships.names import officer_names
from ships.queries import room
from voyages.land import land_ref
from voyages.log.places import Gazetteer
from voyages.models import Voyage
from voyages.pilot import Pilot

# Miles. A place so near is the port that she lies in.
_HERE = 1


@dataclass(frozen=True, kw_only=True)
class OfferedWork:
    id: str
    client: str
    place: Place
    miles: float
    days: int
    pay: float
    # With none, the client is a passenger.
    goods: str
    tons: float
    is_taken: bool

    @property
    def title(self) -> str:
        load = f"{in_tons(self.tons)} of {self.goods}" if self.goods else self.client
        return f"Carry {load} to {self.place.name}"

    def row(self, free_tons: float) -> PortRow:
        over = self.tons - free_tons
        terms = figures(tons=self.tons, days=self.days, pay=self.pay)
        return PortRow(
            id=f"work-{self.id}",
            route="port-work",
            name=self.title,
            verb="Take it",
            values={"client": self.client, "goods": self.goods, **terms},
            hidden={"offer_id": self.id},
            note=f"It would overload her by {in_tons(over)}." if over > 0 else "",
        )


def suggested_work(voyage: Voyage, places: Gazetteer | None = None) -> list[OfferedWork]:
    """It lasts as long as the market's prices, and what one ship takes no other can."""
    pack, state, frame = voyage.last_step.pack, voyage.last_step.state, voyage.frame()
    if not (state.options.keeps_purse and pack.work.offers):
        return []
    places, here = places or Gazetteer(voyage.ship.campaign_id), markets.where_she_lies(voyage)
    east, north = voyage.spot
    ports, harbours = {}, []
    for place in places.on(frame.map):
        x, y = frame.miles(*place.spot)
        is_here = math.dist((x, y), voyage.spot) <= _HERE or name_key(place.name) == name_key(here)
        if place.kind == Place.Kind.PORT and not is_here and places.is_known(place):
            # By name, since an import gives a plain port a new key.
            ports[place.name] = place
            harbours.append(work.Harbour(place.name, (x - east, y - north)))
    if not harbours:
        return []

    def way_to(harbour: work.Harbour) -> float | None:
        return _miles_by_water(pack, frame, voyage.spot, frame.miles(*ports[harbour.name].spot))

    seed = markets.seed_of(voyage, here)
    taken = logs.ids_logged(voyage, WorkTaken)
    clients = officer_names(seed, pack.work.offers)
    return [
        OfferedWork(
            id=(id := hashlib.sha256(f"{seed}/{offer.number}".encode()).hexdigest()[:16]),
            client=clients[offer.number - 1],
            place=ports[offer.to.name],
            miles=offer.miles,
            days=offer.days,
            pay=offer.pay,
            goods=offer.goods,
            tons=offer.tons,
            is_taken=id in taken,
        )
        for offer in work.offers(
            pack, state, state.room or room(voyage.ship), seed, harbours, way_to
        )
    ]


def _miles_by_water(pack: Pack, frame: Frame, start: Spot, end: Spot) -> float | None:
    """Plotting can take a tenth of a second, and the screen is drawn again after every deal."""
    if frame.map.land_version_id is None:
        return math.dist(start, end)

    def plotted() -> float:
        pilot = Pilot.on(frame, pack)
        try:
            return pilot.way(start, end).miles if pilot else math.dist(start, end)
        except Refusal:
            return 0

    way = (land_ref(frame), frame.map.width, frame.map.height, pack.shore, start, end)
    return (
        cache.get_or_set(f"ways/{hashlib.sha256(repr(way).encode()).hexdigest()}", plotted) or None
    )
