"""Places that an encounter charts. Undo takes one off, unless the GM has written on it."""

from collections.abc import Iterable

from django.db.models import QuerySet

from charts.models import Place
from charts.services import store_place
from common.names import unused_name
from hazards.engine.events import Event, all_of
from hazards.engine.events.places import PlaceCharted
from hazards.engine.limits import NAME_LENGTH
from voyages import stored
from voyages.models import EventRow, Step, Voyage


def chart_places(voyage: Voyage, events: Iterable[Event]) -> None:
    for event in all_of(PlaceCharted, list(events)):
        frame, found = voyage.frame(), event.figures
        map, (x, y) = frame.map, frame.pixels(found["x"], found["y"])
        places = list(map.campaign.places.all())
        if any(place.key == event.id for place in places):
            continue
        taken = [name for place in places for name in place.names]
        place = Place(campaign_id=map.campaign_id, map=map, key=found["id"], secret=found["text"])
        place.name, place.kind = unused_name(found["name"], taken, NAME_LENGTH), found["place_kind"]
        # Its discovery makes it known.
        place.knowledge = Place.Knowledge.HIDDEN
        place.x, place.y = min(max(0, x), map.width), min(max(0, y), map.height)
        store_place(place=place)


def follow_steps(voyage: Voyage, steps: QuerySet[Step], *, undoing: bool) -> None:
    rows = EventRow.objects.filter(step__in=steps, kind=PlaceCharted.kind).order_by("step", "order")
    columns = rows.values_list("kind", "figures", "step__format")
    events = all_of(PlaceCharted, [stored.event_from_row(*row) for row in columns])
    if not undoing:
        chart_places(voyage, events)
        return
    # One that stays is hidden again, since her discovery of it is undone.
    unwritten = Place.objects.filter(campaign=voyage.ship.campaign_id, note="", hearsay="")
    for event in events:
        unwritten.filter(key=event.id, secret=event.text).delete()
