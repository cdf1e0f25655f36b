"""What a file was read as, and why one is refused."""

from dataclasses import asdict, dataclass, field
from typing import Any

from common.refusals import Refusal
from hazards.engine.characters import Character
from hazards.engine.crew import USUAL_BONUS
from hazards.engine.sheet import Sheet

FILE_BYTES = 10_000_000
TABLE_BYTES = 1_000_000
UNPACKED_BYTES = 10_000_000
ROWS = 2_000
COLUMNS = 100
SHIPS = 100
SHEETS = 12
LIST_ENTRIES = 20_000


class BadFile(Refusal):
    """The file cannot be imported. The message names the cause."""


class OwnExport(BadFile):
    def __init__(self) -> None:
        super().__init__("This is one of Shipslog's own exports, which come in as a campaign.")


@dataclass(slots=True)
class ReadShip:
    sheet: Sheet
    preset: str
    berths: int
    cargo_tons: float
    # What the file lacked and the preset gave: "hands", "helm", "hull.threshold" and so on.
    borrowed: list[str]
    notes: list[str]

    @property
    def pace(self) -> float:
        return self.sheet.ship.pace(self.sheet.crew.hands)


@dataclass(slots=True)
class ListedPerson:
    """None stands for a figure that the roster does not give."""

    name: str
    row: int
    written_post: str
    written_title: str = ""
    # These two follow from what is written, and from the ship's rules.
    posts: list[str] = field(default_factory=list)
    title: str = ""
    bonus: int | None = None
    seamanship: int | None = None
    is_player: bool | None = None
    skills: dict[str, int] = field(default_factory=dict)
    note: str = ""
    secret_note: str = ""
    loyalty: int | None = None
    # What a character sheet gave. `skills` then follow from it, and from the ship's rules.
    character: Character | None = None


@dataclass(slots=True)
class Reading:
    source: str
    ships: list[ReadShip] = field(default_factory=list)
    people: list[ListedPerson] = field(default_factory=list)
    # The crew with no names, if a roster counts them.
    hands: int | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def is_of_characters(self) -> bool:
        return any(person.character for person in self.people)


def as_json(reading: Reading) -> dict[str, Any]:
    found = (
        {"ships": [_ship(ship) for ship in reading.ships]}
        if reading.ships
        else {"people": [_person(person) for person in reading.people], "hands": reading.hands}
    )
    return found | {"source": reading.source, "notes": reading.notes}


def _ship(read: ReadShip) -> dict[str, Any]:
    ship = read.sheet.ship
    return {
        "name": ship.name,
        "pace": _plain(read.pace),
        "hands": read.sheet.crew.hands,
        "quality": read.sheet.crew.base_quality,
        "armour": ship.armour,
        "seaworthiness": ship.seaworthiness,
        "berths": read.berths,
        "cargo_tons": _plain(read.cargo_tons),
        "components": [
            {name: _plain(value) for name, value in asdict(part).items()}
            for part in ship.components
        ],
        "preset": read.preset,
        "from_preset": read.borrowed,
        "notes": read.notes,
    }


def _person(person: ListedPerson) -> dict[str, Any]:
    return {
        "name": person.name,
        "posts": person.posts,
        "bonus": USUAL_BONUS if person.bonus is None else person.bonus,
        "bonus_given": person.bonus is not None,
        "skills": person.skills,
        "seamanship": person.seamanship,
        "is_player": bool(person.is_player),
    } | ({"not_counted": person.character.not_counted} if person.character else {})


def _plain(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value
