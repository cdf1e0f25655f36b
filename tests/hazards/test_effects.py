"""Every effect has its field in the editor and its words in the reference."""

from typing import get_args, get_type_hints

import pytest
from pydantic import TypeAdapter

from hazards.editor.results import ResultForm
from hazards.engine.packs import built_in
from hazards.engine.packs.effects import Effect
from hazards.reference.hazards import effect_in_words

NAMES = [
    name
    for effect in get_args(get_args(Effect)[0])
    for name in get_args(get_type_hints(effect)["effect"])
]
# By name: the effect's figures, none at its default, and its words.
EXAMPLES = {
    "quality": ({"amount": -3, "reason": "fright"}, "quality −3"),
    "boost": ({"dice": "1d4"}, "a boost for 1d4 days"),
    "damage": (
        {"dice": "2d6", "type": "cold", "to": "hull", "spread": "2"},
        "2d6 cold damage to the hull and 2 other components",
    ),
    "lose_hands": ({"percent": 5}, "5% of the hands are lost, rounded down"),
    "spoil": ({"percent": 50}, "50% of the food spoils"),
    "lose_cargo": ({"percent": 25}, "25% of the cargo is lost"),
    "slow": ({}, "slowed"),
    "astray": ({}, "astray"),
    "mutiny": ({}, "mutiny"),
    "end": ({}, "it ends"),
    "repeat": ({}, "another round"),
}


def example(name):
    return {"effect": name, **EXAMPLES[name][0]}


@pytest.mark.parametrize("name", NAMES)
def test_the_editor_shows_it_and_writes_it_back(name):
    shown = ResultForm.shown({"effects": [example(name)]})
    form = ResultForm(shown, pack=built_in("standard"))
    assert form.is_valid(), form.errors
    assert form.row()["effects"] == [example(name)]


@pytest.mark.parametrize("name", NAMES)
def test_the_reference_has_words_for_it(name):
    effect = TypeAdapter(Effect).validate_python(example(name))
    assert effect_in_words(effect) == EXAMPLES[name][1]
