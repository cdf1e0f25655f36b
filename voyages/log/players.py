"""The players' copy. Everything in it is built afresh from the allow-lists below."""

import re
from collections.abc import Iterator

from hazards.engine.crew import mood
from hazards.engine.pauses import Call
from hazards.engine.records import Event, Roll
from voyages.log.book import Logbook
from voyages.log.types import UnderWay, Writing
from voyages.models import PendingStep, Voyage

_CHANGE = "amount before after"
_FIGURES = {
    "appointed": "post officer former former_left",
    "armour": _CHANGE,
    "arrived": "place",
    "boost": "days after",
    "boost_lapsed": "after",
    "called_off": "text",
    "check": "hazard name round minutes dc passes failures result text",
    "damage": f"component name type source {_CHANGE}",
    "departed": "origin place miles in_port",
    "goes_on": "hazard name rounds",
    "hands": f"reason {_CHANGE}",
    "hazard": "hazard name text dc severity",
    "hove_to": "",
    "incident": "title",
    "left_port": "place",
    "made_port": "place",
    "morale": "officer passed",
    "moved": "miles",
    "mutiny": "",
    "mutiny_ended": "outcome",
    "navigation": "officer passed",
    "officer_amended": "officer",
    "option": "option value",
    "port_day": "place shore_leave",
    "purse": _CHANGE,
    "quality": f"reason {_CHANGE}",
    "ran_out": "store",
    "refit": "days price",
    "repair": f"component name {_CHANGE}",
    "repairs": "officer passed",
    "rerouted": "place miles",
    "rules_adopted": "name",
    "ruling": "hazard name text",
    "sailed": "miles heading rowed slowed short_handed astray",
    "seamanship": "officer result hove_to",
    "seaworthiness": _CHANGE,
    "stores": f"store reason {_CHANGE}",
    "strained": "passed",
    "swamped": "",
    "swamping_ended": "outcome",
    "traded": "place price",
    "unrest": "officer passed",
    "wages": "amount owed purse",
    "waypoint": "place",
    "went_without": "store days",
    "wind": "strength band blows_from point stormy",
    "withstood": "component name type source amount threshold",
    "wreck_ended": "outcome",
    "wrecked": "",
}
PUBLIC_FIGURES = {kind: names.split() for kind, names in _FIGURES.items()}
# A hazard's description and the count of passes would each give its DC away.
TELLS_THE_DC = ("dc", "severity", "passes", "failures")

# The rolls for hazards, encounters and the weather are not here, so that nobody can tell a day
# that the GM chose from one that the dice did.
PUBLIC_ROLL = re.compile(
    r"[^.]+\.\d+\.(damage|spread|pick\.\d+|boost)|fumble\.(dice|damage)|wind\.(damage|speed)"
    r"|(mutiny|swamping|heave_to)\.recovery|course\.astray|seaworthiness|repair\.amount"
)
TELLS_QUALITY = re.compile(r".+\.boost|mutiny\.recovery|repair\.amount")


def _last_wind(events: list[Event]) -> Event | None:
    return next((event for event in reversed(events) if event.kind == "wind"), None)


class PlayersLogbook(Logbook):
    for_gm = False

    def __init__(self, voyage: Voyage) -> None:
        super().__init__(voyage)
        self.hides_dcs, self.hides_quality = voyage.hide_dcs, voyage.hide_quality

    def _events(self, events: list[Event]) -> list[Event]:
        seen: list[Event] = []
        for event in events:
            for each in self._event(event):
                # A storm's wind is found again when its DC changes, which may be a secret.
                if each.kind != "wind" or each != _last_wind(seen):
                    seen.append(each)
        return seen

    def _event(self, event: Event) -> Iterator[Event]:
        kind, figures = event.kind, event.figures
        if kind not in PUBLIC_FIGURES:
            return
        names = PUBLIC_FIGURES[kind]
        if self.hides_quality and kind in ("quality", "boost", "boost_lapsed"):
            if kind == "quality" and mood(figures["before"]) != mood(figures["after"]):
                yield Event("mood", {"mood": mood(figures["after"])})
            return
        if self.hides_quality and kind == "unrest":
            names = ["officer"]
        if self.hides_dcs:
            stormy = ("strength", "band") if figures.get("stormy") else ()
            names = [name for name in names if name not in (*TELLS_THE_DC, *stormy)]
        yield Event(kind, {name: figures[name] for name in names})

    def _rolls(self, rolls: list[Roll]) -> list[Roll]:
        return [self._roll(roll) for roll in rolls if self._may_see(roll)]

    def _may_see(self, roll: Roll) -> bool:
        if roll.post:
            return True
        if self.hides_quality and TELLS_QUALITY.fullmatch(roll.key):
            return False
        if self.hides_dcs and roll.key == "wind.speed":
            return False
        return bool(PUBLIC_ROLL.fullmatch(roll.key))

    def _roll(self, roll: Roll) -> Roll:
        seen = Roll(roll.key, roll.count, roll.sides, roll.plus, typed=roll.typed, by=roll.by)
        seen.post, seen.post_name, seen.hazard = roll.post, roll.post_name, roll.hazard
        seen.officer, seen.officer_name = roll.officer, roll.officer_name
        seen.skill, seen.edge, seen.vacant = roll.skill, roll.edge, roll.vacant
        adds_quality = self.hides_quality and (roll.post == "crew" or roll.key == "mutiny.check")
        if not (adds_quality and roll.post == "crew"):
            seen.value, seen.faces, seen.bonus = roll.value, list(roll.faces), roll.bonus
        if not adds_quality:
            seen.modifier, seen.total = roll.modifier, roll.total
        if not self.hides_dcs:
            seen.target = roll.target
            if not (adds_quality and roll.post != "crew"):
                seen.passed = roll.passed
        return seen

    def _writings(self, writings: list[Writing]) -> list[Writing]:
        return [Writing(each.kind, each.text, each.title) for each in writings if each.revealed]

    def under_way(self, pending: PendingStep) -> UnderWay | None:
        """Nothing, until the step comes to a roll of theirs or the GM reveals something of it."""
        so_far, call = self._so_far(pending), pending.call
        theirs = call.kind in ("group", "officer")
        met = any(writing.kind == "encounter" for writing in so_far.writings)
        if not (theirs or met or any(roll.post for roll in so_far.rolls)):
            return None
        condition = self._condition(pending.played.state)
        return UnderWay(so_far, condition, self._call(call) if theirs else None)

    def _call(self, call: Call) -> Call:
        seen = Call(call.id, call.kind, self._rolls(call.rows), hazard=call.hazard, name=call.name)
        seen.round, seen.has_rounds = call.round, call.has_rounds
        if not self.hides_dcs:
            seen.dc, seen.text = call.dc, call.text
        return seen
