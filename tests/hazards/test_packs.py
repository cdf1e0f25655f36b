"""Reading and writing packs."""

from pathlib import Path

import pytest

from hazards.engine.faults import FaultyFile
from hazards.engine.packs import BUILT_IN, MOST_BYTES, built_in, read_pack, write_pack
from hazards.sources import with_sources

WHIRLPOOL = Path(__file__).parents[1] / "scenarios" / "whirlpool.toml"


def house(toml):
    return read_pack(f'extends = "standard"\n{toml}')


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_pack_reads_back_as_it_was_written_with_its_order_and_sources(name):
    again = with_sources(read_pack(write_pack(built_in(name))))
    assert again == built_in(name)
    assert list(again.hazards) == ["fire", "storm", "fog", "infestation", "conflict"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_reads_the_same(encoding):
    text = write_pack(built_in("open-muster")).replace("\n", "\r\n")
    assert read_pack(text.encode(encoding)) == built_in("open-muster")


def test_there_are_sixty_different_encounters():
    assert len({row.name for row in built_in("standard").encounters.rows if row.text}) == 60


def test_only_the_tables_that_differ_are_the_houses_whatever_the_file_claims():
    pack = with_sources(read_pack(WHIRLPOOL.read_bytes()))
    assert (pack.occurs.source, pack.hazards["whirlpool"].source) == ("house", "house")
    assert (pack.hazards["fire"].source, pack.port.source) == ("published", "ruling")
    fog = with_sources(house("hazards.fog.days = 2")).hazards["fog"]
    assert (fog.source, fog.severity.source) == ("house", "published")


def test_a_skill_may_be_called_source():
    assert with_sources(house('skills.source = "Source"')).skills["source"] == "Source"


def kinds(*rolls):
    rows = ", ".join(f'{{ roll = "{roll}", hazard = "fog" }}' for roll in rolls)
    return f"kinds.rows = [{rows}]"


def fog_failure(*effects):
    return f"hazards.fog.results.failure.effects = [{', '.join(f'{{ {it} }}' for it in effects)}]"


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        (kinds("1-3", "5-20"), "kinds, row 2, roll: there is a gap: no row covers 4"),
        (kinds("1-3", "4-18"), "kinds, row 2, roll: there is a gap: no row covers 19-20"),
        (kinds("1-4", "4-20"), "kinds, row 2, roll: 4-20 overlaps the row for 1-4"),
        (kinds("1-21"), "kinds, row 1, roll: 1-21 is outside 1-20"),
        (kinds("20-1"), "kinds, row 1, roll: 20-1 runs backwards"),
        (
            'kinds.rows = [{ roll = "1-20", hazard = "x" }]',
            "kinds, row 1, hazard: there is no hazard",
        ),
        (
            'hazards.fog.duties = [{ post = "purser", ability = "Wisdom", skill = "nature" }]',
            "hazards.fog.duties, row 1, post: there is no post “purser”",
        ),
        ('morale.skill = "juggling"', "morale.skill: there is no skill “juggling”"),
        (
            fog_failure('effect = "sink"'),
            "hazards.fog.results.failure.effects, row 1: “sink” is unknown",
        ),
        (
            fog_failure('effect = "slow"', 'effect = "damage", dice = "1d20 please"'),
            "hazards.fog.results.failure.effects, row 2, dice: “1d20 please” is not dice",
        ),
        (fog_failure('effect = "damage"'), "effects, row 1, dice: this is missing"),
        (
            fog_failure('effect = "end"', 'effect = "repeat"'),
            "cannot both end the hazard and repeat",
        ),
        (
            "[hazards.fire.results]\n"
            'success.effects = [{ effect = "repeat" }]\n'
            'total_success.effects = [{ effect = "repeat" }]',
            "hazards.fire.results: this is a loop: every result repeats",
        ),
        (
            "[hazards.conflict.results]\nsuccess.effects = []\ntotal_success.effects = []",
            "hazards.conflict.results: this is a loop: no result ends",
        ),
        ("hazards.fog = { duties = [], crew_rolls = false }", "hazards.fog.duties: nobody rolls"),
        ("climates.trades.shares = [1, 4, 19, 50, 23, 4, 0, 0, 0]", "add up to 101, not 100"),
        ("climates.trades.shares = [100]", "there are 9 wind bands"),
        ('posts.crew.name = "Crew"', "posts.crew: “crew” cannot be a post"),
        ('posts.Purser.name = "Purser"', "posts.Purser: an id is made of small letters"),
        ("occurs.at_least = 22", "occurs.at_least: a d20 cannot show 22"),
        ("wages.a_day = nan", "wages.a_day:"),
        ("ocurs.die = 6", "ocurs: there is no such field"),
        ('name = "\\u0000"', "name: this holds a character that cannot be printed"),
        ("format = 3", "format:"),
        ("name = ", "This is not TOML"),
        ('name =\xa0"Ours"', "no-break spaces"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("#" * MOST_BYTES, "at most 500 kB"),
    ],
    ids=lambda it: it[:50],
)
def test_a_fault_names_its_table_and_row(toml, message):
    with pytest.raises(FaultyFile) as refused:
        house(toml)
    assert message in str(refused.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "empty"), (b'extends = "itself.toml"', "so that there is no loop")],
)
def test_a_file_that_is_no_pack(content, message):
    with pytest.raises(FaultyFile, match=message):
        read_pack(content)
