"""A roll in words: what it was for, its arithmetic, and whose die it was."""

from dataclasses import dataclass

from common.words import signed
from hazards.engine.records import CALLED, Roll
from voyages.log.words import capital

_PURPOSES = {
    "course.astray": "Which way she strays",
    "course.drift": "Which way she drifts",
    "encounter.again": "Which encounter, of those not yet met",
    "encounter.kind": "Which encounter",
    "encounter.occurs": "Chance of an encounter",
    "encounter.now": "Which encounter",
    "fumble.damage": "Damage from the fumble",
    "fumble.dice": "How bad a fumble",
    "lane.sail": "Chance of a sail on the lane",
    "hazard.kind": "Which hazard",
    "hazard.occurs": "Chance of a hazard",
    "heave_to.recovery": "Seaworthiness regained",
    "morale.check": "Morale",
    "mutiny.check": "Mutiny check",
    "shore.damage": "Damage from striking",
    "mutiny.recovery": "Quality regained",
    "navigation.check": "Navigation",
    "repair.amount": "HP repaired",
    "repair.check": "Repairs",
    "seamanship": "Seamanship",
    "seamanship.confirm": "Escaping the fumble",
    "seaworthiness": "Seaworthiness",
    "swamping.recovery": "Seaworthiness regained",
    "wind.band": "Wind band",
    "wind.damage": "Damage from the wind",
    "wind.from": "Wind direction",
    "wind.holds": "Whether the wind holds",
    "wind.speed": "Speed in a gale",
    "wind.strength": "Wind strength",
}
_FAMILIES = {
    "encounter.redraw": "Another encounter",
    "jobs.catch": "The catch",
    "jobs.fish": "Fishing",
}
_PARTS = {
    "boost": "days of high spirits",
    "spread": "how far it spreads",
    "pick": "where it spreads",
}


@dataclass(frozen=True, slots=True)
class ToldRoll:
    purpose: str
    who: str
    dice: str
    value: int | None
    # Such as "+4 = 17 against 15".
    arithmetic: str
    verdict: str
    source: str

    @property
    def label(self) -> str:
        return f"{self.purpose}, {self.who}" if self.who else self.purpose

    @property
    def detail(self) -> str:
        """What stands beside a picture of the die."""
        return self._after(self.dice)

    def __str__(self) -> str:
        shown = f"{self.dice} shows {self.value}" if self.value is not None else ""
        return f"{self.label}: {self._after(shown)}"

    def _after(self, dice: str) -> str:
        body = ", ".join(filter(None, [f"{dice} {self.arithmetic}".strip(), self.verdict]))
        return (body or "rolled") + (f" ({self.source})" if self.source else "")


def purpose(roll: Roll) -> str:
    if roll.key in _PURPOSES:
        return _PURPOSES[roll.key]
    if roll.post == CALLED:
        return roll.skill
    if family := _FAMILIES.get(roll.key.rpartition(".")[0]):
        return family
    kind, *rest = roll.key.split(".")
    name = roll.hazard or capital(kind.replace("_", " ").replace("-", " "))
    if rest and rest[0].isdigit():
        round, *rest = rest
        if round != "1" and kind != "incident":
            name += f", round {round}"
    return name if roll.post or not rest else f"{name}: {_PARTS.get(rest[0], rest[0])}"


def tell_roll(roll: Roll) -> ToldRoll:
    who = roll.post_name
    if roll.post == CALLED:
        who = roll.officer_name
    elif roll.officer_name:
        who = f"{roll.officer_name} as {who.lower()}"
    verdict = "" if roll.passed is None else "pass" if roll.passed else "fail"
    if roll.value and 0 < roll.value <= len(roll.among):
        verdict = roll.among[roll.value - 1]
    if roll.vacant:
        return ToldRoll(purpose(roll), who, "", None, "nobody to roll", "fail", "")
    source = "typed" if roll.typed else "the app’s die"
    if roll.by:
        source = "typed by the player" if roll.typed else "the app’s die, for the player"
    dice = roll.dice.thrown.removeprefix("1" if roll.dice.lowest_value == 1 else "")
    return ToldRoll(purpose(roll), who, dice, roll.value, _arithmetic(roll), verdict, source)


def added_term(roll: Roll) -> str:
    """Such as "+1d4 (3)", or "" if the player added nothing."""
    if "d" in roll.added:
        return f"+{roll.added} ({roll.added_total})"
    return signed(roll.added_total) if roll.added else ""


def _arithmetic(roll: Roll) -> str:
    terms = []
    if roll.edge:
        terms.append(f"({roll.edge}{': ' * bool(roll.faces)}{', '.join(map(str, roll.faces))})")
    if roll.value is None and roll.total is not None:
        terms.append(f"total {roll.total}")
    elif roll.added or roll.total not in (None, roll.value):
        added = [signed(each) for each in (roll.plus, roll.bonus, roll.modifier) if each]
        times = [f"× {roll.dice.times}"] if roll.dice.times != 1 else []
        terms += [*times, *added, *filter(None, [added_term(roll)]), f"= {roll.total}"]
    if roll.target is not None:
        terms.append(
            f"against {roll.target}%" if roll.sides == 100 else f"against DC {roll.target}"
        )
    return " ".join(terms)
