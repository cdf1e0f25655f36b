"""A prize as she is found."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace

from common.refusals import Refusal
from hazards.engine import limits
from hazards.engine.company import Consignment
from hazards.engine.presets import PRESETS
from hazards.engine.sheet import Sheet
from hazards.engine.ship import ComponentKind, Hold


def as_found(sheet: Sheet, damage: Mapping[ComponentKind, int], hands: int | None) -> Sheet:
    """Each component of a kind takes that kind's damage, whatever its threshold."""
    found = deepcopy(sheet)
    for part in found.ship.components:
        part.hp = max(0, part.hp - damage.get(part.kind, 0))
    if not found.ship.hull.hp:
        raise Refusal(f"That would sink her: her hull has only {sheet.ship.hull.hp:,} HP.")
    if hands is not None:
        found.crew.hands = hands
    return found


def usual_prize_crew(hands: int, preset: str) -> int:
    """What is suggested: a quarter of those that either ship has, whichever is fewer."""
    return min(hands, max(1, min(hands, PRESETS[preset].ship().usual_hands) // 4))


def provisioned(found: Sheet, crew: Consignment, days: int) -> Hold:
    """Her hold, with at least so many days of stores for her own people and the prize crew."""
    own = sum(not each.is_gone for each in found.crew.officers) + found.crew.hands
    rations = min(
        limits.STORES, days * (own + found.hold.passengers + crew.hands + len(crew.people))
    )
    return replace(
        found.hold, food=max(found.hold.food, rations), water=max(found.hold.water, rations)
    )
