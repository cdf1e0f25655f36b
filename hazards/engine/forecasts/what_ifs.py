"""The same voyage with one thing changed. Each gives a new state and leaves the old alone."""

from dataclasses import replace

from hazards.engine import limits
from hazards.engine.crew import CAPTAIN, Officer
from hazards.engine.packs.schema import Pack
from hazards.engine.state import State


def vacant_posts(pack: Pack, state: State) -> list[str]:
    return [post for post in pack.posts if state.crew.holder(post) is None]


def posts_filled(state: State, posts: list[str]) -> State:
    """By an officer of the usual skill."""
    changed = state.copy()
    if len(changed.crew.officers) == limits.OFFICERS:
        # More names than there can be posts, so somebody without one can make room.
        changed.crew.officers.remove(next(each for each in state.crew.officers if not each.posts))
    changed.crew.officers.append(Officer("forecast-new-officer", "New officer", posts))
    return changed


def better_captain(state: State, bonus: int, seamanship: int) -> State:
    """Every bonus of the captain's, and their Seamanship, is higher by so much."""

    def bettered(captain: Officer) -> Officer:
        return replace(
            captain,
            bonus=min(limits.BONUS, captain.bonus + bonus),
            skills={skill: min(limits.BONUS, was + bonus) for skill, was in captain.skills.items()},
            seamanship=min(limits.SEAMANSHIP, captain.seamanship + seamanship),
        )

    changed = state.copy()
    changed.crew.officers = [
        bettered(officer) if CAPTAIN in officer.posts else officer
        for officer in state.crew.officers
    ]
    return changed


def other_climate(state: State, climate: str) -> State:
    """On every leg, and from tomorrow."""
    changed = state.copy()
    changed.options, changed.weather = replace(state.options, climate=climate), None
    changed.route.legs = [replace(leg, climate=None) for leg in state.route.legs]
    return changed


def repaired(state: State) -> State:
    changed = state.copy()
    changed.ship.repair_in_full()
    changed.refit_days = 0
    return changed


def well_stored(state: State) -> State:
    changed = state.copy()
    changed.hold.food = changed.hold.water = limits.STORES
    return changed
