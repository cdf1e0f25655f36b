"""A chase, and what passed alongside, a sentence at a time. `engagements` makes the story."""

from common.words import listed
from hazards.engine.events import chase
from hazards.engine.pursuit import Gambit
from voyages.log.importance import Importance, importance
from voyages.log.sentences import sentence
from voyages.log.words import capital, count, stopped

# What was tried, and how it went well and ill.
_GAMBITS: dict[Gambit, tuple[str, str, str]] = {
    "crowd_sail": ("crowded on sail", "and it held", "and it was too much for her"),
    "shoals": ("took her through the shoals", "and found the channel", "and she touched"),
    "drive": ("drove the crew", "and they answered", "and they resented it"),
    "ruse": ("tried a ruse", "and it was believed", "and it fooled nobody"),
}
_WORDS = {
    "alongside": "She went alongside {}",
    "parley": "She held a parley with {}",
    "she_strikes": "{} struck her colours",
    "we_strike": "She struck her colours to {}",
    "part": "She left {} astern",
    "recognised": "The stranger proved to be {}",
}
FATES = {
    "let_go": "was let go",
    "escaped": "got away",
    "sunk": "went down",
    "struck": "struck her colours",
}


def _her(event: chase.WithOther) -> str:
    return event.ship or "the stranger"


def _naming(words: str, event: chase.WithOther) -> str:
    """A name keeps its own spelling, even at the start."""
    return stopped(words.format(_her(event)) if event.ship else capital(words.format(_her(event))))


@sentence.register
def _began(event: chase.ChaseBegan) -> str:
    return _naming("She gave chase to {}" if event.aim == "catch" else "She ran from {}", event)


@sentence.register
def _gambit(event: chase.GambitTried) -> str:
    if event.gambit == "lighten":
        return "Cargo went over the side to lighten her."
    tried, well, ill = _GAMBITS[event.gambit]
    return f"{event.officer or 'With nobody to lead them, the hands'} {tried}, " + (
        f"{well if event.passed else ill}."
    )


@sentence.register
def _round(event: chase.ChaseRoundRun) -> str:
    moved = "closed to" if event.gap < event.before else "opened to"
    totals = "" if event.theirs is None else f", {event.ours} against {event.theirs}"
    gap = "held at" if event.gap == event.before else moved
    return f"Round {event.round} of the chase{totals}: the gap {gap} {event.gap}."


@sentence.register
def _ended(event: chase.ChaseEnded) -> str:
    manner = f" after {count(event.rounds, 'round')}" if event.rounds else ""
    if event.outcome == "alongside":
        words = "She ran {} down" if event.aim == "catch" else "{} overhauled her"
    elif event.by == "night":
        lost = "{} slipped away" if event.aim == "catch" else "she gave {} the slip"
        words, manner = f"Night fell, and {lost}", ""
    else:
        words = "{} got clean away" if event.aim == "catch" else "She shook {} off"
    return f"{_naming(words + manner, event)} {event.text and stopped(event.text)}".strip()


@sentence.register
def _spoke(event: chase.Spoke) -> str:
    return _naming(_WORDS[event.word], event)


@sentence.register
def _fared(event: chase.OtherShipFared) -> str:
    harm = listed([f"{hp:,} damage to her {kind}" for kind, hp in event.damage.items()])
    lost = f"lost {count(event.hands_lost, 'hand')}" if event.hands_lost else ""
    befell = [each for each in (harm and f"took {harm}", lost, FATES.get(event.fate)) if each]
    told = [_naming(f"{{}} {listed(befell or ['came to no harm'])}", event)]
    if event.survivors:
        were = "was" if event.survivors == 1 else "were"
        told.append(f"{capital(count(event.survivors, 'hand'))} of hers {were} taken aboard.")
    return " ".join(told)


@importance.register
def _outcome(event: chase.ChaseEnded | chase.OtherShipFared) -> Importance:
    return Importance.GRAVE
