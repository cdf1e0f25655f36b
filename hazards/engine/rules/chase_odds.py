"""What one round of a chase does to the gap, and the exact chance of how it all ends."""

from collections import Counter
from fractions import Fraction

from hazards.engine.packs.chase import ChaseRules
from hazards.engine.pursuit import ChaseAim, Pursuit

SIDES = 20


def gap_after(rules: ChaseRules, aim: ChaseAim, gap: int, lead: int) -> int:
    """`lead` is her total less the other ship's."""
    won = (lead > 0) - (lead < 0)
    moved = won * (2 if abs(lead) >= rules.margin else 1)
    return max(0, min(rules.escape_gap, gap - moved if aim == "catch" else gap + moved))


def chance_alongside(rules: ChaseRules, chase: Pursuit, edge: int) -> Fraction:
    """With no further gambit. `edge` is all that she adds to her die, less the other's skill."""
    throws, ways = Counter({chase.gap: 1}), 1
    for number in range(chase.rounds, rules.rounds):
        added = edge + chase.swing * (number == chase.rounds)
        before, throws, ways = throws, Counter(), ways * SIDES**2
        for gap, count in before.items():
            is_over = not 0 < gap < rules.escape_gap
            for apart in range(1 - SIDES, SIDES):
                after = gap if is_over else gap_after(rules, chase.aim, gap, apart + added)
                throws[after] += count * (SIDES - abs(apart))
    return Fraction(throws[0], ways)
