"""Making a ship's rows match a sheet."""

from dataclasses import asdict
from typing import Any

from django.db.models import Model

from hazards.engine.sheet import Room, Sheet
from ships.models import Component, Officer, Ship
from ships.sheets import columns, crew_columns, ship_columns

PERSONAL = ("id", "link", "secret_note", "loyalty", "moved_to")


def store_sheet(
    *,
    ship: Ship,
    sheet: Sheet,
    at_sea: bool,
    fate: str,
    room: Room | None = None,
    undoing: bool = False,
    stored: tuple[int, Sheet] | None = None,
) -> int:
    """Writes what differs, inside the caller's transaction, and returns her new revision.

    Telling the players is left to the caller, who knows whether they can see the change.
    `stored` is a revision and the sheet that she had then, which spares reading what is the same.
    """
    present = Ship.objects.select_for_update(of=["self"]).select_related("crew").get(pk=ship.pk)
    was = stored[1] if stored and stored[0] == present.revision else None
    figures = ship_columns(sheet) | {
        "at_sea": at_sea,
        "fate": fate,
        "revision": present.revision + 1,
    }
    figures |= asdict(room) if room else {}
    _write(present, figures)
    _write(present.crew, crew_columns(sheet))
    if was is None or was.ship.components != sheet.ship.components:
        _store_components(present, sheet)
    if was is None or was.crew.officers != sheet.crew.officers:
        _store_officers(present, sheet, undoing)

    _assign(ship, figures)
    ship.crew = present.crew
    # Django has no public way to drop prefetched rows short of another query.
    vars(ship).pop("_prefetched_objects_cache", None)
    return ship.revision


def _store_components(ship: Ship, sheet: Sheet) -> None:
    rows = {row.key: row for row in ship.components.all()}
    for order, part in enumerate(sheet.ship.components):
        if row := rows.pop(part.id, None):
            _write(row, columns(part, order))
        else:
            Component.objects.create(ship=ship, **columns(part, order))
    if rows:
        ship.components.filter(key__in=rows).delete()


def _store_officers(ship: Ship, sheet: Sheet, undoing: bool) -> None:
    rows = {row.key: row for row in ship.officers.all()}
    for order, officer in enumerate(sheet.crew.officers):
        if row := rows.pop(officer.id, None):
            if row.moved_to and not row.aboard:
                row = _change_places(row.moved_to, row)
            times = row.times_signed_on + (not row.aboard and not undoing)
            _write(row, columns(officer, order) | {"aboard": True, "times_signed_on": times})
        else:
            Officer.objects.create(ship=ship, **columns(officer, order))
    for row in rows.values():
        times = max(0, row.times_signed_on - (row.aboard and undoing))
        _write(row, {"aboard": False, "times_signed_on": times})


def _change_places(record: Officer, pointer: Officer) -> Officer:
    """Brings a person's record to the ship that points to it, and leaves the pointer in its place.

    Each ship's account of them stays with her, so the two ships may be stored in either order.
    """
    names = [each.attname for each in Officer._meta.fields if each.name not in PERSONAL]
    here, there = ({name: getattr(row, name) for name in names} for row in (pointer, record))
    # No two rows of a ship may have one key, even for a moment.
    _write(pointer, {"key": ""})
    _write(record, here)
    _write(pointer, there)
    return record


def _write(row: Model, figures: dict[str, Any]) -> None:
    changes = {name: value for name, value in figures.items() if getattr(row, name) != value}
    _assign(row, changes)
    row.save(update_fields=changes)


def _assign(row: Model, figures: dict[str, Any]) -> None:
    for name, value in figures.items():
        setattr(row, name, value)
