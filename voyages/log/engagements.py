"""A chase, a fight and a prize, told as one paragraph. The party is “they”, and the other “she”."""

from collections.abc import Iterator

from common.words import listed
from hazards.engine.events import Event, all_of, cargo, chase, company, crew, hold, people, ship
from hazards.engine.events.base import Public, PublicEvent
from hazards.engine.events.hazards import FightLogged, IncidentLogged
from hazards.engine.events.others import SailSighted
from hazards.engine.events.stakes import StakeEvent
from hazards.engine.pursuit import Gambit
from voyages.log import damage
from voyages.log.aloud import aloud
from voyages.log.cargo import spoken_lots
from voyages.log.chase import FATES
from voyages.log.telling import Telling
from voyages.log.words import capital, count, stopped

# A cause, and then its consequences.
Beat = list[Event]

_CAUSES = (
    chase.WithOther | chase.GambitTried | chase.ChaseRoundRun | FightLogged | company.PrizeTaken
)
_FALLOUT = (
    damage.Harm
    | crew.QualityChanged
    | crew.HandsChanged
    | people.StateChanged
    | hold.StoresChanged
    | hold.PurseChanged
    | cargo.CargoLost
    | company.Crossing
    | company.JoinedCompany
    | ship.SeaworthinessChanged
    | crew.MoodChanged
)
# How each is told when it is passed, and when it is failed.
_GAMBITS: dict[Gambit, tuple[str, str]] = {
    "crowd_sail": ("crowded on sail, and it held", "crowded on sail until the canvas split"),
    "shoals": ("found a channel through the shoals", "tried the shoals, and they touched"),
    "drive": ("drove the crew, who answered", "drove the crew, who resented it"),
    "ruse": ("tried a ruse, and it was believed", "tried a ruse that fooled nobody"),
}
_OPENINGS = {
    "catch": ("They gave chase", "They gave chase to {her}"),
    "flee": ("They ran for it", "They ran from {her}"),
}
_ENDINGS = {
    ("catch", "alongside"): "they ran {her} down",
    ("catch", "escaped"): "{she} drew clean away",
    ("catch", "night"): "night fell and {she} slipped away",
    ("flee", "alongside"): "{she} overhauled them",
    ("flee", "escaped"): "they shook {her} off",
    ("flee", "night"): "they gave {her} the slip at nightfall",
}
_WORDS = {
    "alongside": "They went alongside {her}.",
    "parley": "{she} lay to for a parley.",
    "she_strikes": "{she} struck her colours.",
    "we_strike": "They struck their colours to {her}.",
    "part": "Then they left {her} astern.",
}


class Engagement(PublicEvent):
    """It is never stored, but gathered for the story."""

    beats: Public[list[Beat]]

    def headline(self) -> str:
        """The GM's, or else how it ended."""
        causes = [beat[0] for beat in self.beats]
        if fights := all_of(FightLogged, causes):
            return ". ".join(dict.fromkeys(each.headline() for each in fights))
        if prizes := all_of(company.PrizeTaken, causes):
            return f"{prizes[-1].prize} taken"
        return next(filter(None, (each.headline() for each in reversed(causes))), "")


def gathered(events: list[Event]) -> list[Event]:
    """All that passed with one ship becomes one event, where the first of it stood."""
    told: list[Event] = []
    beats: list[Beat] = []
    in_the_thick = False
    for at, event in enumerate(events):
        is_cause = isinstance(event, _CAUSES) or _is_handover(event, events[at + 1 :])
        stops = isinstance(event, SailSighted) and event.response != "stand_on"
        if stops or (is_cause and not beats):
            told.append(Engagement(beats=(beats := [[event]])))
            in_the_thick = not stops
        elif isinstance(event, chase.OtherShipFared) and isinstance(beats[-1][0], IncidentLogged):
            beats[-1].append(event)
        elif is_cause:
            beats.append([event])
            in_the_thick = True
        elif in_the_thick and (isinstance(event, _FALLOUT) or _is_plunder(event)):
            beats[-1].append(event)
        else:
            told.append(event)
            # The day's routine may be stored between a sighting and what came of it, and a counter
            # that rises with a prize is stored before her crew goes across.
            if in_the_thick and not isinstance(event, StakeEvent):
                beats, in_the_thick = [], False
    return told


def _is_handover(event: Event, later: list[Event]) -> bool:
    """An incident between the two ships that was no fight."""
    halves = (it for it in later if isinstance(it, IncidentLogged | chase.OtherShipFared))
    return isinstance(event, IncidentLogged) and isinstance(
        next(halves, None), chase.OtherShipFared
    )


def _is_plunder(event: Event) -> bool:
    return isinstance(event, cargo.Bought) and not event.price


@aloud.register
def _engagement(event: Engagement, telling: Telling) -> str:
    return " ".join(filter(None, _Paragraph(event.beats, telling).sentences()))


class _Paragraph:
    def __init__(self, beats: list[Beat], telling: Telling) -> None:
        self.beats = [it for it in beats if not isinstance(it[0], chase.ChaseRoundRun)]
        self.telling = telling
        known = all_of(chase.WithOther, [event for beat in beats for event in beat])
        self.name = (known and known[0].ship) or "the stranger"
        self.just_named = False

    def sentences(self) -> Iterator[str]:
        causes: list[Event | None] = [None, *(beat[0] for beat in self.beats), None]
        for before, (cause, *fallout), after in zip(causes, self.beats, causes[2:], strict=False):
            match cause:
                case SailSighted():
                    yield aloud(cause, self.telling)
                    self.just_named = True
                case chase.ChaseBegan():
                    yield self._setting_off(cause, after)
                case chase.GambitTried():
                    yield _gambit(cause, fallout)
                case chase.ChaseEnded():
                    if before is None:
                        # A recap may leave out how it began.
                        yield self._of_her(f"{capital(_ending(cause))}.")
                    elif not isinstance(before, chase.ChaseBegan):
                        yield f"In the end {self._ending(cause)}."
                    yield cause.text and stopped(cause.text)
                case chase.Spoke(word="recognised"):
                    yield stopped(f"The stranger proved to be {cause.ship}")
                    self.name, self.just_named = cause.ship, True
                case chase.Spoke():
                    yield self._of_her(_WORDS[cause.word])
                case IncidentLogged():
                    yield from self._incident(cause, fallout)
                    continue
                case chase.OtherShipFared():
                    yield from self._fared(cause)
                case company.PrizeTaken():
                    yield self._prize(cause, fallout)
            yield from (aloud(it, self.telling) for it in all_of(people.StateChanged, fallout))

    def _of_her(self, words: str) -> str:
        """She is named only where a pronoun could be taken for the party's own ship."""
        she, her = ("she", "her") if self.just_named else (self.name, self.name)
        self.just_named = True
        if words.startswith("{she}") and words.endswith(".") and she in ("she", "the stranger"):
            she = capital(she)
        return words.format(she=she, her=her)

    def _setting_off(self, began: chase.ChaseBegan, after: Event | None) -> str:
        plain, naming_her = _OPENINGS[began.aim]
        opening = plain if self.just_named else self._of_her(naming_her)
        if not isinstance(after, chase.ChaseEnded):
            return stopped(opening)
        won = (after.outcome == "alongside") == (after.aim == "catch")
        return f"{opening}, {'and' if won else 'but'} {self._ending(after).removeprefix('they ')}."

    def _ending(self, ended: chase.ChaseEnded) -> str:
        return self._of_her(_ending(ended))

    def _incident(self, incident: IncidentLogged, fallout: list[Event]) -> Iterator[str]:
        if isinstance(incident, FightLogged) and incident.text:
            # All the rest is in the line beneath.
            yield stopped(incident.text)
            self.just_named = False
            return
        blows = list(damage.harm(fallout, self.telling))
        self.just_named &= not blows
        for fared in all_of(chase.OtherShipFared, fallout):
            blows += self._fared(fared)
        cost, won = listed(_cost(fallout)), listed(_winnings(fallout))
        upshot = ", and ".join(filter(None, [cost and f"cost {cost}", won and f"won them {won}"]))
        opening = self.telling.phrase("fight")
        if not isinstance(incident, FightLogged):
            yield from (stopped(incident.title), upshot and f"That {upshot}.", *blows)
        elif upshot and not blows:
            yield f"{opening}, which {upshot}."
        elif blows or len(self.beats) > 1:
            yield from (f"{opening}.", *blows, upshot and f"All told, it {upshot}.")
        for fate in all_of(people.StateChanged, fallout):
            yield "" if _is_counted(fate) else aloud(fate, self.telling)

    def _fared(self, fared: chase.OtherShipFared) -> Iterator[str]:
        hit = f"was hit in the {listed(list(fared.damage))}" if fared.damage else ""
        lost = f"lost {count(fared.hands_lost, 'hand')}" if fared.hands_lost else ""
        if befell := [each for each in (hit, lost, FATES.get(fared.fate)) if each]:
            yield self._of_her(f"{{she}} {listed(befell)}.")
        if fared.survivors:
            yield self._of_her(f"They saved {count(fared.survivors, 'hand')} from {{her}}.")

    def _prize(self, taken: company.PrizeTaken, fallout: list[Event]) -> str:
        crossed = all_of(company.PersonCrossed, fallout)
        hands = all_of(company.HandsCrossed, fallout)
        whom = [*(it.name for it in crossed), *(count(it.hands, "hand") for it in hands)]
        if any(each.received for each in (*crossed, *hands)):
            return f"{taken.captor} took her as a prize, and put {listed(whom)} aboard."
        is_she = self.just_named and self.name in (taken.prize, "the stranger")
        took = f"They took {'her' if is_she else taken.prize} as a prize"
        if is_she and self.name != taken.prize:
            took = f"{stopped(f'Her name was {taken.prize}')} {took}"
        self.name, self.just_named = taken.prize, True
        return f"{took}, and {listed(whom)} went across to sail her." if whom else f"{took}."


def _ending(ended: chase.ChaseEnded) -> str:
    return _ENDINGS[ended.aim, "night" if ended.by == "night" else ended.outcome]


def _gambit(tried: chase.GambitTried, fallout: list[Event]) -> str:
    if tried.gambit == "lighten":
        thrown = listed(spoken_lots(all_of(cargo.CargoLost, fallout))) or "cargo"
        return f"They threw {thrown} over the side to lighten ship."
    return f"{tried.officer or 'Somebody'} {_GAMBITS[tried.gambit][not tried.passed]}."


def _is_counted(fate: people.StateChanged) -> bool:
    """A plain wound or death is part of the cost. Any other fate has a sentence of its own."""
    return fate.state in ("hurt", "dead") and fate.state != fate.was and not fate.text


def _cost(fallout: list[Event]) -> Iterator[str]:
    fates = list(filter(_is_counted, all_of(people.StateChanged, fallout)))
    dead = [each.name for each in fates if each.state == "dead"]
    hands = -sum(min(0, each.amount) for each in all_of(crew.HandsChanged, fallout))
    if dead:
        lives = [*dead, *[count(hands, "hand")] * bool(hands)]
        yield f"the {'life' if len(lives) == 1 else 'lives'} of {listed(lives)}"
    elif hands:
        yield count(hands, "hand")
    if hurt := [each.name for each in fates if each.state == "hurt"]:
        yield f"{'a wound' if len(hurt) == 1 else 'wounds'} to {listed(hurt)}"
    yield from spoken_lots(all_of(cargo.CargoLost, fallout))
    yield from _stores_and_coin(fallout, sign=-1)


def _winnings(fallout: list[Event]) -> Iterator[str]:
    yield from spoken_lots(all_of(cargo.Bought, fallout))
    if hands := sum(max(0, each.amount) for each in all_of(crew.HandsChanged, fallout)):
        yield count(hands, "new hand")
    yield from _stores_and_coin(fallout, sign=1)


def _stores_and_coin(fallout: list[Event], sign: int) -> Iterator[str]:
    if any(each.amount * sign > 0 for each in all_of(hold.StoresChanged, fallout)):
        yield "some stores"
    if any(each.amount * sign > 0 for each in all_of(hold.PurseChanged, fallout)):
        yield "a sum in coin"
