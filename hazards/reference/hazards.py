"""How hazards arise, the group check, and each hazard in turn."""

from collections.abc import Iterator
from typing import assert_never

from common.words import counted, listed, score
from hazards.engine.packs.effects import Boost, ChangeQuality, Consequence, Damage, Effect, Loss
from hazards.engine.packs.schema import Grade, Hazard, Muster
from hazards.engine.packs.validation import GRADES
from hazards.reference.parts import (
    Entry,
    ReferenceContext,
    ReferenceTable,
    Rule,
    Section,
    on_a_roll,
    published,
    ruling,
)

_LOSSES = {
    "lose_hands": "of the hands are lost, rounded down",
    "spoil": "of the food spoils",
    "lose_cargo": "of the cargo is lost",
}
_CONSEQUENCES = {
    "slow": "slowed",
    "astray": "astray",
    "mutiny": "mutiny",
    "end": "it ends",
    "repeat": "another round",
}
_TIES = {"stalemate": "a stalemate", "success": "a success", "failure": "a failure"}


def sections(reading: ReferenceContext) -> Iterator[Section]:
    if not reading.pack.hazard_rules:
        return
    yield Section("hazards", "Hazards", list(_arising(reading)))
    yield Section("group-check", "The group check", list(_group_check(reading)))
    for kind, hazard in reading.pack.hazards.items():
        yield Section(f"hazard-{kind}", hazard.name, list(_hazard(reading, hazard)))


def _arising(reading: ReferenceContext) -> Iterator[Entry]:
    pack = reading.pack
    if pack.occurs.at_least > pack.occurs.die:
        yield Rule(pack.occurs.source, "A hazard arises only when the GM chooses one.")
    else:
        text = f"Unless the GM chooses, a hazard arises each morning that {on_a_roll(pack.occurs)}."
        yield Rule(pack.occurs.source, text)
        rows = [(row.roll, pack.hazards[row.hazard].name) for row in pack.kinds.rows]
        yield ReferenceTable(
            pack.kinds.source, "Which hazard", (f"d{pack.kinds.die}", "Hazard"), rows
        )
    order = ", ".join(hazard.name.lower() for hazard in pack.hazards.values())
    yield ruling(
        "A hazard that is already running does not start again, and keeps its DC. Running hazards "
        f"are faced in this order: {order}."
    )


def _group_check(reading: ReferenceContext) -> Iterator[Entry]:
    hazards = reading.pack.hazards.values()
    yield published(
        "Each post that a hazard lists rolls a d20 and adds its bonus. A total that reaches the DC "
        "passes; a natural 1 or 20 means nothing. A vacant post fails without a roll."
    )
    if any(hazard.crew_rolls for hazard in hazards):
        yield published("Where the crew is listed, it rolls one d20 and adds its quality.")
        yield ruling("A crew of no hands fails without a roll.")
    else:
        yield Rule("house", "The crew makes no roll.")
    yield published(
        "If all pass it is a total success, and if none does a total failure. Otherwise half or "
        "more passing is a success, so a tie succeeds."
    )
    barred = [post.name.lower() for post in reading.pack.posts.values() if not post.stand_in]
    but = f" but that of {listed(barred, 'or')}" if barred else ""
    text = f"The GM may name a stand-in for any post{but}."
    yield Rule("published" if barred == ["captain"] else "house", text)
    yield ruling("One person may hold several posts, and rolls for each.")
    yield ruling(
        "A result’s damage is rolled once and shared by all that it hits. Where it spreads, the "
        "components are drawn at random from those that still have HP."
    )


def _hazard(reading: ReferenceContext, hazard: Hazard) -> Iterator[Entry]:
    yield _severity(reading, hazard)
    if hazard.causes and not reading.for_players:
        causes = [(row.roll, row.text) for row in hazard.causes.rows]
        yield ReferenceTable(
            hazard.causes.source, "Its cause", (f"d{hazard.causes.die}", "Cause"), causes
        )
        yield ruling("The cause is rolled once, and is the GM’s secret until revealed.")
    rollers = [(reading.pack.posts[it.post].name, reading.check(it)) for it in hazard.duties]
    if hazard.crew_rolls:
        rollers.append(("The crew", "Crew quality"))
    caption = "Who rolls, unless others volunteer" if hazard.muster else "Who rolls"
    source = "ruling" if hazard.muster and hazard.source == "published" else hazard.source
    yield ReferenceTable(source, caption, ("Post", "Check"), rollers)
    grades = list(GRADES)
    if hazard.muster:
        yield from _muster(reading, hazard.muster)
        if (reading.options.tie or hazard.muster.tie) == "stalemate":
            grades.insert(2, "stalemate")
    results = [(it.replace("_", " ").capitalize(), _result(reading, hazard, it)) for it in grades]
    yield ReferenceTable(hazard.source, "What comes of it", ("Result", "Effects"), results)
    yield from _course(reading, hazard)


def _severity(reading: ReferenceContext, hazard: Hazard) -> ReferenceTable:
    table = hazard.severity
    headings = [f"d{table.die}", "DC", "What it is"]
    rows: list[list[object]] = [[row.roll, row.dc, row.text] for row in table.rows]
    if reading.wind and any(row.wind_at_least for row in table.rows):
        headings.append("Wind at least")
        for cells, row in zip(rows, table.rows, strict=True):
            cells.append(row.wind_at_least or "")
    return ReferenceTable(table.source, "How bad it is", headings, rows)


def _muster(reading: ReferenceContext, muster: Muster) -> Iterator[Entry]:
    yield Rule(
        muster.source,
        f"Each day up to {counted(muster.most, 'officer')} may volunteer. Whoever does not costs "
        "nothing, and keeps their evening. No pass is a total failure. At least "
        f"{muster.total_success_passes} passing and none failing is a total success, and each pass "
        "beyond that adds a day to a boost. Otherwise more passes than failures is a success, and "
        "fewer a failure.",
    )
    skill, tie = reading.pack.skills[muster.skill], reading.options.tie or muster.tie
    yield Rule(
        "ruling" if (muster.skill, tie) == ("persuasion", "stalemate") else "house",
        f"A volunteer from any other post rolls {muster.ability} ({skill}). A tie is {_TIES[tie]}.",
    )


def _result(reading: ReferenceContext, hazard: Hazard, grade: Grade) -> str:
    result = hazard.result(grade)
    effects = [it for it in result.effects if it.effect != "spoil" or reading.plays("stores")]
    phrases = [effect_in_words(effect) for effect in effects]
    over = result.has("end") or (result.has("mutiny") and hazard.ends_on_mutiny)
    if not (over or hazard.days or result.has("repeat")):
        phrases.append("it goes on tomorrow")
    text = "; ".join(phrases) or "nothing"
    return text[0].upper() + text[1:]


def effect_in_words(effect: Effect) -> str:
    match effect:
        case ChangeQuality():
            return f"quality {score(effect.amount)}"
        case Boost():
            return f"a boost for {effect.dice} days"
        case Damage():
            struck = "every component" if effect.to == "all" else "the hull"
            spread = f" and {effect.spread} other components" if effect.spread else ""
            return f"{effect.dice} {effect.type} damage to {struck}{spread}"
        case Loss():
            return f"{effect.percent}% {_LOSSES[effect.effect]}"
        case Consequence():
            return _CONSEQUENCES[effect.effect]
        case _:
            assert_never(effect)


def _course(reading: ReferenceContext, hazard: Hazard) -> Iterator[Entry]:
    """How long it runs, and what else it bears on."""
    rounds = any(hazard.result(grade).has("repeat") for grade in GRADES)
    days, calms_to = hazard.days or 0, hazard.wind_at_most
    raises_wind = any(row.wind_at_least for row in hazard.severity.rows)
    from_the_book = {
        f"A round is {counted(hazard.round_minutes, 'minute')}.": rounds and hazard.round_minutes,
        "The posts that face it have no evening activity that day.": hazard.takes_evening,
    }
    ours = {
        f"After {counted(hazard.most_rounds, 'round')} it waits until tomorrow.": rounds,
        f"It lasts {counted(days, 'day')} unless the GM sets more.": days,
        "A mutiny ends it.": hazard.ends_on_mutiny,
        "It raises a rolled wind for that day.": reading.wind and raises_wind,
        f"It caps a rolled wind at strength {calms_to}, unless another hazard raises the wind.": (
            reading.wind and calms_to is not None
        ),
        "Its check replaces the Seamanship roll, and the speed is normal.": (
            reading.wind and hazard.replaces_seamanship
        ),
        "It hides the sky from the navigator.": reading.plays("navigation")
        and hazard.hides_the_sky,
        "Spoiled food is no part of the published result.": (
            reading.plays("stores")
            and hazard.source == "published"
            and any(hazard.result(grade).has("spoil") for grade in GRADES)
        ),
    }
    if text := " ".join(sentence for sentence, holds in from_the_book.items() if holds):
        yield Rule(hazard.source, text)
    if text := " ".join(sentence for sentence, holds in ours.items() if holds):
        yield Rule("house" if hazard.source == "house" else "ruling", text)
