"""Whether a log depends on a ship or a person. The apps that keep logs lie above this one."""

from collections.abc import Callable

from ships.models import Officer, Ship

_searches: list[Callable[[Officer], bool]] = []


def register(search: Callable[[Officer], bool]) -> None:
    """`search` says whether any log of the registering app has this person in it."""
    _searches.append(search)


def has_officer(officer: Officer) -> bool:
    return any(search(officer) for search in _searches)


def has_ship(ship: Ship) -> bool:
    return ship.voyages.exists()
