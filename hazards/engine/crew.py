"""A crew: hands, quality and officers."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from hazards.engine import limits
from hazards.engine.limits import Bonus, Count, Hands, Id, Name, Quality, Seamanship, Text, Title

CAPTAIN = "captain"
PASSENGER = "Passenger"
STARTING_QUALITY = 4
USUAL_BONUS = 4
USUAL_SEAMANSHIP = 70
SECRET_NOTE_LENGTH = 2_000

PersonState = Literal["fit", "hurt", "in_irons", "away", "dead"]
GONE = ("away", "dead")
# The states that pass by themselves, on a set day.
TEMPORARY = ("hurt", "in_irons", "away")


def clamp_quality(score: int) -> int:
    return max(-limits.QUALITY, min(limits.QUALITY, score))


MOODS = ("murderous", "mutinous", "grumbling", "willing", "devoted")


def mood(quality: int, mutiny_line: int = 0) -> str:
    """Quality in a word. Below `mutiny_line`, the pack's figure, there is a daily mutiny check."""
    if quality < mutiny_line:
        return "mutinous" if quality >= mutiny_line - 5 else "murderous"
    return "devoted" if quality >= 7 else "willing" if quality >= 4 else "grumbling"


@dataclass(slots=True)
class Person:
    """Anyone aboard with a name. One with no post is a named hand, who can stand in."""

    id: Id
    name: Name
    posts: Annotated[list[Id], Field(max_length=limits.POSTS)] = field(default_factory=list)
    bonus: Bonus = USUAL_BONUS
    skills: Annotated[dict[Id, Bonus], Field(max_length=limits.SKILLS)] = field(
        default_factory=dict
    )
    seamanship: Seamanship = USUAL_SEAMANSHIP
    is_player: bool = False
    # What they are called aboard, such as "Lookout". It gives no duty.
    title: Title = ""
    # Players see it. A secret note and loyalty are kept outside the state, since every step shows.
    note: Text = ""
    state: PersonState = "fit"
    # Dawns until they are fit again, or 0 for no set day. Unlike a day's number, a count holds
    # from one voyage to the next.
    back_in: Annotated[int, Field(ge=0, le=limits.DAYS)] = 0

    def __post_init__(self) -> None:
        # Here, so that it holds for every edit, and for those who were stored dead with a day.
        if self.state not in TEMPORARY:
            self.back_in = 0

    @property
    def is_fit(self) -> bool:
        return self.state == "fit"

    @property
    def is_gone(self) -> bool:
        return self.state in GONE

    @property
    def can_take_post(self) -> bool:
        """The hurt can, though it is vacant until they are fit."""
        return self.state in ("fit", "hurt")

    def back_on(self, today: int) -> int | None:
        return today + self.back_in if self.back_in else None

    def bonus_for(self, skill: str) -> int:
        return self.skills.get(skill, self.bonus)


@dataclass(slots=True)
class CrewState:
    hands: Hands
    base_quality: Quality = STARTING_QUALITY
    officers: Annotated[list[Person], Field(max_length=limits.OFFICERS)] = field(
        default_factory=list
    )
    # The last day on which each boost counts.
    boosts: list[Count] = field(default_factory=list)

    def __post_init__(self) -> None:
        posts = [post for officer in self.officers for post in officer.posts]
        if len(set(posts)) != len(posts):
            raise ValueError("two officers hold the same post")
        if len({officer.id for officer in self.officers}) != len(self.officers):
            raise ValueError("two officers have the same id")

    @property
    def quality(self) -> int:
        if not self.boosts:
            return self.base_quality
        return clamp_quality(self.base_quality + len(self.boosts))

    def holder(self, post: str) -> Person | None:
        """Who does that post's work today. It is vacant while its incumbent is not fit."""
        for officer in self.officers:
            if post in officer.posts:
                return officer if officer.state == "fit" else None
        return None

    def incumbent(self, post: str) -> Person | None:
        """Whose post it is, fit or not."""
        return next((officer for officer in self.officers if post in officer.posts), None)

    def officer(self, officer_id: str | None) -> Person | None:
        return next((officer for officer in self.officers if officer.id == officer_id), None)
