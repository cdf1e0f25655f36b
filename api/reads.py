"""What any key can read, through the logbook that its view has."""

from typing import Annotated

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router

from aims.queries import at_stake
from api.auth import key_of
from api.schemas import (
    AimOut,
    CallOut,
    CounterOut,
    DayOut,
    LogOut,
    NoteOut,
    PlaceOut,
    RecapOut,
    RollOut,
    ShipOut,
    StakesOut,
    VoyageOut,
)
from hazards.engine.pauses import Call
from recaps import queries as recaps
from voyages.access import IN_FULL
from voyages.log.book import Logbook
from voyages.log.entries import Entry
from voyages.log.fleet import fleet
from voyages.log.gm import GmLogbook
from voyages.log.players import PlayersLogbook
from voyages.models import Voyage
from voyages.queries import pending_step

DAYS_A_PAGE = 20
RECAPS_A_PAGE = 10

router = Router(tags=["Reading"])


def find_voyage(request: HttpRequest, voyage_id: int) -> Voyage:
    key = key_of(request)
    voyages = IN_FULL.filter(ship__campaign=key.campaign)
    if not key.for_gm:
        voyages = voyages.filter(archived_at=None, ship__archived_at=None)
    return get_object_or_404(voyages, pk=voyage_id)


def _book(request: HttpRequest, voyage: Voyage) -> Logbook:
    return GmLogbook(voyage) if key_of(request).for_gm else PlayersLogbook(voyage)


@router.get("/ships", response=list[ShipOut])
def list_ships(request: HttpRequest) -> list[ShipOut]:
    """The campaign's ships and their voyages, less those in the archive."""
    key = key_of(request)
    return [
        ShipOut(
            name=each.ship.name,
            at_sea=each.at_sea,
            fate=each.fate,
            hands=each.hands,
            mood=each.mood,
            components=each.ship.components,
            voyages=each.passages,
        )
        for each in fleet(key.campaign, for_gm=key.for_gm)
    ]


@router.get("/voyages/{int:voyage_id}", response=VoyageOut)
def read_voyage(request: HttpRequest, voyage_id: int) -> VoyageOut:
    """How she stands now, and any roll that is awaited."""
    voyage = find_voyage(request, voyage_id)
    book, pending = _book(request, voyage), pending_step(voyage)
    under_way = book.under_way(pending) if pending else None
    return VoyageOut(
        id=voyage.pk,
        ship=book.masthead.ship,
        origin=book.masthead.origin,
        destination=book.masthead.destination,
        condition=under_way.condition if under_way else book.condition,
        call=_call(under_way.call) if under_way and under_way.call else None,
    )


def _call(call: Call) -> CallOut:
    rolls = [
        RollOut(
            key=roll.key,
            post=roll.post_name,
            officer=roll.officer_name,
            skill=roll.skill,
            dice=str(roll.dice),
            total=roll.total,
        )
        for roll in call.rows
        if not roll.vacant
    ]
    return CallOut(id=call.id, kind=call.kind, name=call.name, dc=call.dc, rolls=rolls)


@router.get("/voyages/{int:voyage_id}/log", response=LogOut)
def read_log(
    request: HttpRequest, voyage_id: int, before: Annotated[int | None, Query(ge=1)] = None
) -> LogOut:
    """Twenty days at a time, back from today or from the day before `before`."""
    book = _book(request, find_voyage(request, voyage_id))
    last = min(book.today, before - 1) if before else book.today
    first = max(0, last - DAYS_A_PAGE + 1)
    entries = (Entry(day, book.masthead.ship) for day in reversed(book.days(first, last)))
    return LogOut(days=list(map(_day, entries)), before=first or None)


def _day(entry: Entry) -> DayOut:
    return DayOut(
        day=entry.log.day,
        date=entry.log.date,
        headline=entry.headline,
        story=entry.story,
        figures=entry.figures,
        position=entry.log.fix,
        notes=[
            NoteOut(kind=it.kind, title=it.title, text=it.text, secret=not it.revealed)
            for it in entry.writings
        ],
    )


@router.get("/voyages/{int:voyage_id}/places", response=list[PlaceOut])
def list_places(request: HttpRequest, voyage_id: int) -> list[PlaceOut]:
    """Those on her map that the players know or have heard of, in miles from her start."""
    book = _book(request, find_voyage(request, voyage_id))
    if (frame := book.frame) is None:
        return []
    return [
        PlaceOut(
            name=place.name,
            kind=place.kind,
            note=place.note,
            east=round(frame.miles(*place.spot)[0], 1),
            north=round(frame.miles(*place.spot)[1], 1),
            radius=round(place.radius * frame.miles_per_pixel, 1),
        )
        for place in book.places.charted(frame.map)
    ]


@router.get("/voyages/{int:voyage_id}/aims", response=StakesOut)
def list_aims(request: HttpRequest, voyage_id: int) -> StakesOut:
    """The campaign's aims and counters, as of her day."""
    voyage, for_gm = find_voyage(request, voyage_id), key_of(request).for_gm
    stakes = at_stake(voyage.ship.campaign, for_gm=for_gm)
    aims = [
        AimOut(
            title=aim.title,
            status=aim.status,
            secret=aim.secret,
            reward=aim.reward,
            days_left=None if aim.last_day is None else aim.last_day - voyage.clock_day,
        )
        for aim in stakes.aims
    ]
    # A gap in the ids would tell players of a secret one.
    counters = [
        CounterOut(
            id=it.id if for_gm else None, name=it.name, value=it.value, top=it.top, secret=it.secret
        )
        for it in stakes.counters
    ]
    return StakesOut(aims=aims, counters=counters)


@router.get("/recaps", response=list[RecapOut])
def list_recaps(
    request: HttpRequest, before: Annotated[int | None, Query(ge=1, le=10**9)] = None
) -> list[RecapOut]:
    """The newest ten, or the ten before that number. A draft has no text until it is saved."""
    key = key_of(request)
    chapters = recaps.readable(for_gm=key.for_gm).filter(campaign=key.campaign)
    if before:
        chapters = chapters.filter(number__lt=before)
    return [
        RecapOut(
            number=each.number,
            played_on=each.played_on,
            title=each.title,
            text=recaps.with_notice(each, each.recap),
            published=each.published,
        )
        for each in recaps.as_read(chapters[:RECAPS_A_PAGE])
    ]
