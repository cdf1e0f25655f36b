"""What an import's preview shows: where a ship's figures came from, and what a roster changes."""

from dataclasses import dataclass
from typing import NamedTuple

from common import measures
from common.measures import worded
from hazards.engine.presets import PRESETS
from hazards.engine.ship import Component
from ships import queries
from ships.duties import Duties
from ships.models import Ship
from ships.readers import Person, ReadShip
from ships.services.importing import apply_roster


class Figure(NamedTuple):
    value: float
    borrowed: bool


@dataclass(frozen=True, slots=True)
class Preview:
    read: ReadShip

    @property
    def preset(self) -> str:
        return PRESETS[self.read.preset].name.lower()

    @property
    def figures(self) -> dict[str, Figure]:
        read, ship, crew = self.read, self.read.sheet.ship, self.read.sheet.crew
        return {
            label: self._figure(name, value, name)
            for label, name, value in (
                (worded("{Units} a day"), "pace", read.pace),
                ("Hands", "hands", crew.hands),
                ("Quality", "quality", crew.base_quality),
                ("Armour", "armour", ship.armour),
                ("Seaworthiness", "seaworthiness", ship.seaworthiness),
                ("Berths", "berths", read.berths),
                ("Cargo, tons", "cargo_tons", read.cargo_tons),
            )
        }

    @property
    def figures_in_use(self) -> dict[str, Figure]:
        """A ship built for pace shows the wind rules' figures only if the file gave them."""
        unused = ("Armour", "Seaworthiness") if PRESETS[self.read.preset].sailing == "pace" else ()
        return {
            label: figure
            for label, figure in self.figures.items()
            if not (figure.borrowed and label in unused)
        }

    def _figure(self, name: str, value: float, key: str) -> Figure:
        if name in ("pace", "pace_loss"):
            value = measures.active().unit.from_miles(value)
        return Figure(value, key in self.read.borrowed)

    @property
    def borrowed(self) -> list[str]:
        """All that the preset gave, in words."""
        words = [label for label, figure in self.figures.items() if figure.borrowed]
        for part, whole, figures in self.components:
            if whole:
                words.append(part.name)
            elif any(figure.borrowed for figure in figures.values()):
                words.append(f"{part.name}, in part")
        return words

    @property
    def components(self) -> list[tuple[Component, bool, dict[str, Figure]]]:
        borrowed = self.read.borrowed
        names = ("max_hp", "threshold", "ac", "pace", "pace_loss", "hands_needed")
        return [
            (
                part,
                part.id in borrowed,
                {n: self._figure(n, getattr(part, n), f"{part.id}.{n}") for n in names},
            )
            for part in self.read.sheet.ship.components
        ]


class LostPosts(NamedTuple):
    name: str
    posts: str
    # Whether they go ashore, if the GM leaves that choice ticked.
    dismissed: bool


@dataclass(frozen=True, slots=True)
class RosterChanges:
    """What a roster would do to the people whom one ship already has."""

    updated: list[str]
    returning: list[str]
    losing: list[LostPosts]


def roster_changes(ship: Ship, people: list[Person], duties: Duties) -> RosterChanges:
    before, ashore = queries.sheet(ship).crew.officers, queries.ashore(ship)
    crew = queries.sheet(ship).crew
    apply_roster(crew, ashore, people, dismiss=True)
    after = {officer.id: officer.posts for officer in crew.officers}
    listed = {person.name.casefold() for person in people}
    titles = duties.including(before).posts
    return RosterChanges(
        updated=[each.name for each in before if each.name.casefold() in listed],
        returning=[each.name for each in ashore if each.id in after],
        losing=[
            LostPosts(each.name, " and ".join(lost), dismissed=each.id not in after)
            for each in before
            if (lost := [titles[post] for post in each.posts if post not in after.get(each.id, ())])
        ],
    )
