"""A chase, its gambits, and what follows it."""

from collections.abc import Iterator

from common.measures import distance
from common.words import counted
from hazards.engine.pursuit import GAMBITS, Gambit
from hazards.engine.rules import gambits
from hazards.reference.parts import Entry, ReferenceContext, ReferenceTable, Rule, Section, ruling


def sections(reading: ReferenceContext) -> Iterator[Section]:
    yield Section("chase", "A chase", list(_chase(reading)))


def _chase(reading: ReferenceContext) -> Iterator[Entry]:
    pack, rules = reading.pack, reading.pack.chase
    figures = ("gap", "escape_gap", "rounds", "scentless_days")
    yield Rule(
        reading.whose("ruling", *(f"chase.{name}" for name in figures)),
        f"A chase takes no time, and the next day waits for it. The gap starts at {rules.gap}. At "
        f"0 the ships are alongside. At {rules.escape_gap}, or when night falls after round "
        f"{rules.rounds}, the quarry has escaped, and a hunter has no scent for the next "
        f"{counted(rules.scentless_days, 'day')}. The GM can end it by a ruling.",
    )
    laden = f" Overladen, she has {rules.overladen_percent}% of her pace." * reading.plays("cargo")
    figures = ("skill", "pace_step", "most_edge", "margin")
    yield Rule(
        reading.whose("ruling", "chase.overladen_percent", *(f"chase.{it}" for it in figures)),
        f"Each round the {reading.post('captain')} rolls a d20 and {pack.skill_name(rules.skill)}, "
        f"with +1 for each full {distance(rules.pace_step)} a day by which she is the faster, or "
        f"−1 if the slower, to at most {rules.most_edge}.{laden} The other ship rolls a d20 and "
        "her skill. The higher total moves the gap by 1, or by 2 if it wins by "
        f"{rules.margin} or more.",
    )
    yield ruling(
        "A company pursues at its flagship’s pace. It flees at its slowest ship’s, and a consort "
        "that is slowed counts half of hers, as in the day’s run."
    )
    yield ReferenceTable(
        reading.whose("ruling", *(f"chase.{it}" for it in ("gambit_dc", "gambit_bonus", *GAMBITS))),
        f"One gambit a round, and each once in a chase: DC {rules.gambit_dc}, for "
        f"+{rules.gambit_bonus} in that round",
        ("Gambit", "Who", "On a failure"),
        [_row(reading, gambit) for gambit in GAMBITS if gambit != "lighten"],
    )
    if reading.plays("cargo"):
        lighten = rules.lighten
        yield Rule(
            reading.whose("ruling", "chase.lighten"),
            f"With {lighten.laden_percent}% of her hold full, her gambit can be to lighten her. "
            f"Nobody rolls: {lighten.thrown_percent}% of each lot goes overboard, for "
            f"+{lighten.bonus} in that and every later round.",
        )
    yield ruling(
        "Alongside, the GM says what follows: a parley, a fight, or that one strikes her colours. "
        "Shipslog records a fight, and does not play it."
    )


def _row(reading: ReferenceContext, gambit: Gambit) -> tuple[str, str, str]:
    pack = reading.pack
    post = gambits.post_for(pack, gambit)
    who = pack.posts[post].name if post in pack.posts else "Nobody" if post else "Any officer"
    return (
        gambits.NAMES[gambit] + ", in sight of land" * (gambit == "shoals"),
        f"{who}, {pack.skill_name(gambits.skill_for(pack, gambit))}",
        gambits.cost(pack, gambit),
    )
