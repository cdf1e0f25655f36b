"""What an encounter brings, in one box so that a row fits."""

import re
from typing import Any, get_args

from django import forms

from hazards.editor.blocks import Data
from hazards.engine.dice import excerpt, plain_dashes
from hazards.engine.places import PlaceKind

EXAMPLE = "sail Pirate; anchorage Goat Island; hands -2; food +3; goods 5 Silk"
_FIGURES = {"hands": "hands", "quality": "quality", "purse": "gold"}
_FIGURES |= {"food": "food_days", "water": "water_days"}
_WORDS = ("sail", *get_args(PlaceKind), "damage", *_FIGURES, "goods")
_PART = re.compile(rf"(?i)({'|'.join(_WORDS)}):? +(.+)")
_GOODS = re.compile(r"(\S+) +(?:tons? (?:of )?)?(.+)")
_DAYS = re.compile(r" *days?$")


class BringsField(forms.CharField):
    def __init__(self) -> None:
        widget = forms.Textarea({"rows": 1, "placeholder": "words only"})
        super().__init__(label="Brings", required=False, max_length=600, widget=widget)

    @staticmethod
    def written(row: Data) -> str:
        sheet = row.get("sheet", {})
        parts = [f"sail {row['sail']}"] if "sail" in row else []
        parts += [f"{row['place_kind']} {row['place']}"] if "place" in row else []
        parts += [f"damage {sheet['damage']}"] if "damage" in sheet else []
        parts += [f"{word} {sheet[key]:+.15g}" for word, key in _FIGURES.items() if key in sheet]
        parts += [f"goods {sheet['tons']:.15g} {sheet['goods']}"] if "goods" in sheet else []
        return "; ".join(parts)

    def clean(self, value: Any) -> Data:
        brings: Data = {}
        for part in filter(None, map(str.strip, re.split(r"[;\r\n]", super().clean(value)))):
            if (found := _PART.fullmatch(part)) is None:
                raise forms.ValidationError(
                    f"“{excerpt(part)}” should begin with one of {', '.join(_WORDS)}, as in "
                    f"“{EXAMPLE}”."
                )
            word, rest = found[1].lower(), found[2]
            if word == "sail":
                brings["sail"] = rest
            elif word in get_args(PlaceKind):
                brings |= {"place": rest, "place_kind": word}
            else:
                brings["sheet"] = brings.get("sheet", {}) | _figure(word, rest)
        return brings


def _figure(word: str, typed: str) -> Data:
    if word == "damage":
        return {"damage": typed}
    if word != "goods":
        return {_FIGURES[word]: _number(_DAYS.sub("", typed))}
    if (found := _GOODS.fullmatch(typed)) is None:
        raise forms.ValidationError("Give the tons and then the goods, as in “goods 5 Silk”.")
    return {"tons": _number(found[1]), "goods": found[2]}


def _number(typed: str) -> float:
    try:
        return float(plain_dashes(typed).replace(",", ""))
    except ValueError:
        raise forms.ValidationError(f"“{excerpt(typed)}” is not a number.") from None
