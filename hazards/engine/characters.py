"""A fifth-edition character's bonus in one of our checks.

Our checks often pair a skill with an unusual ability, such as Wisdom (Nature). So the training
comes from the character and the ability from the pack, and a sheet's own totals are of no use.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Literal, NamedTuple, get_args

from hazards.engine.packs.schema import Ability, Pack

Training = Literal["half proficiency", "proficiency", "expertise"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)
TIMES: dict[Training, float] = {"half proficiency": 0.5, "proficiency": 1, "expertise": 2}
# In the order of a printed sheet.
USUAL_ABILITY: dict[str, Ability] = {
    "acrobatics": "Dexterity",
    "animal handling": "Wisdom",
    "arcana": "Intelligence",
    "athletics": "Strength",
    "deception": "Charisma",
    "history": "Intelligence",
    "insight": "Wisdom",
    "intimidation": "Charisma",
    "investigation": "Intelligence",
    "medicine": "Wisdom",
    "nature": "Intelligence",
    "perception": "Wisdom",
    "performance": "Charisma",
    "persuasion": "Charisma",
    "religion": "Intelligence",
    "sleight of hand": "Dexterity",
    "stealth": "Dexterity",
    "survival": "Wisdom",
}
# Names by id. The GM can call for any of these, whatever the rules name.
USUAL_SKILLS = {name.replace(" ", "_"): name.title().replace("Of", "of") for name in USUAL_ABILITY}
ANY_CHECK, ANY_SKILL = "ability checks", "skill checks"

_TOOL = re.compile(r"\b([a-z]{3,20}?)(?:s'|'s|s)? (?:tools?|utensils?|supplies|kit)\b")
_AMONG_OTHERS = r"[ (:,/&]{1,3}(?:(?:land|air|and)[ ,/&]{1,3}){0,3}"
_WATER = re.compile(
    rf"vehicles?{_AMONG_OTHERS}(?:water|sea)|\b(?:water|sea)(?:borne)?{_AMONG_OTHERS}vehicle"
)


def tools_in(text: str) -> list[str]:
    """Each by its first word, so that "Cook's Utensils" and "cooks tools" are both "cook"."""
    text = re.sub(r"[\s_-]+", " ", text.casefold().replace("’", "'"))
    return _TOOL.findall(text) + ["water"] * bool(_WATER.search(text))


def talent(name: str) -> str:
    """One spelling for a skill or a tool, whether a sheet or a pack names it."""
    return next(iter(tools_in(name)), re.sub(r"[\s_-]+", " ", name.casefold()).strip())


def modifier(score: int) -> int:
    return (score - 10) // 2


def proficiency_bonus(level: int) -> int:
    return 2 + (level - 1) // 4


class Term(NamedTuple):
    name: str
    value: int


@dataclass(slots=True)
class Character:
    name: str
    modifiers: dict[Ability, int]
    proficiency: int
    # By talent.
    training: dict[str, Training] = field(default_factory=dict)
    jack_of_all_trades: bool = False
    # Fixed bonuses, by talent, ability, ANY_SKILL or ANY_CHECK.
    extras: dict[str, int] = field(default_factory=dict)
    not_counted: list[str] = field(default_factory=list)

    def train(self, talent: str, training: Training) -> None:
        """The best of several counts."""
        held = self.training.get(talent, training)
        self.training[talent] = max(held, training, key=TIMES.__getitem__)

    def terms(self, talent: str, ability: Ability) -> list[Term]:
        """What their bonus is the sum of."""
        terms = [Term(ability, self.modifiers[ability])]
        if training := self.training.get(talent):
            terms.append(Term(training, int(self.proficiency * TIMES[training])))
        elif self.jack_of_all_trades:
            terms.append(Term("Jack of All Trades", self.proficiency // 2))
        kinds = (talent, ability, ANY_CHECK, *[ANY_SKILL] * (talent in USUAL_ABILITY))
        if extra := sum(self.extras.get(kind, 0) for kind in kinds):
            terms.append(Term("other bonuses", extra))
        return terms


def abilities_asked(pack: Pack) -> dict[str, Ability]:
    """For each skill, the ability of the pack's first check with it, or else the usual one."""
    usual = {key: USUAL_ABILITY.get(talent_of(key, name)) for key, name in pack.skills.items()}
    return {key: it for key, it in usual.items() if it} | dict(reversed(list(_pairs(pack))))


def unusual_checks(pack: Pack) -> dict[str, str]:
    """By skill, the names of those whose bonus aboard is not the one on a character's sheet."""
    asked = ((key, pack.skill_name(key), it) for key, it in abilities_asked(pack).items())
    return {
        skill: f"{ability} ({name})"
        for skill, name, ability in asked
        if ability != USUAL_ABILITY.get(talent_of(skill, name), ability)
    }


def talent_of(skill: str, name: str) -> str:
    """By its id, if house rules have given it a name that no sheet has."""
    return talent(name if tools_in(name) or talent(name) in USUAL_ABILITY else skill)


def _pairs(part: object) -> Iterator[tuple[str, Ability]]:
    """Checks stand in many tables, and each has these two fields."""
    if hasattr(part, "skill") and hasattr(part, "ability"):
        yield part.skill, part.ability
    elif is_dataclass(part):
        yield from _pairs([getattr(part, each.name) for each in fields(part)])
    elif isinstance(part, dict | list | tuple):
        for each in part.values() if isinstance(part, dict) else part:
            yield from _pairs(each)
