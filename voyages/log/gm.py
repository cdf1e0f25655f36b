from hazards.engine.events import Event
from hazards.engine.packs.schema import Pack
from hazards.engine.records import Roll
from hazards.engine.state import State
from voyages.log import held, rewrites
from voyages.log.book import Logbook
from voyages.log.types import UnderWay, Writing
from voyages.models import PendingStep


class GmLogbook(Logbook):
    """The GM's copy, which leaves nothing out."""

    for_gm = True

    def _events(self, events: list[Event], pack: Pack) -> list[Event]:
        return events

    def _state(self, state: State) -> State:
        return state

    def _rolls(self, rolls: list[Roll]) -> list[Roll]:
        return rolls

    def _writings(self, writings: list[Writing]) -> list[Writing]:
        return writings

    def under_way(self, pending: PendingStep) -> UnderWay:
        return UnderWay(self._so_far(pending), self._condition(pending.played.state), pending.call)

    def fingerprint(self, day: int) -> str:
        """Of the day as it now stands."""
        for read in self.days(day, day):
            if read.telling:
                return rewrites.fingerprint(read.events, read.telling.pack)
        return rewrites.fingerprint([], self.pack)

    def held_back(self) -> list[held.Held]:
        return held.held_back(self._voyage)

    def secret(self, day: int, handle: str) -> Writing | None:
        days = self.days(day, day)
        if pending := self._voyage.read_pending():
            days.append(self._so_far(pending))
        writings = (writing for each in days if each.day == day for writing in each.writings)
        return next((each for each in writings if each.handle == handle and each.is_secret), None)
