"""The players' copy. Everything in it is built afresh from an allow-list."""

import re

from hazards.engine.events import Event, Secrecy
from hazards.engine.packs.schema import Pack
from hazards.engine.pauses import Call
from hazards.engine.records import SECRETLY_CALLED, Roll
from hazards.engine.rules.chase import THEM
from hazards.engine.state import State
from voyages.log.allowed import public_copy, public_events
from voyages.log.book import Logbook
from voyages.log.seen_route import seen_route
from voyages.log.types import UnderWay, Writing
from voyages.models import PendingStep, Voyage

# The rolls for hazards, encounters and the weather are not here, so that nobody can tell a day
# that the GM chose from one that the dice did.
PUBLIC_ROLL = re.compile(
    r"[^.]+\.\d+\.(damage(\.[^.]+)?|spread|pick\.\d+|boost)|fumble\.(dice|damage)|wind\.(damage|speed)"
    r"|jobs\.catch\..+|shore\.damage"
    r"|(mutiny|swamping|heave_to)\.recovery|course\.(astray|drift)|seaworthiness|repair\.amount"
)
TELLS_QUALITY = re.compile(r".+\.boost|mutiny\.recovery|repair\.amount")


class PlayersLogbook(Logbook):
    for_gm = False

    def __init__(self, voyage: Voyage) -> None:
        super().__init__(voyage)
        self.hides_dcs, self.hides_quality = voyage.hide_dcs, voyage.hide_quality

    def _events(self, events: list[Event], pack: Pack) -> list[Event]:
        return public_events(events, Secrecy(pack, self.hides_dcs, self.hides_quality))

    def _state(self, state: State) -> State:
        seen = public_copy(state)
        seen.route = seen_route(state.route, lambda: self.placing.frame)
        seen.hold.cargo = self.secret_lots.left_open(self._voyage.last_step.pk, seen.hold.cargo)
        return seen

    def _rolls(self, rolls: list[Roll]) -> list[Roll]:
        return [self._roll(roll) for roll in rolls if self._may_see(roll)]

    def _may_see(self, roll: Roll) -> bool:
        if roll.post:
            # The other ship's skill is as good as a DC.
            return not (self.hides_dcs and roll.post == THEM)
        if self.hides_quality and TELLS_QUALITY.fullmatch(roll.key):
            return False
        if self.hides_dcs and roll.key == "wind.speed":
            return False
        return bool(PUBLIC_ROLL.fullmatch(roll.key))

    def _roll(self, roll: Roll) -> Roll:
        seen = Roll(roll.key, roll.count, roll.sides, roll.plus, typed=roll.typed, by=roll.by)
        seen.formula, seen.among = roll.formula, list(roll.among)
        seen.post, seen.post_name, seen.hazard = roll.post, roll.post_name, roll.hazard
        seen.officer, seen.officer_name = roll.officer, roll.officer_name
        seen.skill, seen.edge, seen.vacant = roll.skill, roll.edge, roll.vacant
        seen.may_stand_in = roll.may_stand_in
        adds_quality = self.hides_quality and (roll.post == "crew" or roll.key == "mutiny.check")
        if not (adds_quality and roll.post == "crew"):
            seen.value, seen.faces, seen.bonus = roll.value, list(roll.faces), roll.bonus
        if not adds_quality:
            seen.modifier, seen.total = roll.modifier, roll.total
            seen.added, seen.added_total = roll.added, roll.added_total
        if not (self.hides_dcs or roll.key.startswith(SECRETLY_CALLED)):
            seen.target = roll.target
            if not (adds_quality and roll.post != "crew"):
                seen.passed = roll.passed
        return seen

    def _writings(self, writings: list[Writing]) -> list[Writing]:
        # Names that are revealed are told in the story.
        shown = (each for each in writings if each.revealed and not each.gives_names)
        return [Writing(each.kind, each.text, each.title) for each in shown]

    def under_way(self, pending: PendingStep) -> UnderWay | None:
        """Nothing, until the step comes to a roll of theirs or the GM reveals something of it."""
        so_far, call = self._so_far(pending), pending.call
        if call.kind in ("sighting", "meeting") and not pending.shown:
            # The day's rolls would tell them that something has stopped it.
            return None
        theirs = call.kind in ("group", "officer")
        met = any(writing.kind == "encounter" for writing in so_far.writings)
        if not (theirs or met or any(roll.post for roll in so_far.rolls)):
            return None
        condition = self._condition(pending.played.state)
        return UnderWay(so_far, condition, self._call(call) if theirs else None, pending.ticket)

    def _call(self, call: Call) -> Call:
        seen = Call(call.id, call.kind, self._rolls(call.rows), hazard=call.hazard, name=call.name)
        seen.round, seen.has_rounds = call.round, call.has_rounds
        if not (self.hides_dcs or call.id.startswith(SECRETLY_CALLED)):
            seen.dc, seen.text = call.dc, call.text
        return seen
