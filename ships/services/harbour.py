"""Changes to a ship in harbour. At sea she changes only through her voyage's logged steps."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.utils import timezone

from campaigns.visibility import one_change
from common.refusals import Refusal, Stale
from hazards.engine import limits
from hazards.engine.ship import Component, Hold
from ships import queries
from ships.models import Ship
from ships.services.storing import store_sheet
from ships.sheets import Sheet, free_key


class AtSea(Refusal):
    pass


@contextmanager
def in_harbour(ship: Ship, revision: int | None) -> Iterator[Sheet]:
    """Locks the ship, yields her sheet to be changed, and stores it under a new revision.

    `revision` is the one that the form was opened at, or None to skip the check for staleness.
    """
    with one_change():
        present = Ship.objects.select_for_update().get(pk=ship.pk)
        if present.at_sea:
            raise AtSea(f"{present.name} is at sea, where every change goes through her log.")
        if revision is not None and revision != present.revision:
            raise Stale(f"{present.name} has changed since this page was opened.")
        sheet = queries.sheet(present)
        yield sheet
        fate = Ship.objects.values_list("fate", flat=True).get(pk=ship.pk)
        store_sheet(ship=ship, sheet=sheet, at_sea=False, fate=fate)


def edit_ship(
    *,
    ship: Ship,
    revision: int,
    name: str,
    armour: int,
    max_armour: int,
    seaworthiness: int,
    max_seaworthiness: int,
    usual_hands: int,
    berths: int,
    cargo_tons: float,
    hands: int,
    quality: int,
    hold: Hold,
) -> None:
    with in_harbour(ship, revision) as sheet:
        sheet.ship = replace(
            sheet.ship,
            name=name,
            armour=armour,
            max_armour=max_armour,
            seaworthiness=seaworthiness,
            max_seaworthiness=max_seaworthiness,
            usual_hands=usual_hands,
        )
        sheet.crew.hands, sheet.crew.base_quality = hands, quality
        sheet.hold = hold
        _set(ship, berths=berths, cargo_tons=cargo_tons)


def save_component(*, ship: Ship, revision: int, component: Component) -> None:
    """Replaces the component with that id. One with a blank id is new."""
    with in_harbour(ship, revision) as sheet:
        parts = sheet.ship.components
        keys = [part.id for part in parts]
        if component.id in keys:
            parts[keys.index(component.id)] = component
        elif len(parts) < limits.COMPONENTS:
            parts.append(replace(component, id=free_key(component.name, keys, component.kind)))
        else:
            raise Refusal(f"A ship has at most {limits.COMPONENTS} components.")
        if sum(part.kind == "hull" for part in parts) != 1:
            raise Refusal("A ship has exactly one hull.")


def remove_component(*, ship: Ship, revision: int, key: str) -> None:
    with in_harbour(ship, revision) as sheet:
        if key == sheet.ship.hull.id:
            raise Refusal("A ship cannot do without her hull.")
        sheet.ship.components = [part for part in sheet.ship.components if part.id != key]


def repair(*, ship: Ship, revision: int) -> None:
    with in_harbour(ship, revision) as sheet:
        sheet.ship.repair_in_full()


def recover(*, ship: Ship, revision: int) -> None:
    """A wrecked or seized ship is the party's again: afloat, but with her damage."""
    with in_harbour(ship, revision) as sheet:
        sheet.ship.hull.hp = max(1, sheet.ship.hull.hp)
        if not sheet.ship.seaworthiness:
            sheet.ship.seaworthiness = min(1, sheet.ship.max_seaworthiness)
        _set(ship, fate="")


def archive(*, ship: Ship, revision: int | None = None) -> None:
    with in_harbour(ship, revision):
        _set(ship, archived_at=timezone.now())


def bring_back(*, ship: Ship) -> None:
    if ship.archived_at:
        with in_harbour(ship, None):
            _set(ship, archived_at=None)


def _set(ship: Ship, **figures: object) -> None:
    """Writes columns that are no part of her sheet."""
    Ship.objects.filter(pk=ship.pk).update(**figures)
    ship.refresh_from_db(fields=list(figures))
