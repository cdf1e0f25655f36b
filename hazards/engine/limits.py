"""How large a figure may be. Forms, packs, scenario files and imports all refuse past these."""

from typing import Annotated

from pydantic import ConfigDict, Field, StringConstraints

NAME_LENGTH = 80
TEXT_LENGTH = 600
HP = 100_000
PACE = 10_000
HANDS = 10_000
ARMOUR = 1_000
SEAWORTHINESS = 1_000
QUALITY = 10
BONUS = 50
SEAMANSHIP = 300
DC = 100
WIND = 200
HAZARD_DAYS = 365
# The most that one order to winter takes, whatever the calendar.
WINTER_DAYS = 250
DAYS = 10_000
MILES = 1_000_000
STORES = 100_000_000
GOLD = 1_000_000_000
COMPONENTS = 60
OFFICERS = 100
LEGS = 50
# On one leg. Each day astray can add one.
BENDS = 2 * DAYS
POSTS = 24
SKILLS = 60
ROUNDS = 100
LOYALTY = 3
SHIPS_IN_COMPANY = 8

# Schemas are built at first use. All of them together would add a second to every command.
STRICT = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)

# PostgreSQL cannot store a NUL, and no other control character belongs in a name.
Name = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, min_length=1, max_length=NAME_LENGTH, pattern=r"^[^\x00-\x1f]*$"
    ),
]
Title = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=NAME_LENGTH, pattern=r"^[^\x00-\x1f]*$"),
]
Text = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=TEXT_LENGTH, pattern=r"^[^\x00]*$")
]
# No dots, because ids are joined with dots into roll keys.
Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=40)]
Hp = Annotated[int, Field(ge=0, le=HP)]
Pace = Annotated[float, Field(ge=0, le=PACE)]
Hands = Annotated[int, Field(ge=0, le=HANDS)]
Armour = Annotated[int, Field(ge=0, le=ARMOUR)]
Seaworthiness = Annotated[int, Field(ge=0, le=SEAWORTHINESS)]
Quality = Annotated[int, Field(ge=-QUALITY, le=QUALITY)]
Bonus = Annotated[int, Field(ge=-BONUS, le=BONUS)]
Loyalty = Annotated[int, Field(ge=-LOYALTY, le=LOYALTY)]
Seamanship = Annotated[int, Field(ge=0, le=SEAMANSHIP)]
Dc = Annotated[int, Field(ge=1, le=DC)]
Strength = Annotated[int, Field(ge=0, le=WIND)]
Bearing = Annotated[float, Field(ge=0, le=360)]
HazardDays = Annotated[int, Field(ge=1, le=HAZARD_DAYS)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Percent = Annotated[int, Field(ge=0, le=100)]
Stores = Annotated[float, Field(ge=0, le=STORES)]
Gold = Annotated[float, Field(ge=0, le=GOLD)]
