"""The day, the ship and her run."""

from collections.abc import Iterator

from common.measures import worded
from common.words import listed
from hazards.reference.parts import Entry, ReferenceContext, Section, published, ruling


def sections(reading: ReferenceContext) -> Iterator[Section]:
    yield Section("the-day", "The day", list(_day(reading)))
    yield Section("ships", "The ship", list(_ship(reading)))
    yield Section("sailing", "The day’s run", list(_run(reading)))


def _day(reading: ReferenceContext) -> Iterator[Entry]:
    hazards = reading.pack.hazard_rules
    steps = {
        "wages build up": reading.plays("wages"),
        "rations are served": reading.plays("stores"),
        "a hazard may arise": hazards,
        "there may be an encounter": reading.plays("encounters"),
        "the wind is found": reading.wind,
        "each running hazard is faced": hazards,
        "a discontented crew may mutiny": hazards,
        "the ship sails": True,
        "the evening goes to morale and then to repairs": hazards,
    }
    yield ruling(f"Each day, in this order: {listed(step for step in steps if steps[step])}.")
    yield ruling(
        "The day stops as soon as she is no longer under way. So a day of "
        + (
            "mutiny makes no way, and one of arrival has no evening."
            if hazards
            else "wreck makes no way."
        )
    )


def _ship(reading: ReferenceContext) -> Iterator[Entry]:
    yield published(
        "A ship is a set of components, each with its own hit points. Damage below a component’s "
        "threshold does nothing; at or above it, all of it lands."
    )
    yield published("With her hull at 0 she is wrecked.")
    yield ruling(
        "The result that wrecks her still has all its effects, and nothing after it happens. The "
        "GM then confirms the loss, or rules that she stays afloat at 1 HP and free of what "
        "wrecked her."
    )
    yield published(
        f"Sails and oars each have a pace in {worded('{units}')} a day, and lose part of it for "
        "each full step of damage. At 0 HP they give none, nor do oars with fewer hands than "
        "they need."
    )
    yield ruling(
        "With her helm at 0 she goes astray on each day that she moves. A boat that was built "
        "without a helm steers well enough."
    )


def _run(reading: ReferenceContext) -> Iterator[Entry]:
    if reading.pace:
        yield published("By pace, the day’s run is the best pace among her sails and oars.")
    yield ruling("Being slowed halves the day’s run: once, however many things slow her.")
    yield ruling(
        "Astray, she rolls a d8 and sails her whole run (roll − 1) × 45° clockwise of her "
        "course, so a 1 is on course after all. Next day she steers for her goal from wherever "
        "she then is."
    )
