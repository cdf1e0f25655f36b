"""What passes at the table between steps. It is no part of her history, and is not exported.

Both are columns of the voyage, so that a day on which nobody uses them costs no query.
"""

from dataclasses import dataclass, field

from pydantic import TypeAdapter

from hazards.engine.route import Spot


@dataclass(frozen=True)
class Vote:
    name: str
    # Its place among the options.
    option: int


@dataclass(frozen=True)
class Question:
    """Each ship of a company has a copy, with the same `ticket`."""

    words: str
    options: list[str]
    of_places: bool = False
    ticket: int = 0
    # By ship's id and officer's key.
    votes: dict[str, Vote] = field(default_factory=dict)
    # It lapses once she has begun a later day.
    last_day: int | None = None
    # The step that tells the decision. Undoing that opens the question again.
    decided_in: int | None = None

    @property
    def is_wordy(self) -> bool:
        """Its options are too long to stand side by side on a phone."""
        return any(len(it) > 16 or max(map(len, it.split())) > 8 for it in self.options)

    @property
    def tally(self) -> list[tuple[str, list[str]]]:
        """Each option, with the names of those who are for it."""
        return [
            (option, sorted(vote.name for vote in self.votes.values() if vote.option == at))
            for at, option in enumerate(self.options)
        ]


@dataclass(frozen=True)
class Pointer:
    """Where one player points, in miles from her start, for the rest of that day."""

    name: str
    day: int
    spot: Spot | None
    # When they have pointed in the last minute, in seconds since the epoch.
    times: list[float]


QUESTION: TypeAdapter[Question | None] = TypeAdapter(Question | None)
POINTERS = TypeAdapter(dict[str, Pointer])


def seat_key(ship_id: int, officer_key: str) -> str:
    """Two ships of a company may each have a `cook`."""
    return f"{ship_id}/{officer_key}"
