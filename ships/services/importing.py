"""Saving what the readers found."""

from collections.abc import Iterable
from dataclasses import replace

from django.db import transaction

from campaigns.models import Campaign
from campaigns.visibility import one_change
from common.names import name_key
from common.refusals import Refusal
from hazards.engine.crew import SECRET_NOTE_LENGTH, CrewState, Person
from hazards.engine.limits import TEXT_LENGTH
from ships import models, queries
from ships.duties import Duties, ship_duties
from ships.models import Ship
from ships.readers import ListedPerson, ReadShip
from ships.readers.rosters import added_to, given_posts
from ships.services.building import create_ship, named_officers
from ships.services.harbour import editing
from ships.services.officers import check_crew_limits, keep_secrets, sign_on
from ships.sheets import free_key


@transaction.atomic
def import_ships(*, campaign: Campaign, ships: Iterable[ReadShip]) -> list[Ship]:
    """Each gets a named officer in every post, so that she can sail at once."""
    made = []
    for read in ships:
        officers = named_officers(campaign, read.sheet.ship.name)
        ship = create_ship(
            campaign=campaign,
            sheet=replace(read.sheet, crew=replace(read.sheet.crew, officers=officers)),
            preset=read.preset,
            berths=read.berths,
            cargo_tons=read.cargo_tons,
        )
        made.append(ship)
    return made


@one_change()
def import_roster(
    *,
    ship: Ship,
    revision: int | None,
    people: list[ListedPerson],
    hands: int | None = None,
    dismiss: bool = True,
) -> None:
    with editing(ship, revision) as sheet:
        people = given_posts(people, duties := ship_duties(ship))
        apply_roster(sheet.crew, queries.ashore(ship), people, duties, dismiss=dismiss)
        check_crew_limits(sheet.crew)
        if hands is not None:
            sheet.crew.hands = hands
    keys = {name_key(officer.name): officer.id for officer in sheet.crew.officers}
    rows = {row.key: row for row in models.Officer.objects.select_for_update().filter(ship=ship)}
    for person in people:
        if not person.secret_note and not person.loyalty:
            continue
        if (row := rows.get(keys[name_key(person.name)])) is None:
            raise Refusal(
                "A roster with notes can be imported once the table has finished its roll."
            )
        note, loyalty = secrets_after(row, person)
        keep_secrets(ship=ship, key=row.key, secret_note=note, loyalty=loyalty)


def secrets_after(row: models.Officer, person: ListedPerson) -> tuple[str, int]:
    """Their secret note and loyalty. Undo brings back neither, so a roster only adds to them."""
    row = row.record
    note = added_to(row.secret_note, person.secret_note)
    if len(note) > SECRET_NOTE_LENGTH:
        raise Refusal(
            f"With the roster’s, the secret note on {row.name} would pass "
            f"{SECRET_NOTE_LENGTH:,} characters. Shorten one of them."
        )
    return note, row.loyalty or person.loyalty or 0


def apply_roster(
    crew: CrewState,
    ashore: list[Person],
    people: list[ListedPerson],
    duties: Duties,
    *,
    dismiss: bool,
) -> None:
    """Changes `crew` and stores nothing, so a preview can call it too.

    Someone of the same name, aboard or ashore, is updated and so keeps their link. With `dismiss`,
    an NPC who is not on the roster and loses their last post to it goes ashore.
    """
    known = [*ashore, *crew.officers]
    by_name = {name_key(officer.name): officer for officer in known}
    taken = {officer.id for officer in known}
    dismissible = {each.id for each in crew.officers if each.posts and not each.is_player}
    for person in people:
        officer = by_name.get(name_key(person.name))
        officer = officer or Person(free_key(person.name, taken, "officer"), person.name)
        taken.add(officer.id)
        dismissible.discard(officer.id)
        sign_on(crew, _as_listed(officer, person, duties))
    if dismiss:
        crew.officers = [each for each in crew.officers if each.posts or each.id not in dismissible]


def _as_listed(officer: Person, person: ListedPerson, duties: Duties) -> Person:
    note = added_to(officer.note, person.note)
    if len(note) > TEXT_LENGTH:
        raise Refusal(
            f"With the roster’s, what players see of {officer.name} would pass "
            f"{TEXT_LENGTH:,} characters. Shorten one of them."
        )
    # A character sheet says nothing of posts, so it takes none away.
    keeps_all = person.character and not person.posts
    return replace(
        officer,
        name=person.name,
        posts=[*person.posts, *(it for it in officer.posts if keeps_all or it in duties.dormant)],
        title=person.title or officer.title,
        note=note,
        bonus=officer.bonus if person.bonus is None else person.bonus,
        skills=officer.skills | person.skills,
        seamanship=officer.seamanship if person.seamanship is None else person.seamanship,
        is_player=officer.is_player if person.is_player is None else person.is_player,
    )
