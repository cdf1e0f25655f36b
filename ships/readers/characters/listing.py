"""Characters as the people of a roster, so that they are previewed and signed on alike."""

from dataclasses import dataclass

from common.names import name_key
from hazards.engine import limits
from hazards.engine.characters import USUAL_ABILITY, USUAL_SKILLS, Character, Term, talent_of
from ships.duties import Duties
from ships.readers.reading import BadFile, ListedPerson, Reading


def workings(character: Character, duties: Duties) -> dict[str, list[Term]]:
    """By skill: those that these rules pair with an ability, and then the sheet's others."""
    abilities = duties.abilities()
    terms = {
        skill: character.terms(talent_of(skill, name), abilities[skill])
        for skill, name in duties.skills.items()
        if skill in abilities
    }
    for skill, (talent, ability) in zip(USUAL_SKILLS, USUAL_ABILITY.items(), strict=True):
        if skill not in terms and len(terms) < limits.SKILLS:
            terms[skill] = character.terms(talent, ability)
    return terms


def bonuses(character: Character, duties: Duties) -> dict[str, int]:
    return {
        skill: max(-limits.BONUS, min(limits.BONUS, sum(term.value for term in terms)))
        for skill, terms in workings(character, duties).items()
    }


@dataclass(frozen=True, slots=True)
class WorkedOut:
    name: str
    # Each skill's name, its bonus, and what that is the sum of.
    rows: list[tuple[str, int, list[Term]]]
    # The same without the sums, for skills that the rules do not name.
    others: list[tuple[str, int]]
    not_counted: list[str]


def worked_out(character: Character, duties: Duties) -> WorkedOut:
    totals, terms = bonuses(character, duties), workings(character, duties)
    unknown = [
        f"{name}, for which the rules name no ability"
        for skill, name in duties.skills.items()
        if skill not in totals
    ]
    rows = [(name, totals[key], terms[key]) for key, name in duties.skills.items() if key in totals]
    others = [(USUAL_SKILLS[key], it) for key, it in totals.items() if key not in duties.skills]
    return WorkedOut(character.name, rows, others, character.not_counted + unknown)


def listed(source: str, character: Character, duties: Duties) -> Reading:
    character.not_counted = list(dict.fromkeys(character.not_counted))[:20]
    skills = bonuses(character, duties)
    person = ListedPerson(character.name, 1, "", is_player=True, skills=skills, character=character)
    return Reading(source, people=[person])


def together(readings: list[tuple[str, Reading]]) -> Reading:
    """Several sheets, each with its file's name, as one reading."""
    joined = Reading(", ".join(dict.fromkeys(each.source for _, each in readings)))
    files: dict[str, str] = {}
    for row, (file, reading) in enumerate(readings, 1):
        if not reading.is_of_characters:
            raise BadFile(f"{file} is no character sheet. Import a ship or a roster by itself.")
        person = reading.people[0]
        if other := files.get(name_key(person.name)):
            raise BadFile(f"{other} and {file} are both for {person.name}. Send only the newer.")
        files[name_key(person.name)], person.row = file, row
        joined.people.append(person)
    return joined
