"""What the players know of other ships: only what the public side of their meetings has told."""

from dataclasses import dataclass, replace

from hazards.engine.events.others import SailSighted
from hazards.engine.route import Spot
from others import words
from others.roster import Roster
from voyages.log.book import Logbook


@dataclass(frozen=True, slots=True)
class LastSeen:
    # Blank for a stranger.
    name: str
    flag: str
    told: str
    days_ago: int
    spot: Spot
    fate: str

    @property
    def when(self) -> str:
        return words.days_ago(self.days_ago)


def roster(book: Logbook) -> Roster:
    return Roster.of(book.voyage)


def last_seen(book: Logbook) -> list[LastSeen]:
    """The latest first. Each stranger stands alone, since to join two would tell who she was."""
    ships = book.once(roster)
    found: list[tuple[tuple[int, ...], LastSeen]] = []
    view = ships.view
    for history in ships.histories.values():
        seen: dict[object, tuple[tuple[int, ...], LastSeen]] = {}
        latest: object = None
        for each in history:
            # With no map to go by, they cannot tell where another voyage was.
            if each.day > view.today or not (book.frame or each.voyage_id == book.voyage_id):
                continue
            if each.kind == SailSighted.kind:
                name, flag, told = each.name, each.figures["flag"], each.figures["told"]
                latest = "known" if name else each.turn
                told = told or (seen[latest][1].told if latest in seen else "")
                spot = view.frame.miles(*each.pixel)
                seen[latest] = (
                    each.turn,
                    LastSeen(name, flag, told, view.today - each.day, spot, ""),
                )
            elif latest and (each.name or each.fate):
                turn, ship = seen.pop(latest)
                latest = "known" if each.name else latest
                seen[latest] = turn, replace(ship, name=each.name or ship.name, fate=each.fate)
        found += seen.values()
    return [ship for _, ship in sorted(found, key=lambda each: each[0], reverse=True)]
