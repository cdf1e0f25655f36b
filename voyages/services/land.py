from charts.coast import coast_of
from charts.lanes import follow_land
from charts.models import LandVersion, Map
from hazards.engine.land.shape import Land
from voyages.log.explored import fog_over
from voyages.services.places import changing_places


def set_land(*, map: Map, land: Land) -> None:
    """Days that have been sailed keep the land that they met.

    Players are woken only if their chart would differ, which on a picture it never does.
    """
    with changing_places(map.campaign):
        map.refresh_from_db()
        former = map.land
        fog = None if map.image else fog_over(map)
        before = None if map.image else coast_of(map, fog)
        # A sea with no picture keeps even an empty coast, or it would pass for the blank chart.
        map.land_version = LandVersion.of(land) if land.rings or not map.image else None
        map.edition += before is not None and coast_of(map, fog) != before
        map.save(update_fields=["land_version", "edition"])
        follow_land(map, former)
