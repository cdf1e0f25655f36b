"""Places that she sights."""

from hazards.engine.events.base import Event, GmOnly, Number, Public, PublicEvent, Words
from hazards.engine.limits import Id, Name
from hazards.engine.places import PlaceKind
from hazards.engine.route import Compass


class Discovered(PublicEvent, kind="discovered"):
    """The players know of the place for as long as this event stands."""

    id: GmOnly[Words]
    place: Public[Words]
    place_kind: Public[PlaceKind]
    bearing: Public[Compass]

    def headline(self) -> str:
        return "Discovery"

    def reason_to_stop(self) -> str:
        return f"she sighted {self.place}"


class PassedUnnoticed(Event, kind="passed_unnoticed"):
    """She came within range, and the GM kept it from the players."""

    place: GmOnly[Words]

    def reason_to_stop(self) -> str:
        return f"she came within sight of {self.place}"


class PlaceCharted(Event, kind="place_charted"):
    """An encounter has made a place, which is put on the chart as this event is stored."""

    id: GmOnly[Id]
    name: GmOnly[Name]
    place_kind: GmOnly[PlaceKind]
    x: GmOnly[Number]
    y: GmOnly[Number]
    # Its secret note.
    text: GmOnly[Words]
