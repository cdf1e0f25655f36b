"""The fillable 2014 sheet, and D&D Beyond's PDF, which gives its boxes much the same names."""

import io
import re
from itertools import islice

from common.words import signed
from hazards.engine.characters import (
    ABILITIES,
    TIMES,
    USUAL_ABILITY,
    Character,
    Training,
    modifier,
    proficiency_bonus,
    tools_in,
)
from ships.readers.characters.figures import level_of, score_of
from ships.readers.reading import BadFile
from ships.readers.spellings import squash
from ships.readers.values import count, name_of, prose, tidy

PAGES = 30
BOXES = 5_000
UNPACKED_STREAM_BYTES = 2_000_000
FIRST_SKILL_TICK = 23
MARKS: dict[str, Training] = {"h": "half proficiency", "p": "proficiency", "e": "expertise"}
# A lone figure without a sign is a modifier below this, and from it a score.
LEAST_LIKELY_SCORE = 6
TYPE_THEM = "or type the bonuses in by hand."


def read(data: bytes) -> tuple[str, Character]:
    """Which kind of sheet it is, and who is on it."""
    boxes = _boxes(data)
    if not boxes:
        raise BadFile(
            "This PDF has no boxes to fill in, so it is a scan, or was printed or flattened. Send "
            f"the file that D&D Beyond exports, or the fillable sheet as it was saved, {TYPE_THEM}"
        )
    if not {"str", "profbonus", "intimidation"} <= boxes.keys():
        raise BadFile(
            "This PDF is neither D&D Beyond's sheet nor the fillable 2014 one. "
            f"Send one of those, {TYPE_THEM}"
        )
    if not any(boxes.get(name) for name in ("charactername", "str", "strmod")):
        raise BadFile("The sheet's boxes are empty. Fill it in, and save it without printing it.")
    levels = re.findall(r"[0-9]{1,2}", boxes.get("classlevel", ""))
    written = count(boxes["profbonus"], "The proficiency bonus", 10, least=1)
    character = Character(
        name=name_of(boxes.get("charactername"), "The character"),
        modifiers={ability: _modifier(boxes, ability) for ability in ABILITIES},
        proficiency=written or proficiency_bonus(level_of(levels)),
    )
    features = prose(" ".join(text for name, text in boxes.items() if "feat" in name))
    character.jack_of_all_trades = "jack of all trades" in features.replace("-", " ")
    for place, skill in enumerate(USUAL_ABILITY):
        _read_skill(character, boxes, skill, ticked=f"checkbox{FIRST_SKILL_TICK + place}")
    for tool in tools_in(prose(boxes.get("proficiencieslang"))):
        character.train(tool, "proficiency")
    is_beyond = "intimidationprof" in boxes
    return "D&D Beyond PDF" if is_beyond else "Fillable 2014 sheet", character


def _boxes(data: bytes) -> dict[str, str]:
    """From the pages' annotations, since D&D Beyond's file has no form that lists them."""
    # Slow to import, and seldom wanted.
    from pypdf import PdfReader, apply_configuration
    from pypdf.generic import NullObject

    boxes: dict[str, str] = {}
    try:
        with apply_configuration(zlib_maximum_output_length=UNPACKED_STREAM_BYTES):
            pages = islice(PdfReader(io.BytesIO(data)).pages, PAGES)
            for annotation in islice(
                (it for page in pages for it in page.annotations or ()), BOXES
            ):
                if (box := annotation.get_object()).get("/Subtype") != "/Widget":
                    continue
                box = box["/Parent"] if "/T" not in box and "/Parent" in box else box
                if "/T" in box:
                    name, value = squash(str(box["/T"])), box.get("/V", NullObject()).get_object()
                    boxes[name] = boxes.get(name) or ("" if value == "/Off" else tidy(value))
    # pypdf raises errors of many kinds for a damaged file.
    except Exception as error:
        raise BadFile(
            "This PDF is damaged, cut short or locked with a password. Save it again."
        ) from error
    return boxes


def _modifier(boxes: dict[str, str], ability: str) -> int:
    """People put the score in either of its two boxes, and so does D&D Beyond."""
    name = ability[:3].lower()
    both = f"{boxes.get(name, '')} , {boxes.get(f'{name}mod', '')}"
    written = re.findall(r"[+-]?[0-9]{1,3}", _figures(both))
    numbers = [int(each) for each in written]
    score = max((int(each) for each in written if each.isdecimal()), default=None)
    if score and (score >= LEAST_LIKELY_SCORE or modifier(score) in numbers):
        return modifier(score_of(score, ability))
    if not numbers:
        return score_of(None, ability)
    return count(numbers[0], f"The {ability} modifier", 10, least=-5) or 0


def _read_skill(character: Character, boxes: dict[str, str], skill: str, *, ticked: str) -> None:
    name, usual = squash(skill), USUAL_ABILITY[skill]
    if training := MARKS.get(prose(boxes.get(f"{name}prof"))):
        character.train(skill, training)
    elif boxes.get(ticked):
        character.train(skill, "proficiency")
    if not (total := re.match(r"[+-]?[0-9]{1,2}", _figures(boxes.get(name, "")))):
        return
    # The 2014 sheet has no mark for expertise, which shows only in the total.
    above = int(total[0]) - character.modifiers[usual]
    if boxes.get(ticked) and above == character.proficiency * TIMES["expertise"]:
        character.train(skill, "expertise")
    if more := int(total[0]) - sum(term.value for term in character.terms(skill, usual)):
        character.not_counted.append(f"{signed(more)} in the sheet’s total for {skill.title()}")


def _figures(text: str) -> str:
    return re.sub(r"([+-]) ", r"\1", prose(text).replace("–", "-"))
