"""The same voyage with one thing changed. Each gives a new state and leaves the old alone."""

from dataclasses import replace

from hazards.engine import limits
from hazards.engine.crew import CAPTAIN, Officer
from hazards.engine.pack import Pack
from hazards.engine.state import State


def vacant_posts(pack: Pack, state: State) -> list[str]:
    return [post for post in pack.posts if state.crew.holder(post) is None]


def post_filled(state: State, post: str) -> State:
    """By an officer of the usual skill."""
    return _with_officer(state, Officer("", "New officer", [post]))


def other_captain(state: State, bonus: int, seamanship: int) -> State:
    """Whoever is captain now keeps any other posts."""
    return _with_officer(state, Officer("", "New captain", [CAPTAIN], bonus, {}, seamanship))


def other_climate(state: State, climate: str) -> State:
    """On every leg, and from tomorrow."""
    changed = state.copy()
    changed.options, changed.weather = replace(state.options, climate=climate), None
    changed.route.legs = [replace(leg, climate=None) for leg in state.route.legs]
    return changed


def repaired(state: State) -> State:
    changed = state.copy()
    ship = changed.ship
    ship.armour, ship.seaworthiness, changed.refit_days = ship.max_armour, ship.max_seaworthiness, 0
    for part in ship.components:
        part.hp = part.max_hp
    return changed


def well_stored(state: State) -> State:
    changed = state.copy()
    changed.hold.food = changed.hold.water = limits.STORES
    return changed


def _with_officer(state: State, new: Officer) -> State:
    changed, (post,) = state.copy(), new.posts
    others = [
        replace(officer, posts=[each for each in officer.posts if each != post])
        for officer in state.crew.officers
        if officer.posts != [post]
    ]
    taken = {officer.id for officer in others}
    free = next(id for n in range(len(taken) + 1) if (id := f"what-if-{n}") not in taken)
    changed.crew.officers = [*others, replace(new, id=free)]
    return changed
