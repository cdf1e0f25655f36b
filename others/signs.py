"""Other ships on a chart: where they are for the GM, and where they were last seen for players."""

from collections.abc import Iterator

from django.urls import reverse

from charts import symbols
from charts.canvas import Sign
from charts.frames import Frame
from charts.pens import at, path, pen
from hazards.engine import timetables
from hazards.engine.others import A_STRANGER, OtherShip
from hazards.engine.route import Spot, bearing_to
from hazards.engine.rules.other_ships import hunter
from others.roster import ListedShip, Roster
from others.seen import last_seen, roster
from voyages.log.book import Logbook
from voyages.log.places import Gazetteer

# A sighting is marked for so long, and only the latest so many.
DAYS_MARKED, MOST_MARKED = 30, 6


def _hull(ink: str) -> str:
    return path(symbols.HULL, pen(fill=ink, stroke="paper", width=2))


_UNDER_WAY = {False: _hull("warn"), True: _hull("danger")}
_LAST_SEEN = at((0, 0), path(symbols.HULL, pen(fill="paper", stroke="muted", width=2)), 60, 0.65)


def ship_signs(places: Gazetteer, frame: Frame, book: Logbook | None) -> Iterator[Sign]:
    if book is None:
        yield from _for_gm(Roster.on(frame.map), None)
    elif book.for_gm:
        yield from _for_gm(book.once(roster), book)
    else:
        lately = [it for it in book.once(last_seen) if it.days_ago <= DAYS_MARKED and not it.fate]
        for seen in lately[:MOST_MARKED]:
            name = seen.name or A_STRANGER.capitalize()
            yield Sign(f"{name}, {seen.when}" if seen.days_ago else name, seen.spot, _LAST_SEEN)


def _for_gm(ships: Roster, book: Logbook | None) -> Iterator[Sign]:
    if not ships.everyone:
        return
    view, marked = ships.view, 0
    forms = reverse("voyage-other-ship", args=[book.voyage_id]) if book else ""
    in_sight = _in_sight(book) if book else None
    for each in ships.everyone:
        dialog = ("Her orders…", f"{forms}{each.key}/") if book else None
        if in_sight and each.key == in_sight.id:
            continue
        if each.at_sea:
            way = _way(each.at_sea, view.own_day(view.today + 1), book)
            yield _under_way(each.at_sea, way, dialog)
        elif _was_lately_seen(each, view.today) and (marked := marked + 1) <= MOST_MARKED:
            spot = view.frame.miles(*each.sightings[-1].pixel)
            yield Sign(f"{each.ship.name}, last seen", spot, _LAST_SEEN, dialog=dialog)
    if in_sight:
        yield _under_way(in_sight, (in_sight.at,), None)


def _in_sight(book: Logbook) -> OtherShip | None:
    """She is drawn where she was met, and not where the day's end would find her."""
    pending = book.voyage.read_pending()
    return (pending and pending.call.other) or book.voyage.last_step.state.stopped_for


def _was_lately_seen(listed: ListedShip, today: int) -> bool:
    seen = listed.sightings
    return bool(seen) and not listed.fate and today - seen[-1].day <= DAYS_MARKED


def _way(ship: OtherShip, day: int, book: Logbook | None) -> tuple[Spot, ...]:
    astray = hunter(book.voyage.last_step.state, ship) if book else None
    return (astray.at,) if astray else timetables.way_ahead(ship, day)


def _under_way(ship: OtherShip, way: tuple[Spot, ...], dialog: tuple[str, str] | None) -> Sign:
    (x, y), (to_x, to_y) = way[0], way[:2][-1]
    course = bearing_to(to_x - x, to_y - y) if len(way) > 1 else 60
    symbol = at((0, 0), _UNDER_WAY[ship.hunts], course, 0.75)
    name = f"{ship.name}, hunting" if ship.hunts else ship.name
    return Sign(name, way[0], symbol, dialog=dialog, way=way if len(way) > 1 else ())
