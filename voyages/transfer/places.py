"""Places in the GM's JSON export. A port that says no more than `ports` does is left to that."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Literal

from django.db.models import Q
from pydantic import Field, TypeAdapter, with_config

from campaigns.models import Campaign
from charts import limits
from charts.models import Map, Place
from charts.queries import named
from charts.services import store_place
from common.words import counted
from hazards.engine.faults import Fault
from hazards.engine.limits import STRICT, Count, Id, Name
from hazards.engine.places import MOST_PLACES, PlaceKind, Range
from voyages.models import Placing
from voyages.transfer.parts import Part, Rows
from voyages.transfer.shapes import Export, Many, Pixel, Scale

Note = Annotated[str, Field(max_length=limits.NOTE_LENGTH)]
# One that says no more than the file's `ports` do.
_PLAIN_PORT = Q(
    kind="port", knowledge="known", range=None, note="", secret="", hearsay="", former_names=[]
)
_FIELDS = (
    "key",
    "name",
    "kind",
    "knowledge",
    "x",
    "y",
    "range",
    "note",
    "secret",
    "former_names",
    "hearsay",
)


@dataclass
class Circle:
    x: Pixel
    y: Pixel
    radius: Scale


@dataclass
class PlaceCopy:
    key: Id
    name: Name
    kind: PlaceKind
    knowledge: Literal["hidden", "rumoured", "known"]
    x: Pixel
    y: Pixel
    range: Range | None
    note: Note
    secret: Note
    map: Count | None
    rumour: Circle | None
    former_names: Annotated[list[Name], Field(max_length=limits.FORMER_NAMES)] = field(
        default_factory=list
    )
    hearsay: Note = ""


@dataclass
class ShowingCopy:
    map: Count
    shown: bool
    fogged: bool


@with_config(STRICT)
@dataclass
class PlacesCopy:
    places: Annotated[Many[PlaceCopy], Field(max_length=2 * MOST_PLACES)]
    showings: Annotated[Many[ShowingCopy], Field(max_length=limits.MAPS + 1)]


def _write(rows: Rows) -> PlacesCopy | None:
    index: dict[int | None, int] = {map.pk: at for at, map in enumerate(rows.maps)}
    places = [
        PlaceCopy(
            **{name: getattr(place, name) for name in _FIELDS},
            map=index.get(place.map_id),
            rumour=Circle(*place.ring) if place.ring else None,
        )
        for place in rows.campaign.places.exclude(_PLAIN_PORT).order_by("key")
        if rows.whole_campaign or place.map_id in index
    ]
    # A voyage's `placing` says whether its map is shown, but not how much of it.
    sailed_on = set(Placing.objects.filter(voyage__in=rows.voyages).values_list("map", flat=True))
    showings = [
        ShowingCopy(at, shown=True, fogged=map.shown == Map.Shown.EXPLORED)
        for at, map in enumerate(rows.maps)
        if map.shown == Map.Shown.EXPLORED
        or (map.shown == Map.Shown.WHOLE and map.pk not in sailed_on)
    ]
    return PlacesCopy(places, showings) if places or showings else None


def _check(copy: PlacesCopy, export: Export) -> Iterator[Fault]:
    for name, items in vars(copy).items():
        for at, item in enumerate(items):
            if item.map is not None and item.map >= len(export.maps):
                yield Fault((name, at, "map"), f"the file has no map {item.map}")
    if len({place.key for place in copy.places}) < len(copy.places):
        yield Fault(("places",), "two places have the same key")


def _restore(copy: PlacesCopy, rows: Rows) -> None:
    """A voyage that joins a campaign changes none of the places that it has."""
    present = list(rows.campaign.places.all())
    keys = {place.key for place in present}
    for each in copy.places:
        map = None if each.map is None else rows.maps[each.map]
        namesake = named((it for it in present if it.map_id == (map and map.pk)), each.name)
        if not rows.whole_campaign and (namesake or each.key in keys):
            continue
        # In a whole campaign, a port's namesake is what the file's own `ports` made.
        place = (each.kind == "port" and namesake) or Place(campaign=rows.campaign, map=map)
        for name in _FIELDS:
            setattr(place, name, getattr(each, name))
        place.ring = [*vars(each.rumour).values()] if each.rumour and map else None
        store_place(place=place)


def restore_ports(export: Export, campaign: Campaign, maps: list[Map]) -> None:
    Place.objects.bulk_create(
        Place(
            campaign=campaign,
            name=port.name,
            kind=Place.Kind.PORT,
            knowledge=Place.Knowledge.KNOWN,
            map=None if port.map is None else maps[port.map],
            x=port.x or 0,
            y=port.y or 0,
        )
        for port in export.ports
    )


def how_shown(export: Export, map: int) -> str:
    """Of the file's map with that number."""
    showings = export.parts["places"].showings if "places" in export.parts else []
    showing = next((each for each in showings if each.map == map), ShowingCopy(map, False, False))
    placings = [each.placing for each in export.voyages if each.placing]
    flags = [each.shown_to_players for each in placings if each.map == map]
    if not (any(flags) if flags else showing.shown):
        return Map.Shown.NONE
    return Map.Shown.EXPLORED if showing.fogged else Map.Shown.WHOLE


def _describe(copy: PlacesCopy) -> str:
    count = len(copy.places)
    return counted(count, "place") if count else "what players see of the maps"


PART = Part(
    shape=TypeAdapter(PlacesCopy), write=_write, check=_check, restore=_restore, describe=_describe
)
