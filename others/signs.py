"""Other ships on a chart: where they are for the GM, and where they were last seen for players."""

import math
from collections.abc import Iterator

from django.urls import reverse

from charts import symbols
from charts.canvas import ASIDE, Sign
from charts.frames import Frame
from charts.pens import at, path, pen
from hazards.engine import timetables
from hazards.engine.others import OtherShip
from hazards.engine.route import Spot, bearing_to
from hazards.engine.rules.other_ships import hunter
from others.roster import Roster, RosterEntry, Viewpoint
from others.seen import last_seen, roster
from voyages.log.book import Logbook
from voyages.log.places import Gazetteer

# A sighting is marked for so long, and only the latest so many.
DAYS_MARKED, MOST_MARKED = 30, 6
# So many of the nearest have their names and ways on the chart, and so does any hunter.
MOST_NAMED = 12
# The heading that a ship is drawn with when she has none.
_LYING = 60


# By whether she hunts.
_INKS = {False: "warn", True: "danger"}
_HULLS = {it: path(symbols.HULL, pen(fill=ink, stroke="paper")) for it, ink in _INKS.items()}
_NAMES = {
    hunts: pen(fill=ink, stroke="paper", width=3.5, paint_order="stroke", font_style="italic")
    for hunts, ink in _INKS.items()
}
_LAST_SEEN = at(
    (0, 0), path(symbols.HULL, pen(fill="paper", stroke="muted", width=2)), _LYING, 0.65
)


def ship_signs(places: Gazetteer, frame: Frame, book: Logbook | None) -> Iterator[Sign]:
    if book is None:
        yield from _for_gm(Roster.on(frame.map), None)
    elif book.for_gm:
        yield from _for_gm(book.once(roster), book)
    else:
        lately = [it for it in book.once(last_seen) if it.days_ago <= DAYS_MARKED and not it.fate]
        for seen in lately[:MOST_MARKED]:
            name = f"{seen.name or 'A sail'}, {seen.when}"
            yield Sign(name, seen.spot, _LAST_SEEN, name_pen=ASIDE)


def _for_gm(ships: Roster, book: Logbook | None) -> Iterator[Sign]:
    if not ships.everyone:
        return
    view, marked = ships.view, 0
    forms = reverse("voyage-other-ship", args=[book.voyage_id]) if book else ""
    in_sight = _in_sight(book) if book else None
    here = book.voyage.spot if book else (0, 0)
    ways = {it.key: _way(it.at_sea, view, book) for it in ships.listed if it.at_sea}
    named = sorted(ways, key=lambda key: math.dist(ways[key][0], here))[:MOST_NAMED]
    for each in ships.everyone:
        dialog = ("Her orders…", f"{forms}{each.key}/") if book else None
        if in_sight and each.key == in_sight.id:
            yield _under_way(in_sight, (in_sight.at,), dialog)
        elif each.at_sea:
            is_minor = bool(book) and not (each.key in named or each.at_sea.hunts)
            yield _under_way(each.at_sea, ways[each.key], dialog, is_minor)
        elif _was_lately_seen(each, view.today) and (marked := marked + 1) <= MOST_MARKED:
            spot = view.frame.miles(*each.sightings[-1].pixel)
            yield Sign(f"{each.ship.name}, last seen", spot, _LAST_SEEN, 0, dialog, name_pen=ASIDE)


def _in_sight(book: Logbook) -> OtherShip | None:
    """She is drawn where she was met, and not where the day's end would find her."""
    pending = book.voyage.read_pending()
    return (pending and pending.call.other) or book.voyage.last_step.state.stopped_for


def _was_lately_seen(listed: RosterEntry, today: int) -> bool:
    seen = listed.sightings
    return bool(seen) and not listed.fate and today - seen[-1].day <= DAYS_MARKED


def _way(ship: OtherShip, view: Viewpoint, book: Logbook | None) -> tuple[Spot, ...]:
    astray = hunter(book.voyage.last_step.state, ship) if book else None
    return (astray.at,) if astray else timetables.way_ahead(ship, view.own_day(view.today + 1))


def _under_way(
    ship: OtherShip, way: tuple[Spot, ...], dialog: tuple[str, str] | None, is_minor: bool = False
) -> Sign:
    (x, y), (to_x, to_y) = way[0], way[:2][-1]
    course = bearing_to(to_x - x, to_y - y) if len(way) > 1 else _LYING
    symbol = at((0, 0), _HULLS[ship.hunts], course, 0.8)
    name = f"{ship.name}, hunting" if ship.hunts else ship.name
    line = way if len(way) > 1 and not is_minor else ()
    return Sign(name, way[0], symbol, 0, dialog, line, _NAMES[ship.hunts], is_minor)
