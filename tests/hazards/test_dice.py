from collections import Counter

import pytest
from django.core.exceptions import ValidationError
from pydantic import TypeAdapter

from common.refusals import Refusal
from hazards.engine.commands import Incident
from hazards.engine.dice import D100, Dice, DiceError, SeededDice, StreamDice
from hazards.engine.pauses import Answer
from hazards.engine.play import play_in_place
from hazards.fields import DiceField
from tests.hazards.table import Table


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
        ("5+2d6", Dice(2, 6, 5)),
        ("1d8+3+2d6", Dice(1, 8, 3, more=((2, 6),))),
        ("1d6 + d6", Dice(2, 6)),
        ("1d10+-2", Dice(1, 10, -2)),
        ("12+9+14", Dice(0, 0, 35)),
        ("2d6 × 10", Dice(2, 6, times=10)),
        ("2d6*10", Dice(2, 6, times=10)),
        ("10 X 2d6", Dice(2, 6, times=10)),
        ("2d6+1×10", Dice(2, 6, 10)),
        ("(2d6+1)×10", Dice(2, 6, 10, times=10)),
        ("(d4 + d6) x 5 - 1", Dice(1, 4, -1, more=((1, 6),), times=5)),
        ("16 (3d10)", Dice(3, 10)),
        ("16(3d10)", Dice(3, 10)),
        ("3d10 piercing", Dice(3, 10)),
        ("18 (3d10 + 2) Fire damage.", Dice(3, 10, 2)),
    ],
)
def test_dice_are_read_as_people_type_them(typed, dice):
    assert DiceField().clean(typed) == dice == Dice.parse(str(dice))


@pytest.mark.parametrize(
    "typed",
    [
        *("1d20 please", "d", "1d6+", "-3", "1.5d6", "0d6", "1d0", "101d6", "d1001", "10001"),
        *("1d8-1d4", "10-d4", "d4*d4", "d8+d6*10", "d6*0", "d6*1001", "60d6+60d4", "(d6", "1 2"),
        *("1-4", "2 (3)", "2(1d6+1)", "fire", "2d6 fire + 1d4 cold", "(" * 5000),
    ],
    ids=lambda it: it[:20],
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


def test_a_forecast_rolls_the_same_sum_as_play():
    rammed = Incident(title="Rammed", damage=Dice.parse("(1d8+2d6)×10+1"))
    table = Table()
    unattended = table.state.copy()
    play_in_place(table.pack, unattended, rammed, table.dice)
    (roll,) = table.order(rammed).rolls
    assert (len(roll.faces), roll.total) == (3, sum(roll.faces) * 10 + 1)
    assert unattended.ship.hull.hp == table.hp["hull"] == 300 - roll.total


def test_a_total_that_multiplied_dice_cannot_come_to_is_refused():
    rammed = Incident(title="Rammed", damage=Dice.parse("2d6×10"))
    (key,) = Table().order(rammed).keys
    assert Table().order(rammed, {key: Answer(total=70)}).roll(key).value == 7
    with pytest.raises(Refusal, match="cannot come to 75"):
        Table().order(rammed, {key: Answer(total=75)})


def test_a_file_may_give_the_type_of_damage_with_its_dice():
    read = TypeAdapter(Incident).validate_python
    assert read({"title": "Rammed", "damage": "16 (3d10) piercing"}) == Incident(
        title="Rammed", damage=Dice(3, 10), damage_type="piercing"
    )
    with pytest.raises(ValueError, match="says piercing"):
        read({"title": "Rammed", "damage": "3d10 piercing", "damage_type": "fire"})
