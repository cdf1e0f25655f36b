"""The GM's changes to a map that voyages are on."""

import math
from dataclasses import replace
from functools import partial

from django.db import transaction
from django.db.models import F

from campaigns.visibility import one_change
from charts import lanes, map_files
from charts.frames import Frame
from charts.images import MapImage
from charts.models import Map
from charts.queries import lanes_on, named
from common.refusals import Refusal
from hazards.engine.commands import Reroute
from hazards.engine.route import Leg, Spot
from voyages.log.explored import fog_over
from voyages.log.places import Gazetteer
from voyages.models import Placing, PlacingChange, Voyage
from voyages.pilot import Pilot
from voyages.services import steering
from voyages.services.lock import locked_together
from voyages.services.places import changing_places
from voyages.services.placings import place_voyage, set_placing


def show_map(*, map: Map, shown: str) -> None:
    with changing_places(map.campaign):
        map.shown = shown
        map.save(update_fields=["shown"])


def set_scale(*, map: Map, miles_per_pixel: float) -> None:
    """Ships under way stay where they are on the picture, and so do their waypoints."""
    with changing_places(map.campaign):
        map.miles_per_pixel = miles_per_pixel
        map.save(update_fields=["miles_per_pixel"])
        lanes.follow_scale(map)
        for pk in map.placings.filter(voyage__ended=False).values_list("voyage", flat=True):
            voyage = Voyage.objects.get(pk=pk)
            if (former := voyage.frame()).miles_per_pixel != miles_per_pixel:
                put_on_map(voyage=voyage, map=map, spot=former.pixels(*voyage.spot))


@one_change()
def put_on_map(*, voyage: Voyage, map: Map, spot: Spot | None = None) -> None:
    """She is now at that `spot`, or else she set out from her port on this map.

    Her legs ahead are plotted afresh to the places that they name. If that changes them it is a
    step, and Undo takes the move back with it.
    """
    with locked_together(voyage, None, moves=False) as held:
        voyage = held.leader
        former, places = voyage.frame(), Gazetteer(map.campaign_id)
        known = [place for place in places.on(map) if places.is_known(place)]
        if spot:
            frame = Frame.at(map, spot, voyage.spot)
        elif port := named(places.on(map), voyage.origin):
            frame = Frame.at(map, port.spot)
        else:
            raise Refusal(f"{voyage.origin} is not on this chart. Click where she is now.")
        set_placing(voyage, frame)

    def redrawn(spot: Spot, pixel: Spot) -> Spot:
        return spot if math.dist(now := frame.miles(*pixel), spot) < 1e-6 else now

    def moved(leg: Leg) -> Leg:
        place = named(known, leg.to)
        if not (place or former.map == map):
            return replace(leg, bends=())
        x, y = redrawn((leg.x, leg.y), place.spot if place else former.pixels(leg.x, leg.y))
        bends = (redrawn(bend, former.pixels(*bend)) for bend in leg.bends if former.map == map)
        return replace(leg, x=x, y=y, bends=tuple(bends))

    route = voyage.last_step.state.route
    legs = [moved(leg) for leg in route.ahead]
    if pilot := Pilot.on(frame, voyage.last_step.pack):
        legs = pilot.round_land(voyage.spot, legs)
    if legs != route.ahead:
        steering.steer(voyage=voyage, revision=None, order=Reroute(legs=legs))
        change = PlacingChange(step=voyage.last_step)
        change.hold(former)
        change.save()


def repaint_map(*, map: Map, image: MapImage) -> None:
    """A new picture of the same waters. Players are woken only if they can see a difference."""
    image.require_shape(map.width, map.height)
    fog, former = fog_over(map), map.image.name or ""
    seen = fog is None or map_files.differs_under(fog, image.jpeg)
    with map_files.stored(map, image), changing_places(map.campaign):
        map.save(update_fields=["image", "digest"])
        Map.objects.filter(pk=map.pk).update(edition=F("edition") + int(seen))
        transaction.on_commit(partial(map_files.delete, former))


def remove_map(*, map: Map) -> None:
    """Its places are kept, on no chart, and its voyages go to another."""
    with changing_places(map.campaign):
        voyages = list(Voyage.objects.filter(placing__map=map))
        if voyages and map.is_blank:
            raise Refusal("Voyages are drawn on the blank chart, so it must stay.")
        if map.image.name:
            transaction.on_commit(partial(map_files.delete, map.image.name))
        # A cascade would not wake players.
        Placing.objects.filter(map=map).delete()
        lanes_on(map).delete()
        map.delete()
        for voyage in voyages:
            place_voyage(voyage)
