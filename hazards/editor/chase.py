"""The figures of a chase and its gambits."""

from collections.abc import Iterator

from campaigns.distances import DistanceField, label
from hazards.editor import controls
from hazards.editor.blocks import PartForm
from hazards.editor.controls import OneOf, number
from hazards.editor.page import Card, EditorPage
from hazards.engine import limits
from hazards.engine.packs.schema import Pack
from hazards.engine.rules.gambits import NAMES
from hazards.fields import DiceField


def _skill(label: str = "Skill") -> OneOf:
    """A pack that is older than the chase may lack one of its skills, and can keep it."""

    def among(pack: Pack) -> dict[str, str]:
        rules = pack.chase
        used = (it.skill for it in (rules, rules.crowd_sail, rules.shoals, rules.drive, rules.ruse))
        return pack.skills | {skill: pack.skill_name(skill) for skill in used}

    return OneOf(among, label=label)


class ChaseRulesForm(PartForm):
    gap = number("The gap starts at")
    escape_gap = number("The quarry escapes at")
    rounds = number("Night falls after round")
    skill = _skill("The captain rolls")
    pace_step = DistanceField(1, limits.PACE, label=label("+1 for each so many {units} of pace"))
    most_edge = number("To at most")
    overladen_percent = number("Overladen, her pace is, %")
    margin = number("The gap moves 2 on a win by")
    scentless_days = number("A hunter loses the scent for, days")
    gambit_dc = number("A gambit’s DC")
    gambit_bonus = number("A gambit that passes adds")


class StrainingForm(PartForm):
    post = controls.post()
    skill = _skill()
    damage = DiceField(label="Damage on a failure")


class DrivingForm(PartForm):
    post = controls.post()
    skill = _skill()
    loss = number("Quality lost on a failure")


class RuseForm(PartForm):
    skill = _skill()
    penalty = number("A failure takes off")


class LighteningForm(PartForm):
    laden_percent = number("Her hold must be, % full")
    thrown_percent = number("Overboard, % of each lot")
    bonus = number("It adds, from then on")


GAMBIT_FORMS = {
    "crowd_sail": StrainingForm,
    "shoals": StrainingForm,
    "drive": DrivingForm,
    "ruse": RuseForm,
    "lighten": LighteningForm,
}


class ChasePage(EditorPage):
    title = "A chase"
    anchor = "chase"

    def lay_out(self) -> Iterator[Card]:
        yield Card("Each round", [self.fields(ChaseRulesForm, "chase", "chase")])
        for gambit, name in NAMES.items():
            yield Card(name, [self.fields(GAMBIT_FORMS[gambit], gambit, "chase", gambit)])

    @classmethod
    def summary(cls, pack: Pack) -> str:
        return f"Up to {pack.chase.rounds} rounds, and gambits at DC {pack.chase.gambit_dc}"

    @classmethod
    def changed(cls, pack: Pack) -> bool:
        return pack.chase.source == "house"
