"""D&D Beyond's JSON, in which all but the bare scores comes as a list of modifiers."""

from collections.abc import Iterator
from typing import Any

from hazards.engine.characters import (
    ABILITIES,
    ANY_CHECK,
    ANY_SKILL,
    USUAL_ABILITY,
    Character,
    Training,
    modifier,
    proficiency_bonus,
    talent,
)
from hazards.engine.packs.schema import Ability
from ships.readers.characters.figures import MOST_SCORE, level_of, score_of
from ships.readers.values import at, count, name_of, objects, prose, quoted, tidy

Entry = dict[str, Any]

TRAININGS: dict[str, Training] = {
    "half-proficiency": "half proficiency",
    "proficiency": "proficiency",
    "expertise": "expertise",
}
# By `proficiencyLevel`, in which 1 is none.
CUSTOM_TRAININGS = dict(zip(("2", "3", "4"), TRAININGS.values(), strict=True))
# The `typeId`s of what a player sets on a skill under "Customize".
CUSTOMISED_SKILL = (23, 24, 25, 26, 27)
USUAL_TOP_SCORE = 20
WIDE = {ANY_CHECK: ANY_CHECK, ANY_SKILL: ANY_SKILL} | {
    f"{ability.lower()} {ANY_CHECK}": ability for ability in ABILITIES
}


def found_in(document: object) -> Entry | None:
    """The service wraps it in `data`, and older copies in `character`."""
    for each in (at(document, "data"), at(document, "character"), document):
        if isinstance(each, dict) and {"stats", "classes", "modifiers"} <= each.keys():
            return each
    return None


def read(sheet: Entry) -> Character:
    entries = list(_modifiers(sheet))
    character = Character(
        name=name_of(sheet.get("name"), "The character"),
        modifiers={ability: modifier(_score(sheet, ability, entries)) for ability in ABILITIES},
        proficiency=proficiency_bonus(
            level_of(it.get("level") for it in objects(sheet["classes"]))
        ),
    )
    for entry in entries:
        _apply(character, entry)
    for custom in objects(sheet.get("customProficiencies")):
        if training := CUSTOM_TRAININGS.get(str(custom.get("proficiencyLevel"))):
            character.train(talent(prose(custom.get("name"))), training)
    if any(it.get("typeId") in CUSTOMISED_SKILL for it in objects(sheet.get("characterValues"))):
        character.not_counted.append("changes made to a skill under “Customize”")
    return character


def _apply(character: Character, entry: Entry) -> None:
    kind, subject = prose(entry.get("type")), talent(prose(entry.get("subType")))
    wide, name = WIDE.get(subject), quoted(entry.get("friendlySubtypeName") or subject)
    if (kind, subject) == ("half-proficiency", ANY_CHECK):
        character.jack_of_all_trades = True
    elif kind in TRAININGS and not wide:
        character.train(subject, TRAININGS[kind])
    elif wide or subject in USUAL_ABILITY:
        if kind == "bonus" and _value(entry) and not entry.get("restriction"):
            key = wide or subject
            character.extras[key] = character.extras.get(key, 0) + _value(entry)
        else:
            character.not_counted.append(f"{quoted(kind.replace('-', ' '))} on {name}")


def _modifiers(sheet: Entry) -> Iterator[Entry]:
    """The file also lists those of gear that is not worn, and of levels that are not reached."""
    grants = objects(at(sheet, "background.definition.grantedFeats"))
    # Under the 2024 rules a background raises scores, and then the species does not.
    by_background = any("ability score" in prose(feat.get("name")) for feat in grants)
    for entry in objects(at(sheet, "modifiers.race")):
        if not (by_background and prose(entry.get("subType")).endswith("-score")):
            yield entry
    for source in ("background", "feat"):
        yield from objects(at(sheet, f"modifiers.{source}"))
    unreached, later = set(), set()
    for taken in objects(sheet["classes"]):
        for feature in objects(taken.get("classFeatures")):
            id = str(at(feature, "definition.id"))
            needs = count(at(feature, "definition.requiredLevel"), "A feature's level", 99) or 0
            if needs > level_of([taken.get("level")]):
                unreached.add(id)
            elif taken.get("isStartingClass") is False:
                later.add(id)
    for entry in objects(at(sheet, "modifiers.class")):
        id, first_only = str(entry.get("componentId")), entry.get("availableToMulticlass") is False
        if id not in unreached and not (first_only and id in later):
            yield entry
    for item in objects(sheet.get("inventory")):
        if item.get("equipped") and (item.get("isAttuned") or not at(item, "definition.canAttune")):
            yield from objects(at(item, "definition.grantedModifiers"))


def _score(sheet: Entry, ability: Ability, entries: list[Entry]) -> int:
    def listed(key: str) -> object:
        id = ABILITIES.index(ability) + 1
        return next((it.get("value") for it in objects(sheet.get(key)) if it.get("id") == id), None)

    if listed("overrideStats"):
        return score_of(listed("overrideStats"), ability)
    mine = [it for it in entries if prose(it.get("subType")) == f"{ability.lower()}-score"]
    raises = [it for it in mine if it.get("type") == "bonus"]
    top = USUAL_TOP_SCORE + sum(
        _value(it) for it in raises if "maximum" in tidy(it.get("restriction"))
    )
    base = score_of(listed("stats"), ability)
    score = min(base + sum(map(_value, raises)), max(top, base))
    score += count(listed("bonusStats"), f"The bonus to {ability}", MOST_SCORE, -MOST_SCORE) or 0
    return max([score, *(_value(it) for it in mine if it.get("type") == "set")])


def _value(entry: Entry) -> int:
    value = entry.get("value") or entry.get("fixedValue")
    return count(value, "A modifier's value", MOST_SCORE, -MOST_SCORE) or 0
