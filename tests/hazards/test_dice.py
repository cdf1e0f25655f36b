from collections import Counter

import pytest
from django.core.exceptions import ValidationError

from hazards.engine.dice import D100, Dice, DiceError, SeededDice, StreamDice
from hazards.fields import DiceField


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("2d6", Dice(2, 6)),
        (" 1D20 + 4 ", Dice(1, 20, 4)),
        ("d12", Dice(1, 12)),
        ("d%", Dice(1, 100)),
        ("3 d 8 − 2", Dice(3, 8, -2)),
        ("1d6\N{NO-BREAK SPACE}–\N{NO-BREAK SPACE}1", Dice(1, 6, -1)),
        ("+5", Dice(0, 0, 5)),
    ],
)
def test_dice_are_read_as_people_type_them(typed, dice):
    assert DiceField().clean(typed) == dice == Dice.parse(str(dice))


@pytest.mark.parametrize(
    "typed",
    ["1d20 please", "d", "1d6+", "1d6+1d4", "-3", "1.5d6", "0d6", "1d0", "101d6", "d1001", "10001"],
)
def test_the_rest_is_refused_and_never_half_read(typed):
    with pytest.raises(ValidationError):
        DiceField().clean(typed)


def test_an_optional_field_may_be_blank():
    assert DiceField(required=False).clean("  ") is None


@pytest.mark.parametrize(
    ("typed", "value"), [("00", 100), (" 5 ", 5), ("+5", 5), ("70%", 70), ("07", 7)]
)
def test_what_a_d100_showed(typed, value):
    assert D100.read(typed) == value


@pytest.mark.parametrize("typed", ["00", "21", "−1", "", "ten", "1 2"])
def test_what_a_d20_cannot_have_shown(typed):
    with pytest.raises(DiceError):
        Dice(1, 20).read(typed)


def test_a_seeded_roll_follows_from_seed_day_and_key():
    def throw(seed="a", day=1, key="k"):
        return SeededDice(seed).throw(day, key, 8, 100)

    assert throw() == throw()
    assert throw() not in (throw(seed="b"), throw(day=2), throw(key="l"))


@pytest.mark.parametrize("dice", [SeededDice("fair"), StreamDice("fair")])
def test_every_face_comes_up_about_as_often(dice):
    faces = Counter(face for day in range(600) for face in dice.throw(day, "k", 10, 6))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in faces.values())
