"""Places and other ships, as they are drawn on a chart."""

from collections.abc import Callable, Iterable, Iterator

from charts import symbols
from charts.canvas import Sign
from charts.frames import Frame
from charts.pens import at
from voyages.log.book import Logbook
from voyages.log.places import Gazetteer
from voyages.models import Voyage


def place_signs(places: Gazetteer, frame: Frame, *, for_gm: bool) -> Iterator[Sign]:
    """The GM's chart is the players', and then what they do not know."""
    for each in places.charted(frame.map):
        spot, radius = frame.miles(*each.spot), each.radius * frame.miles_per_pixel
        if radius:
            yield Sign("" if for_gm else f"{each.name}?", spot, "", radius)
        else:
            yield Sign(each.name, spot, symbols.PLACES[each.kind])
    for place in places.on(frame.map) if for_gm else ():
        if not places.is_known(place):
            symbol = symbols.UNKNOWN + symbols.PLACES[place.kind]
            yield Sign(place.name, frame.miles(*place.spot), symbol)


def _charted(places: Gazetteer, frame: Frame, book: Logbook | None) -> Iterable[Sign]:
    if book and not book.frame:
        return ()
    return place_signs(places, frame, for_gm=book is None or book.for_gm)


# A feature adds its own from its `ready`. With no logbook, the GM is reading a map by itself.
SOURCES: list[Callable[[Gazetteer, Frame, Logbook | None], Iterable[Sign]]] = [_charted]


def all_signs(places: Gazetteer, frame: Frame, book: Logbook | None = None) -> list[Sign]:
    return [sign for source in SOURCES for sign in source(places, frame, book)]


def ships_on(frame: Frame, but: int = 0) -> dict[Voyage, Sign]:
    """Each voyage that is under way on that map, the one last played first."""
    voyages = Voyage.objects.filter(placing__map=frame.map, ended=False).exclude(pk=but)
    # Most often there are none, and asking that costs a quarter as much.
    if not voyages.exists():
        return {}
    voyages = voyages.select_related("ship__campaign", "head", "placing__map")
    return {
        each: Sign(
            each.ship.name,
            frame.miles(*each.placing.frame.pixels(*each.spot)),
            at((0, 0), symbols.SHIP, turn=each.last_step.state.route.course, scale=0.7),
        )
        for each in voyages.order_by(*Voyage.LAST_PLAYED_FIRST)
    }
