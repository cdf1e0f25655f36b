"""One bard of level 5, written in the layout of each kind of character sheet."""

import io
import json

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, TextStringObject

SCORES = {"str": 8, "dex": 14, "con": 14, "int": 12, "wis": 9, "cha": 18}
# With expertise in Persuasion, proficiency in Survival, water vehicles and cook's utensils, and
# Jack of All Trades.
BONUSES = {
    "intimidation": 5,
    "persuasion": 10,
    "water_vehicles": 4,
    "carpenters_tools": 0,
    "nature": 0,
    "survival": 2,
    "medicine": 2,
    "brewers_supplies": 2,
    "cooks_utensils": 5,
}


def foundry(name="Isolde", levels=(3, 2), **system):
    jack = {"transfer": True, "changes": [{"key": "flags.dnd5e.jackOfAllTrades", "value": "true"}]}
    return {
        "name": name,
        "type": "character",
        "system": {
            "abilities": {id: {"value": score} for id, score in SCORES.items()},
            "skills": {"itm": {"value": 0}, "per": {"value": 2}, "sur": {"value": 1}},
            "tools": {"water": {"value": 1}, "cook": {"value": 1}},
            **system,
        },
        "items": [
            *({"type": "class", "system": {"levels": each}} for each in levels),
            {"type": "feat", "system": {}, "effects": [jack]},
        ],
        "_stats": {"systemId": "dnd5e"},
    }


def entry(type, sub_type, value=None, **more):
    return {"type": type, "subType": sub_type, "value": value, **more}


def beyond(**more):
    scores = (SCORES | {"cha": 16}).values()
    sheet = {
        "name": "Isolde",
        "stats": [{"id": id, "value": score} for id, score in enumerate(scores, 1)],
        "classes": [
            {"level": 5, "classFeatures": [{"definition": {"id": 7, "requiredLevel": 10}}]}
        ],
        "modifiers": {
            "race": [entry("bonus", "charisma-score", 2)],
            "background": [
                entry("proficiency", "vehicles-water"),
                entry("proficiency", "cooks-utensils"),
                entry("proficiency", "survival"),
            ],
            "class": [
                entry("expertise", "persuasion"),
                entry("proficiency", "persuasion"),
                entry("half-proficiency", "ability-checks"),
                entry("expertise", "survival", componentId=7),
            ],
        },
    }
    return {"success": True, "data": sheet | more}


def as_json(document):
    return json.dumps(document).encode()


def pdf(boxes):
    """The boxes are annotations of the page, and no form lists them."""
    writer = PdfWriter()
    page = writer.add_blank_page(100, 100)
    page[NameObject("/Annots")] = ArrayObject(
        DictionaryObject(
            {
                NameObject("/Subtype"): NameObject("/Widget"),
                NameObject("/T"): TextStringObject(name),
                NameObject("/V"): (NameObject if value[:1] == "/" else TextStringObject)(value),
            }
        )
        for name, value in boxes.items()
    )
    writer.write(file := io.BytesIO())
    return file.getvalue()


def _abilities(score_box, modifier_box):
    scores = {score_box.format(id.upper()): str(score) for id, score in SCORES.items()}
    return scores | {
        modifier_box.format(id.upper()): f"{(score - 10) // 2:+}" for id, score in SCORES.items()
    }


def fillable(**more):
    boxes = {
        "CharacterName": "Isolde",
        "ClassLevel": "Bard 3 / Rogue 2",
        "ProfBonus": "",
        **_abilities("{}", "{}mod "),
        "Intimidation": "+5",
        "Check Box 30": "/Off",
        "Persuasion": "+10",
        "Check Box 36": "/Yes",
        "Check Box 40": "/Yes",
        "ProficienciesLang": "Common, Elvish\rTools: lute, cook’s utensils, vehicles (land, water)",
        "Features and Traits": "Bardic Inspiration\rJack-of-all-trades",
    }
    return pdf(boxes | more)


def beyond_pdf():
    return pdf(
        {
            "CharacterName": "Isolde",
            "CLASS  LEVEL": "Bard 5",
            "ProfBonus": "+3",
            **_abilities("{}mod", "{}"),
            "Intimidation": "+5",
            "IntimidationProf": "H",
            "PersuasionProf": "E",
            "SurvivalProf": "P",
            "ProficienciesLang": "=== TOOLS === \nCook's Utensils, Vehicles (Water)",
            "FeaturesTraits2": "* Jack of All Trades • PHB 54",
        }
    )
