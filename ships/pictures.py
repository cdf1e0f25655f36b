"""Lays out a picture of a ship: which piece stands where, and how hurt it looks."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hazards.engine.ship import ShipState
from ships import outlines
from ships.outlines import Build, Outline

TALL_HULL_HP = 300
# Where the masts stand and how tall they are, for each number of them.
MASTS = {
    1: ((200, 1.0),),
    2: ((160, 1.0), (262, 0.88)),
    3: ((118, 0.78), (200, 1.04), (282, 0.86)),
}
LABELS = {
    "sails": ("Sails", 338, 18),
    "helm": ("Helm", 56, 92),
    "other": ("Gear", 58, 18),
    "oars": ("Oars", 62, 244),
    "hull": ("Hull", 186, 244),
    "weapon": ("Weapons", 324, 244),
}


class ComponentState(NamedTuple):
    """All that the picture needs of a component."""

    name: str
    kind: str
    hp: int
    max_hp: int

    @property
    def lost(self) -> float:
        return 1 - self.hp / self.max_hp

    @property
    def state(self) -> str:
        if self.hp in (0, self.max_hp):
            return "whole" if self.hp else "destroyed"
        return "crippled" if self.lost > 0.5 else "damaged"

    def __str__(self) -> str:
        return f"{self.name}: {self.hp} of {self.max_hp} HP"


@dataclass(frozen=True, slots=True)
class DrawnComponent:
    part: ComponentState
    place: str
    paths: dict[str, str]


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    state: str
    x: int
    y: int

    @property
    def width(self) -> int:
        return 20 + 10 * len(self.text)


@dataclass(frozen=True, slots=True)
class ShipPicture:
    description: str
    trim: str
    rigging: str
    pieces: list[DrawnComponent]
    labels: list[Label]


def conditions(ship: ShipState) -> tuple[ComponentState, ...]:
    return tuple(
        ComponentState(part.name, part.kind, part.hp, part.max_hp) for part in ship.components
    )


def draw(name: str, parts: Sequence[ComponentState]) -> ShipPicture:
    of = {kind: [part for part in parts if part.kind == kind] for kind in LABELS}
    [hull] = of["hull"]
    build, masts = _build(hull, sails=len(of["sails"]), rowed=bool(of["oars"]))
    rig = list(zip(_share(of["sails"], masts), MASTS.get(masts, ()), strict=True))
    hurt = [str(part) for part in parts if part.lost]
    return ShipPicture(
        description=f"{name}. {'; '.join(hurt) or 'No damage'}.",
        # She sits lower as her hull loses HP, and tilts stern down at 0.
        trim=f"translate(0 {hull.lost * 6:.1f})" if hull.hp else "rotate(-9 300 200)",
        rigging="".join(
            f"M{x - 62} {build.deck}L{x} {build.deck - 140 * size:.0f}L{x + 62} {build.deck}"
            for part, (x, size) in rig
            if part.hp
        ),
        pieces=[
            *_aloft(build, rig),
            *_on_deck(build, of),
            _piece(hull, build.hull),
            *_outboard(build, of),
        ],
        labels=[_label(kind, group) for kind, group in of.items() if any(p.lost for p in group)],
    )


def _build(hull: ComponentState, *, sails: int, rowed: bool) -> tuple[Build, int]:
    if not sails:
        return outlines.OPEN, 0
    if hull.max_hp >= TALL_HULL_HP and not rowed:
        return outlines.TALL, 3
    if hull.max_hp > TALL_HULL_HP or sails > 1:
        return outlines.TALL, min(3, max(2, sails))
    return (outlines.LONG if rowed or hull.max_hp <= 60 else outlines.TALL), 1


def _share(parts: list[ComponentState], places: int) -> list[ComponentState]:
    """One component for each place in the picture: repeated if too few, the worst if too many."""
    if len(parts) > places:
        return sorted(parts, key=lambda part: -part.lost)[:places]
    return [parts[place * len(parts) // places] for place in range(places)] if parts else []


def _spread(
    parts: list[ComponentState], most: int, gap: int
) -> Iterable[tuple[ComponentState, int]]:
    shown = _share(parts, min(len(parts), most))
    return ((part, 205 + gap * (2 * n + 1 - len(shown)) // 2) for n, part in enumerate(shown))


def _aloft(
    build: Build, rig: list[tuple[ComponentState, tuple[int, float]]]
) -> Iterator[DrawnComponent]:
    if len(rig) > 1 and rig[-1][0].hp:
        yield _piece(rig[-1][0], outlines.JIB)
    sails = outlines.ONE_SAIL if len(rig) == 1 else outlines.TWO_SAILS
    for part, (x, size) in rig:
        yield _piece(part, sails, f"translate({x} {build.deck}) scale({size})")


def _on_deck(build: Build, of: dict[str, list[ComponentState]]) -> Iterator[DrawnComponent]:
    for part in _share(of["helm"], 1):
        yield _piece(part, outlines.WHEEL, "translate({} {})".format(*build.helm))
    for part, x in _spread(of["other"], most=7, gap=20):
        yield _piece(part, outlines.CRATE, f"translate({x + 10} {build.deck})")
    for part in _share([part for part in of["weapon"] if _is_ram(part)], 1):
        yield _piece(part, outlines.RAM, "translate(320 198)")


def _outboard(build: Build, of: dict[str, list[ComponentState]]) -> Iterator[DrawnComponent]:
    for part, x in _spread([part for part in of["weapon"] if not _is_ram(part)], most=8, gap=24):
        yield _piece(part, outlines.PORT, f"translate({x} {build.ports})")
    count, gap, size = (3, 44, 1.6) if build is outlines.OPEN else (8, 22, 0.9)
    for number, (part, x) in enumerate(_spread(_share(of["oars"], count), count, gap)):
        # Damage to oars shows as snapped ones, scattered along the row.
        snapped = number * 5 % count < min(count - 1, math.ceil(part.lost * count)) or not part.hp
        paths = {"ruin": outlines.OAR.ruin} if snapped else _paths(outlines.OAR, lost=0)
        yield DrawnComponent(part, f"translate({x} {build.locks}) scale({size})", paths)


def _is_ram(part: ComponentState) -> bool:
    return bool(re.search(r"\bram\b", part.name, re.IGNORECASE))


def _piece(part: ComponentState, outline: Outline, place: str = "") -> DrawnComponent:
    ruined = not part.hp and outline.ruin
    return DrawnComponent(
        part, place, {"ruin": outline.ruin} if ruined else _paths(outline, part.lost)
    )


def _paths(outline: Outline, lost: float) -> dict[str, str]:
    scars = "".join(outline.scars[: math.ceil(lost * len(outline.scars))])
    paths = {"body": outline.body, "lines": outline.lines, "spars": outline.spars, "scars": scars}
    return {name: path for name, path in paths.items() if path}


def _label(kind: str, parts: list[ComponentState]) -> Label:
    word, x, y = LABELS[kind]
    total = ComponentState(word, kind, sum(p.hp for p in parts), sum(p.max_hp for p in parts))
    left = f"{max(1, 100 * total.hp // total.max_hp)}%" if total.hp else "lost"
    return Label(f"{word} {left}", total.state, x, y)
