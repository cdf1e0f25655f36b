"""The odds on the track, against a slow and obvious reckoning of the written rule."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from hazards.engine.packs import built_in
from hazards.engine.pursuit import Pursuit
from hazards.engine.rules.chase_odds import chance_alongside

RULES = built_in("standard").chase


@cache
def by_every_throw(gap, rounds_left, edge):
    """`edge` is the pursuer's."""
    if gap <= 0:
        return Fraction(1)
    if gap >= 6 or not rounds_left:
        return Fraction(0)
    total = Fraction(0)
    for pursuer, quarry in product(range(1 + edge, 21 + edge), range(1, 21)):
        moved = 2 if abs(pursuer - quarry) >= 10 else 1
        after = gap - moved if pursuer > quarry else gap + moved if quarry > pursuer else gap
        total += by_every_throw(after, rounds_left - 1, edge)
    return total / 400


@pytest.mark.parametrize(("edge", "percent"), [(0, "34.2%"), (5, "79.7%"), (-5, "5.3%")])
def test_the_odds_at_the_start_are_those_of_the_rules(edge, percent):
    assert f"{float(chance_alongside(RULES, Pursuit('catch', 3), edge)):.1%}" == percent


@pytest.mark.parametrize("edge", [-5, 0, 12])
def test_they_are_exact_at_every_gap_and_round_for_either_side(edge):
    for gap, rounds in product(range(1, 6), range(6)):
        exact = by_every_throw(gap, 6 - rounds, edge)
        assert chance_alongside(RULES, Pursuit("catch", gap, rounds), edge) == exact
        assert chance_alongside(RULES, Pursuit("flee", gap, rounds), -edge) == exact
