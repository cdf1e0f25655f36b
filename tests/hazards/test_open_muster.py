from dataclasses import replace

import pytest

from common.refusals import Refusal
from hazards.engine.packs import built_in
from tests.hazards.table import Table

POSTS = ["captain", "first_mate", "bosun", "cook"]


def muster(passes, failures, **options):
    """The crew is the last to roll."""
    volunteers = POSTS[: passes + failures - 1]
    rolls = [20] * passes + [1] * failures
    dice = {f"conflict.1.{it}": roll for it, roll in zip([*volunteers, "crew"], rolls, strict=True)}
    table = Table("open-muster", **options)
    return table.face("conflict", 15, dice | {"conflict.1.boost": 2}, volunteers=volunteers)


def test_only_crew_conflict_changes():
    ours, standard = built_in("open-muster"), built_in("standard")
    hazards = ours.hazards | {"conflict": standard.hazards["conflict"]}
    assert replace(ours, name=standard.name, hazards=hazards) == standard


@pytest.mark.parametrize(
    ("roll", "word"),
    list(enumerate(["cramped", "long hours", "Krakenbride", "rum", "shares", "night hag"], 1)),
)
def test_the_cause_is_rolled_once(roll, word):
    table = Table("open-muster")
    table.face("conflict", 15, table.passing("conflict", 1) | {"conflict.cause": roll})
    assert word in table.event("cause")["text"]
    assert "conflict.cause" not in table.quiet_day().keys


@pytest.mark.parametrize(
    ("passes", "failures", "result"),
    [
        (0, 1, "total_failure"),
        (0, 5, "total_failure"),
        (1, 0, "success"),
        (2, 0, "success"),
        (3, 0, "total_success"),
        (4, 1, "success"),
        (3, 2, "success"),
        (2, 3, "failure"),
        (1, 1, "stalemate"),
        (2, 2, "stalemate"),
    ],
)
def test_grades(passes, failures, result):
    assert muster(passes, failures).event("check")["result"] == result


@pytest.mark.parametrize(("passes", "days"), [(3, 2), (4, 3), (5, 4)])
def test_each_pass_beyond_three_adds_a_day_to_the_boost(passes, days):
    assert muster(passes, 0).event("boost")["days"] == days


@pytest.mark.parametrize(
    ("tie", "quality", "running"),
    [
        (None, 4, ["conflict"]),
        ("stalemate", 4, ["conflict"]),
        ("success", 4, []),
        ("failure", 3, ["conflict"]),
    ],
)
def test_option_tie(tie, quality, running):
    table = muster(2, 2, tie=tie)
    assert (table.quality, table.running) == (quality, running)


def test_by_default_those_of_the_usual_three_who_are_aboard_volunteer():
    table = Table("open-muster", vacant=["cook"]).face("conflict", 10)
    assert [roll.post for roll in table.rolls if roll.hazard] == ["captain", "first_mate", "crew"]


def test_any_other_post_rolls_persuasion_and_whoever_stays_out_keeps_their_evening():
    table = Table("open-muster", quality=1).hurt(hull=1).face("conflict", 1, volunteers=["bosun"])
    assert table.roll("conflict.1.bosun").skill == "Charisma (Persuasion)"
    assert [key for key in table.keys if key.endswith(".check")] == ["morale.check"]


def test_at_most_four_volunteer():
    with pytest.raises(Refusal, match="At most 4"):
        Table("open-muster").face("conflict", 10, volunteers=[*POSTS, "surgeon"])
