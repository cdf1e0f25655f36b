import re
from dataclasses import replace

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from hazards.engine.packs import built_in, read_pack
from hazards.engine.state import SWITCHES, Options
from hazards.reference import reference
from hazards.sources import with_sources
from tests.hazards.test_packs import WHIRLPOOL, house

STANDARD = built_in("standard")
EVERYTHING = Options(sailing="wind", **dict.fromkeys(SWITCHES, True))


def page(pack=STANDARD, options=None, **how):
    return render_to_string(
        "hazards/_reference.html", {"reference": reference(pack, options, **how)}
    )


def source_of(words, pack=STANDARD, options=None):
    entries = [entry for section in reference(pack, options).sections for entry in section.entries]
    (source,) = {entry.source for entry in entries if words in str(entry)}
    return source


def test_every_check_has_an_anchor():
    anchors = re.findall(r'<section id="(.+?)"', page())
    checks = ["group-check", "mutiny", "morale", "repair", "seamanship", "navigation", "encounters"]
    assert {*checks, *(f"hazard-{kind}" for kind in STANDARD.hazards)} <= set(anchors)
    assert len(set(anchors)) == len(anchors)


@pytest.mark.parametrize(
    ("words", "source"),
    [
        ("a d20 shows 20 (1 day in 20)", "published"),
        ("so a tie succeeds", "published"),
        ("4d10 bludgeoning damage to every component; quality −1; slowed", "published"),
        ("20 gp for each hit point", "published"),
        ("mends 10 HP a day", "ruling"),
        ("Boosts stack", "ruling"),
        ("After 48 rounds", "ruling"),
        ("Poor progress halves", "ruling"),
        ("Storm season", "ruling"),
    ],
)
def test_it_tells_what_is_published_from_our_rulings(words, source):
    assert source_of(words) == source


def test_the_standard_pack_holds_no_house_rule():
    sections = reference(STANDARD).sections
    assert "house" not in {entry.source for section in sections for entry in section.entries}


def test_a_house_rule_is_written_out_and_marked():
    pack = with_sources(read_pack(WHIRLPOOL.read_bytes()))
    assert source_of("1 day in 6", pack) == source_of("Strength (Athletics)", pack) == "house"
    assert source_of("may volunteer", built_in("open-muster")) == "house"
    dearer = with_sources(house("port.hp_price = 25"))
    assert (source_of("25 gp", dearer), source_of("Shore leave", dearer)) == ("house", "published")


@pytest.mark.parametrize(
    ("off", "trace"),
    [
        ({"route": False}, r"waypoint|\bleg\b|route"),
        ({"ports": False}, r"\bports?\b"),
        ({"stores": False}, r"\bstores|\brations?\b|food spoils"),
        ({"wages": False}, "wage"),
        ({"wages": False, "cargo": False}, "purse"),
        ({"cargo": False}, "market"),
        ({"heave_to": False}, "heav(e|ing) to|hove"),
        ({"encounters": False}, "encounter"),
        ({"navigation": False}, "navigat|the sky"),
        ({"short_handed": False}, "short-handed"),
        ({"sailing": "pace"}, r"\bwind\b|seamanship|seaworth|knots|climate|fumble"),
    ],
)
def test_a_rule_that_is_switched_off_leaves_no_trace(off, trace):
    def mentions(options):
        return re.findall(trace, strip_tags(page(options=options, for_players=True)), re.IGNORECASE)

    assert mentions(EVERYTHING)
    assert mentions(replace(EVERYTHING, **off)) == []


def test_with_no_hazard_rules_there_is_no_word_of_them():
    text = strip_tags(page(built_in("none"), EVERYTHING, for_players=True))
    assert re.findall("hazard|mutiny|morale|boost", text, re.IGNORECASE) == []


def test_a_voyages_options_are_the_ones_described():
    options = Options(sailing="wind", hours=8, percentile="mythras", tie="failure")
    text = page(built_in("open-muster"), options)
    assert all(
        words in text for words in ("8 hours", "a tenth of the chance", "A tie is a failure")
    )
    assert "twentieth" not in text
    assert "Stalemate" not in text


def test_players_see_neither_encounters_nor_causes():
    pack = built_in("open-muster")
    for secret in ("Krakenbride", "The revenue cutter"):
        assert secret in page(pack)
        assert secret not in page(pack, for_players=True)
    other = house('name = "Standard"\nencounters.rows = [{ name = "A secret" }]')
    assert page(with_sources(other), for_players=True) == page(for_players=True)


def test_a_packs_words_stay_text():
    assert "<b>" not in page(house('hazards.fog.name = "<b>Fog"\nskills.nature = "<b>Lore"'))
