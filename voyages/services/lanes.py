"""The GM's changes to lanes, which reach bridges and players."""

from charts.lanes import store_lane
from charts.models import Lane, Map, Place, new_key
from voyages.services.places import changing_places


def draw_lane(*, map: Map, start: Place, end: Place, knowledge: str) -> Lane:
    with changing_places(map.campaign):
        return store_lane(map=map, start=start, end=end, knowledge=knowledge)


def tell_of_lane(*, lane: Lane, knowledge: str) -> None:
    with changing_places(lane.start.campaign):
        # Talk of it stays in the log, but no longer makes it rumoured.
        key = new_key() if knowledge == Place.Knowledge.HIDDEN else lane.key
        Lane.objects.filter(pk=lane.pk).update(knowledge=knowledge, key=key)


def remove_lane(*, lane: Lane) -> None:
    with changing_places(lane.start.campaign):
        Lane.objects.filter(pk=lane.pk).delete()
