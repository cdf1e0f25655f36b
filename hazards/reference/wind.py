"""The wind table, Seamanship and the weather."""

from collections.abc import Iterator

from common import measures
from hazards.reference.parts import (
    Entry,
    ReferenceContext,
    ReferenceTable,
    Rule,
    Section,
    published,
    ruling,
)

_CHANCE = {
    "minus_wind": ruling("The chance is the captain’s Seamanship less the wind’s strength."),
    "plain": Rule("house", "The chance is the captain’s Seamanship, whatever the wind."),
}
_EXTREMES = {
    "rq3": published(
        "The lowest twentieth of the rolls that succeed are criticals, and the highest twentieth "
        "of those that fail are fumbles. A 1 is always a critical, and 100 always a fumble."
    ),
    "mythras": Rule(
        "house",
        "A critical is up to a tenth of the chance, rounded up. A fumble is 99 or 100, or 100 "
        "alone when the chance is over 100.",
    ),
}
_WIND_DAMAGE = {
    "lost_roll": ruling(
        "When she loses that roll, the hull takes the band’s damage less her armour."
    ),
    "any_failure": Rule(
        "house", "On every plain failure, the hull takes the band’s damage less her armour."
    ),
    "never": Rule("house", "The wind never damages the hull."),
}


def sections(reading: ReferenceContext) -> Iterator[Section]:
    if reading.wind:
        yield Section("wind", "Wind", list(_wind(reading)))
        yield Section("seamanship", "Seamanship", list(_seamanship(reading)))
    if reading.wind or reading.plays("weather"):
        yield Section("weather", "Weather", list(_weather(reading)))


def _wind(reading: ReferenceContext) -> Iterator[Entry]:
    rules = reading.pack.wind
    yield ReferenceTable(
        reading.whose("published", "wind.bands"),
        "Speed in knots, by point of sail",
        ("Band", "Strength", "Before or quarter", "Half", "Head", "Damage"),
        [(it.name, it.strength, it.before, it.half, it.head, it.damage) for it in rules.bands],
    )
    yield ruling(
        "The point of sail is the angle between her course and where the wind comes from: under "
        "67.5° is a head wind, under 112.5° a half wind, under 157.5° on the quarter, and the rest "
        "before. A range of knots is rolled, after Seamanship."
    )
    knot = "a mile" if measures.active().unit == measures.MILE else measures.distance(1, 2)
    yield ruling(
        f"A knot is {knot} an hour. Her run under sail is knots × {reading.options.hours} hours × "
        "the share of their full pace that her best sails still have."
    )
    yield Rule(
        reading.whose("ruling", "wind.rowing_up_to"),
        f"Up to strength {rules.rowing_up_to} she rows instead, if her oars’ pace is better.",
    )


def _seamanship(reading: ReferenceContext) -> Iterator[Entry]:
    rules, options = reading.pack.wind, reading.options
    yield published(
        "Every day the captain rolls a d100, and succeeds on the chance or less. A roll of 1 to 5 "
        "always succeeds, and 96 to 100 always fails. With no captain, Seamanship is 0."
    )
    yield _CHANCE[options.seamanship]
    yield _EXTREMES[options.percentile]
    yield published(
        "A success is normal speed. A critical makes the run under sail a fifth longer."
    )
    yield published(
        "A failure is poor progress. If her seaworthiness is below the wind’s strength, she "
        "rolls a d100 against 50, less 5 for each point of the difference, and at least 5. A "
        "higher roll costs 1 seaworthiness."
    )
    yield _WIND_DAMAGE[options.wind_damage]
    yield Rule(
        reading.whose("published", "wind.fumble_dice"),
        "On a fumble she runs aground or capsizes. Seaworthiness falls by the wind’s strength. "
        f"Roll {rules.fumble_dice}, and that many d6 of damage to the hull; then armour falls by "
        "1 for each of those dice.",
    )
    if options.confirm_fumble:
        yield Rule("house", "If a second roll at the same chance succeeds, it is only a failure.")
    yield ruling(
        "Poor progress halves the run, on top of being slowed, and a fumble makes no way. Armour "
        "is taken once off a fumble’s whole damage. Thresholds do not count against the wind or "
        "a fumble, and armour counts against nothing else."
    )
    yield Rule(
        reading.whose("ruling", "wind.swamping_recovery"),
        "At seaworthiness 0 she is swamped and makes no way, until the GM says how it ended. "
        f"Bailed out, her seaworthiness becomes {rules.swamping_recovery}. Foundered, she is "
        "wrecked.",
    )
    if reading.voyage is None:
        yield ruling(
            "A voyage can choose otherwise: the plain skill as the chance, the criticals and "
            "fumbles of Mythras, wind damage on every failure or never, and a second roll to "
            "escape a fumble."
        )


def _weather(reading: ReferenceContext) -> Iterator[Entry]:
    pack = reading.pack
    if not reading.wind:
        yield ruling("Each day has a wind to describe, which changes nothing. The GM may set it.")
        return
    yield ruling(
        "Yesterday’s band and direction stay if a d10 is at most the climate’s hold. If not, a "
        "d100 gives the band by the shares below, and a d16 the direction: 1 to 8 are north and "
        "on round the compass, and 9 to 16 the prevailing wind. The strength is rolled within "
        "the band daily."
    )
    yield ruling("The GM may set any day’s wind, which leaves the rolled weather as it was.")
    yield ReferenceTable(
        reading.whose("ruling", "climates"),
        "Climates, in days out of 100",
        ("Climate", "Hold", *(band.name for band in pack.wind.bands)),
        [(climate.name, climate.hold, *climate.shares) for climate in pack.climates.values()],
    )
