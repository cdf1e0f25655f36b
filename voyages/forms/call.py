"""The GM's form for a call: a row for each roller, the DC, and who volunteers."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, get_args
from urllib.parse import urlencode

from django import forms

from campaigns.fields import NameField, WholeNumberField
from common.figures import write_number
from hazards.engine import limits
from hazards.engine.dice import Dice, DiceError
from hazards.engine.others import Response
from hazards.engine.packs.schema import Encounter, Pack
from hazards.engine.pauses import (
    LEAST_TOTAL,
    MOST_REDRAWS,
    MOST_TOTAL,
    Answer,
    Call,
    Inputs,
    Ruling,
)
from hazards.engine.pursuit import ChaseAim
from hazards.engine.records import Roll
from hazards.engine.rules.chase import prospect
from hazards.engine.rules.stores import daily_ration
from hazards.engine.state import State
from voyages.gm_input import GmInput
from voyages.log.rolls import ToldRoll, added_term, tell_roll

EDGES = [("", "Normal"), ("advantage", "Advantage"), ("disadvantage", "Disadvantage")]
STOPPING: dict[str, Response] = {"hail": "hail", "chase": "chase", "flee": "flee"}
SETTLING = ("resolve", "roll_on", "end", "put_in", *STOPPING)


class DieField(forms.Field):
    def __init__(self, dice: Dice) -> None:
        super().__init__(required=False)
        self.dice = dice
        self.widget.attrs.update({"inputmode": "numeric", "autocomplete": "off", "class": "die"})

    def to_python(self, value: Any) -> int | None:
        try:
            return self.dice.read(value) if value and value.strip() else None
        except DiceError as error:
            raise forms.ValidationError(str(error)) from None


@dataclass(frozen=True)
class CallRow:
    roll: Roll
    told: ToldRoll
    fields: dict[str, forms.BoundField]
    # A player or the app has rolled it, so it can be taken back but not typed over.
    fixed: bool
    # What the player brought to the roll, in words.
    brought: str = ""
    # What the rules add, which the GM's own extra is on top of, and what for.
    added: int = 0
    reason: str = ""

    @property
    def errors(self) -> list[str]:
        return [str(error) for field in self.fields.values() for error in field.errors]


class CallForm(forms.Form):
    def __init__(
        self, data: Any = None, *, call: Call, inputs: Inputs, state: State, pack: Pack
    ) -> None:
        # Ids that differ from call to call, so that a typed die never carries over to the next.
        self.name = f"call-{state.day}-{call.id}"
        super().__init__(data, auto_id=f"call-{state.day}-%s-{call.id}")
        self.call, self.inputs, self.state, self.pack = call, inputs, state, pack
        for roll in call.rows:
            self._add_row(roll, inputs.answer(roll.key))
        if call.kind == "group":
            self.fields["dc"] = WholeNumberField(1, limits.DC, initial=call.dc, required=False)
            self.fields["reason"] = NameField(
                label="How it ends, for the log", required=False, max_length=limits.TEXT_LENGTH
            )
        if call.kind == "encounter":
            names = sorted({row.name for row in pack.encounters.rows}, key=str.casefold)
            self.fields["encounter"] = forms.ChoiceField(
                label="Or pick one",
                choices=[(name, name) for name in names],
                initial=call.name,
                required=False,
            )
        if call.sighted and call.sighted.kind:
            self.fields["kept_secret"] = forms.BooleanField(
                label="Keep it from the players",
                required=False,
                initial=inputs.rulings.get(call.id, Ruling()).kept_secret,
            )
        if call.other:
            self._add_meeting(inputs.rulings.get(call.id, Ruling()), known=call.other.known)
        if call.most_volunteers is not None:
            posts = [(key, post.name) for key, post in pack.posts.items() if state.crew.holder(key)]
            mustered = [roll.post for roll in call.rows]
            self.fields["volunteers"] = forms.MultipleChoiceField(
                choices=posts, initial=mustered, required=False, widget=forms.CheckboxSelectMultiple
            )
            self.fields["volunteers_were"] = forms.CharField(
                initial=" ".join(mustered), required=False, widget=forms.HiddenInput
            )

    @property
    def met(self) -> Encounter | None:
        return self.pack.encounters.named(self.call.name) if self.call.kind == "encounter" else None

    @property
    def sheet_query(self) -> str:
        """What the encounter's cost or gift fills in on the sheet of an incident."""
        if not (self.met and (sheet := self.met.sheet)):
            return ""
        ration = daily_ration(self.state)
        figures = {
            "damage": sheet.damage,
            "hands": sheet.hands and max(sheet.hands, -self.state.crew.hands),
            "quality": sheet.quality,
            "gold": sheet.gold,
            "food": (sheet.food_days or 0) * ration,
            "water": (sheet.water_days or 0) * ration,
            "each_loot_1": sheet.goods,
            "each_tons_1": sheet.tons,
        }
        return urlencode(
            {"headline": self.met.name}
            | {k: write_number(v) if isinstance(v, float) else v for k, v in figures.items() if v}
        )

    @property
    def prospects(self) -> dict[str, Fraction]:
        """Of catching the ship in sight, and of getting away from her."""
        assert self.call.other
        return {
            it: prospect(self.pack, self.state, self.call.other, it) for it in get_args(ChaseAim)
        }

    def _add_meeting(self, ruling: Ruling, *, known: bool) -> None:
        if not known:
            self.fields["recognised"] = forms.BooleanField(
                label="The players know who she is", required=False, initial=ruling.recognised
            )
        self.fields["reason"] = NameField(
            label="What they can see of her, for the log",
            required=False,
            max_length=limits.TEXT_LENGTH,
            initial=ruling.reason,
        )

    def _add_row(self, roll: Roll, answer: Answer) -> None:
        fields: dict[str, forms.Field] = {}
        if roll.may_stand_in and self.call.kind == "group":
            holder = self.state.crew.holder(roll.post)
            others = [
                (o.id, o.name) for o in self.state.crew.officers if o.is_fit and o is not holder
            ]
            fields["stand_in"] = forms.ChoiceField(
                choices=[("", holder.name if holder else "Nobody"), *others],
                required=False,
                show_hidden_initial=True,
            )
        if not roll.vacant:
            fields["value"] = DieField(roll.dice)
        if roll.post and not roll.vacant:
            fields["edge"] = forms.ChoiceField(choices=EDGES, required=False)
            fields["modifier"] = WholeNumberField(-limits.BONUS, limits.BONUS, required=False)
            if roll.sides == 20:
                fields["total"] = WholeNumberField(LEAST_TOTAL, MOST_TOTAL, required=False)
        labels = {"stand_in": "who rolls", "value": "die", "edge": "advantage"}
        for name, field in fields.items():
            field.initial = getattr(answer, name) or (answer.total if name == "total" else None)
            field.widget.attrs["aria-label"] = (
                f"{roll.post_name or 'Roll'}: {labels.get(name, name)}"
            )
            self.fields[f"{roll.key}:{name}"] = field

    def rows(self) -> list[CallRow]:
        rows = []
        for roll in self.call.rows:
            answer, prefix = self.inputs.answers.get(roll.key, Answer()), f"{roll.key}:"
            own = {n.removeprefix(prefix): self[n] for n in self.fields if n.startswith(prefix)}
            brought = " and ".join(filter(None, [answer.own_edge, added_term(roll)]))
            fixed = bool(answer.by or answer.rolled)
            reason = "care" if self.call.kind == "group" else ""
            if chase := self.state.chase:
                reason = "pace and gambits" if chase.tried else "pace"
            added = roll.modifier - answer.modifier if reason else 0
            rows.append(CallRow(roll, tell_roll(roll), own, fixed, brought, added, reason))
        return rows

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        for roll in self.call.rows:
            if typed.get(f"{roll.key}:value") and typed.get(f"{roll.key}:total") is not None:
                self.add_error(f"{roll.key}:total", "Give the die or the total, but not both.")
        if "volunteers" in typed and "volunteers_were" in self.data:
            typed["volunteers"] = self._with_players_changes(typed["volunteers"])
        if len(typed.get("volunteers", ())) > (most := self.call.most_volunteers or 0):
            self.add_error("volunteers", f"At most {most} officers can volunteer.")
        return typed

    def _with_players_changes(self, ticked: list[str]) -> list[str]:
        """A player may have stepped forward or back since the GM's page was drawn."""
        were = set(self.cleaned_data.get("volunteers_were", "").split())
        now = {roll.post for roll in self.call.rows}
        chosen = (set(ticked) | (now - were)) - (were - now)
        return [post for post in self.pack.posts if post in chosen]

    def gm_input(self, action: str, key: str) -> GmInput:
        """`action` is what the GM pressed, and `key` the row that it stood beside."""
        typed = self.cleaned_data
        return GmInput(
            answers={roll.key: self._answer(roll) for roll in self.call.rows},
            ruling=Ruling(
                dc=typed.get("dc"),
                volunteers=typed.get("volunteers"),
                ends=action == "end" and self.call.kind == "group",
                reason=typed.get("reason", ""),
                roll_on=action == "roll_on",
                put_in=action == "put_in",
                response=STOPPING.get(action, "stand_on"),
                recognised=typed.get("recognised", False),
                kept_secret=typed.get("kept_secret", False),
                **self._encounter(redraw=action == "redraw"),
            ),
            roll=key if action == "roll" else "",
            take_back=key if action == "take_back" else "",
            settles=action in SETTLING,
        )

    def _encounter(self, *, redraw: bool) -> dict[str, Any]:
        before = self.inputs.rulings.get(self.call.id, Ruling())
        if redraw:
            return {"redraws": before.redraws % MOST_REDRAWS + 1}
        picked = self.cleaned_data.get("encounter") or self.call.name
        return {
            "redraws": before.redraws,
            "encounter": before.encounter if picked == self.call.name else picked,
        }

    def _answer(self, roll: Roll) -> Answer:
        names = ("value", "total", "edge", "modifier", "stand_in")
        typed = {name: self.cleaned_data.get(f"{roll.key}:{name}") for name in names}
        holder, before = self.state.crew.holder(roll.post), self.inputs.answer(roll.key)
        if self.data.get(f"initial-{roll.key}:stand_in") == typed["stand_in"]:
            # The GM has left it alone, and a player may have offered since their page was drawn.
            typed["stand_in"] = before.stand_in
        if holder and before.stand_in == holder.id and not typed["stand_in"]:
            # A stand-in who has since been given the post is the same roller, and keeps their die.
            typed["stand_in"] = holder.id
        given: dict[str, Any] = {name: it for name, it in typed.items() if it not in (None, "")}
        return Answer(**given)
