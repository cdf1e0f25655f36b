"""Where a voyage lies on a map, and how that follows Undo and Redo."""

from django.db.models import Max, QuerySet

from charts.frames import Frame
from charts.queries import named, scaled_maps
from charts.services import blank_chart
from common.names import name_key
from hazards.engine.route import OPEN_SEA
from ships.models import Ship
from voyages.log.places import Gazetteer
from voyages.models import Placing, PlacingChange, Step, Voyage

# Between ports of a blank chart that nothing relates to one another.
MILES_APART = 500


def set_placing(voyage: Voyage, frame: Frame) -> None:
    placing = Placing.objects.filter(voyage=voyage).first() or Placing(voyage_id=voyage.pk)
    placing.hold(frame)
    placing.save()
    voyage.forget("placing")


def exchange_placings(voyage: Voyage, steps: QuerySet[Step], *, undoing: bool) -> None:
    changes = PlacingChange.objects.filter(step__in=steps)
    for change in changes.order_by("-step__number" if undoing else "step__number"):
        present = voyage.frame()
        set_placing(voyage, change.frame)
        change.hold(present)
        change.save()


def find_start(ship: Ship, origin: str) -> Frame | None:
    """At the place of that name, or where she lies if that is what it is called."""
    places = Gazetteer(ship.campaign_id)
    placings = Placing.objects.filter(map__campaign=ship.campaign_id).order_by("-voyage")
    last = placings.filter(voyage__ship=ship).select_related("map", "voyage__head").first()
    if last and (place := named(places.on(last.map), origin)):
        return Frame.at(last.map, place.spot)
    here = (OPEN_SEA, last.voyage.last_step.state.whereabouts) if last else ()
    if last and name_key(origin) in map(name_key, here):
        return Frame.at(last.map, last.frame.pixels(*last.voyage.spot))
    for chart in sorted(scaled_maps(ship.campaign), key=lambda chart: chart.is_blank):
        if place := named(places.on(chart), origin):
            return Frame.at(chart, place.spot)
    if other := placings.filter(
        map__image="", map__land_version=None, voyage__origin=origin
    ).first():
        return other.frame
    return None


def empty_sea(ship: Ship) -> Frame:
    """A start on the campaign's blank chart, to the east of all that it has."""
    map = blank_chart(campaign=ship.campaign)
    taken = [rows.aggregate(x=Max("x"))["x"] for rows in (map.places, map.placings)]
    east = max((x + MILES_APART for x in taken if x is not None), default=map.width / 2)
    return Frame.at(map, (east % map.width, map.height / 2))


def place_voyage(voyage: Voyage) -> None:
    """One that is on no map yet."""
    set_placing(voyage, find_start(voyage.ship, voyage.origin) or empty_sea(voyage.ship))
