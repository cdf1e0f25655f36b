"""One step in progress: its own state to change, its dice, and the record that it keeps."""

from collections.abc import Callable, Iterable, Sequence

from common.refusals import Refusal
from hazards.engine import limits
from hazards.engine.commands import Change
from hazards.engine.crew import Person
from hazards.engine.dice import Dice, DiceError, Thrower, die
from hazards.engine.events import Event
from hazards.engine.land.coast import Coast
from hazards.engine.offing import Offing
from hazards.engine.others import Response
from hazards.engine.packs.schema import Pack
from hazards.engine.pauses import Answer, Call, Inputs, Paused
from hazards.engine.records import Roll, combined, succeeds
from hazards.engine.ship import ShipPart
from hazards.engine.standing_jobs import StandingJob, at_work
from hazards.engine.state import Effort, Sailer, State, Wind

_NO_ANSWER = Answer()
_NOBODY: frozenset[str] = frozenset()

# Puts a roll to the table as a call.
Ask = Callable[["LiveStep", Roll], Call]


class Interrupted(Exception):
    """Something that the GM did during a pause has stopped the day."""


class LiveStep:
    def __init__(
        self,
        pack: Pack,
        state: State,
        dice: Thrower,
        inputs: Inputs,
        apply: Callable[["LiveStep", Change], None],
        coast: Coast | None = None,
    ) -> None:
        self.pack = pack
        self.state = state
        self.dice = dice
        self.inputs = inputs
        self.apply = apply
        self.coast = coast
        self.events: list[Event] = []
        self.emit = self.events.append
        self.rolls: list[Roll] = []

        # What holds for this step only.
        self.slowed = self.astray = self.hove_to = self.reefed = False
        self.blind = self.riding_out_storm = self.rolling_on = False
        self.busy_posts = _NOBODY
        self.effort: Effort = "steady"
        self.jobs: tuple[StandingJob, ...] = ()
        # The rolled wind, before any hazard raised or stilled it.
        self.natural_wind: Wind | None = None
        # A flagship and her consorts, as they stood at dawn.
        self.sailers: tuple[Sailer, ...] = ()
        self.offing: Offing | None = None
        # What she does about the ship that she has stopped for in this step.
        self.response: Response = "stand_on"

    def answer(self, key: str) -> Answer:
        return self.inputs.answer(key) if self.inputs.answers else _NO_ANSWER

    def take_changes(self, call_id: str) -> None:
        """Applies the incidents and appointments that the GM made while paused at this call."""
        if call_id not in self.inputs.changes:
            return
        status, rolling_on = self.state.status, self.rolling_on
        self.rolling_on = True  # An incident's own dice never pause.
        for change in self.inputs.changes[call_id]:
            self.apply(self, change)
        self.rolling_on = rolling_on
        if self.state.status != status:
            raise Interrupted

    def stops_at(self, call_id: str, *levels: str) -> bool:
        inputs = self.inputs
        return inputs.pause in levels and not self.rolling_on and call_id not in inputs.settled

    def stops_for(self, call_id: str, officer_ids: Iterable[str], *levels: str) -> bool:
        """At those levels, and at "players" if any of these people is a player's character."""
        if self.inputs.pause != "players":
            return self.stops_at(call_id, *levels)
        people = map(self.state.crew.officer, officer_ids)
        return any(it and it.is_player for it in people) and self.stops_at(call_id, "players")

    def is_helped(self, post: str) -> bool:
        return bool(self.jobs and at_work(self.state.crew, self.jobs, "help", post))

    def roll(
        self, key: str, dice: Dice, target: int | None = None, among: Sequence[ShipPart] = ()
    ) -> int:
        """A roll that nobody's skill bears on. Gives the total, which is never below 0."""
        if not dice.count:
            return dice.plus
        roll = Roll(key, dice.count, dice.sides, dice.plus, target=target)
        roll.among = [part.name for part in among]
        if dice.more or dice.times != 1:
            roll.formula = str(dice)
        self.take_changes(key)
        if self.stops_at(key, "all"):
            self.show_answered([roll])
            raise Paused(Call(key, "roll", [roll]))
        self.rolls.append(roll)
        total = max(0, self.throw(roll))
        if target is not None:
            roll.passed = total <= target
        return total

    def roll_die(self, key: str, sides: int) -> int:
        return self.roll(key, die(sides))

    def roll_under(
        self,
        key: str,
        post: str,
        officer: Person | None,
        skill: str,
        percent: int,
        chance: int,
        ask: Ask,
    ) -> tuple[int, int]:
        """An officer's percentile roll. Gives the die, and the chance with the table's modifier."""
        answer = self.answer(key)
        chance += answer.modifier
        row = Roll(key, 1, 100, post=post, post_name=self.pack.posts[post].name)
        row.skill, row.bonus, row.target = skill, percent, chance
        row.modifier = answer.modifier
        row.edge = combined(
            answer.edge, answer.own_edge, "advantage" if self.is_helped(post) else ""
        )
        if officer:
            row.officer, row.officer_name = officer.id, officer.name
        pausing, value = self.stops_for(key, [row.officer], "officers", "all"), 0
        if answer.thrown or not pausing:
            value = self.throw(row, low_is_good=True)
            row.passed = succeeds(value, chance)
        if pausing:
            raise Paused(ask(self, row))
        self.rolls.append(row)
        return value, chance

    def show_answered(self, rolls: list[Roll]) -> None:
        for roll in rolls:
            if not roll.vacant and self.answer(roll.key).thrown:
                self.throw(roll)

    def throw(self, roll: Roll, *, low_is_good: bool = False) -> int:
        """Fills in a roll from the table's answer, or else from the dice. Gives its total."""
        answer = self.inputs.answers.get(roll.key, _NO_ANSWER)
        roll.by = answer.by
        value, times = answer.value, roll.dice.times if roll.formula else 1
        if answer.total is not None:
            if roll.post and not low_is_good:
                roll.typed = True
                roll.total = answer.total + roll.modifier
                return roll.total
            value, rest = divmod(answer.total - roll.plus, times)
            if rest:
                raise Refusal(f"{roll.key}: {roll.dice} cannot come to {answer.total}.")
        if value is not None:
            roll.typed = True
            try:
                roll.value = roll.dice.check(value)
            except DiceError as error:
                raise Refusal(f"{roll.key}: {error}") from None
        elif roll.edge:
            roll.faces = self.dice.throw(self.state.day, roll.key, 2, roll.sides)
            keeps_high = (roll.edge == "advantage") != low_is_good
            roll.value = max(roll.faces) if keeps_high else min(roll.faces)
        else:
            roll.faces = self.dice.throw(self.state.day, roll.key, roll.count, roll.sides)
            if roll.formula:
                roll.faces += roll.dice.throw_more(self.dice, self.state.day, roll.key)
            roll.value = sum(roll.faces)
        if answer.added and not low_is_good:
            self._throw_added(roll, added_dice(answer.added))
        # A percentile roll's bonus and modifier move its target, not its total.
        added = 0 if low_is_good else roll.plus + roll.bonus + roll.modifier + roll.added_total
        roll.total = roll.value * times + added
        return roll.total

    def _throw_added(self, roll: Roll, dice: Dice) -> None:
        day, key = self.state.day, f"{roll.key}.added"
        faces = self.dice.throw(day, key, dice.count, dice.sides) if dice.count else []
        roll.added = str(dice)
        roll.added_total = dice.total(sum(faces + dice.throw_more(self.dice, day, key)))


def added_dice(text: str) -> Dice:
    """What a player may add to a d20: dice, or the number that their own dice showed."""
    try:
        dice = Dice.parse(text)
    except DiceError as error:
        raise Refusal(str(error)) from None
    if dice.total(dice.highest_value) > limits.BONUS or dice.plus < -limits.BONUS:
        raise Refusal(f"What you add can come to {limits.BONUS} at most.")
    return dice


class UnattendedStep(LiveStep):
    """A step of a forecast. Nobody answers its rolls or reads them, so it only throws the dice."""

    def roll(
        self, key: str, dice: Dice, target: int | None = None, among: Sequence[ShipPart] = ()
    ) -> int:
        if not dice.count:
            return dice.plus
        faces = self.dice.throw(self.state.day, key, dice.count, dice.sides)
        if dice.more:
            faces += dice.throw_more(self.dice, self.state.day, key)
        return max(0, sum(faces) * dice.times + dice.plus)

    def roll_die(self, key: str, sides: int) -> int:
        return self.dice.throw(self.state.day, key, 1, sides)[0]

    def roll_under(
        self,
        key: str,
        post: str,
        officer: Person | None,
        skill: str,
        percent: int,
        chance: int,
        ask: Ask,
    ) -> tuple[int, int]:
        if self.jobs and self.is_helped(post):
            return min(self.dice.throw(self.state.day, key, 2, 100)), chance
        return self.roll_die(key, 100), chance
