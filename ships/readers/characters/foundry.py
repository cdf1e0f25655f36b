"""A character exported from Foundry's dnd5e system, which holds no totals."""

import re
from typing import Any

from hazards.engine.characters import (
    ABILITIES,
    ANY_CHECK,
    ANY_SKILL,
    TIMES,
    USUAL_ABILITY,
    Character,
    modifier,
    proficiency_bonus,
)
from ships.readers.characters.figures import level_of, score_of
from ships.readers.foundry import require_dnd5e, system_of
from ships.readers.reading import BadFile
from ships.readers.values import at, figure, name_of, objects, prose, quoted, tidy

SKILL_IDS = "acr ani arc ath dec his ins itm inv med nat prc prf per rel slt ste sur"
SKILLS = dict(zip(SKILL_IDS.split(), USUAL_ABILITY, strict=True))
# Any other tool's id is its first word.
TOOLS = {"navg": "navigator", "herb": "herbalism", "thief": "thieve", "vehicle": "water"}
TRAININGS = {times: training for training, times in TIMES.items()}
JACK = "flags.dnd5e.jackOfAllTrades"
BEARS_ON_CHECKS = re.compile(
    r"\.(abilities\.\w+\.(value|bonuses\.check)|(skills|tools)\.\w+\.(value|bonuses\.check)"
    r"|bonuses\.abilities\.(check|skill)|attributes\.prof|remarkableAthlete|reliableTalent"
    r"|toolExpertise)$"
)


def recognises(document: dict[str, Any]) -> bool:
    return prose(document.get("type")) == "character"


def read(actor: dict[str, Any]) -> Character:
    require_dnd5e(actor)
    system, items = system_of(actor), objects(actor.get("items"))
    if not isinstance(at(system, "skills.itm"), dict):
        raise BadFile("This Foundry character is not dnd5e's. Type its bonuses in by hand.")
    classes = [at(system_of(item), "levels") for item in items if item.get("type") == "class"]
    character = Character(
        name=name_of(actor.get("name"), "The character"),
        modifiers={
            ability: modifier(score_of(at(system, f"{_path(ability)}.value"), ability))
            for ability in ABILITIES
        },
        proficiency=proficiency_bonus(level_of(classes)),
        jack_of_all_trades=at(actor, JACK) is True,
    )
    tools = at(system, "tools")
    talents = {f"skills.{id}": name for id, name in SKILLS.items()}
    if isinstance(tools, dict):
        talents |= {f"tools.{id}": TOOLS.get(id, id) for id in map(str, tools)}
    for path, talent in talents.items():
        times = figure(at(system, f"{path}.value"), f"The proficiency in {quoted(talent)}", 2)
        if training := TRAININGS.get(times or 0):
            character.train(talent, training)
        _add_extra(character, talent, at(system, f"{path}.bonuses.check"))
    # Before dnd5e 2.2, tools were a list.
    if isinstance(listed := at(system, "traits.toolProf.value"), list):
        for id in map(tidy, listed):
            character.train(TOOLS.get(id, id), "proficiency")
    for ability in ABILITIES:
        _add_extra(character, ability, at(system, f"{_path(ability)}.bonuses.check"))
    _add_extra(character, ANY_CHECK, at(system, "bonuses.abilities.check"))
    _add_extra(character, ANY_SKILL, at(system, "bonuses.abilities.skill"))
    _read_effects(character, actor, items)
    return character


def _path(ability: str) -> str:
    return f"abilities.{ability[:3].lower()}"


def _add_extra(character: Character, kind: str, formula: object) -> None:
    text = prose(str(formula or "")).replace(" ", "")
    if re.fullmatch(r"[+-]?[0-9]{1,2}", text):
        character.extras[kind] = int(text)
    elif text:
        character.not_counted.append(f"the bonus {quoted(formula)} to {kind}")


def _read_effects(character: Character, actor: dict[str, Any], items: list[dict[str, Any]]) -> None:
    """An item's effect is on its owner only if it is marked to transfer."""
    worn = [item for item in items if at(system_of(item), "equipped") is not False]
    theirs = [it for item in worn for it in objects(item.get("effects")) if it.get("transfer")]
    for effect in (*objects(actor.get("effects")), *theirs):
        if effect.get("disabled"):
            continue
        changes = objects(effect.get("changes") or at(effect, "system.changes"))
        keys = [tidy(change.get("key")) for change in changes]
        character.jack_of_all_trades |= JACK in keys
        if any(map(BEARS_ON_CHECKS.search, keys)):
            character.not_counted.append(quoted(effect.get("name") or effect.get("label")))
    for flag, name in (
        ("remarkableAthlete", "Remarkable Athlete"),
        ("reliableTalent", "Reliable Talent"),
    ):
        if at(actor, f"flags.dnd5e.{flag}"):
            character.not_counted.append(name)
