"""Damage in words, and what its events leave unsaid."""

from collections.abc import Iterator
from dataclasses import replace

from django.contrib.humanize.templatetags.humanize import ordinal

from common.words import listed
from hazards.engine.events import Event, all_of
from hazards.engine.events.base import Public, PublicEvent
from hazards.engine.events.sailing import SeamanshipRolled, Strained
from hazards.engine.events.ship import Damaged, Mended, Withstood
from hazards.engine.records import Roll
from voyages.log.sentences import sentence
from voyages.log.telling import Telling
from voyages.log.words import capital, count, part

# Beyond this many components, a sentence counts them and the line beneath names them.
_MOST_NAMED = 3
# The rolls that armour is taken from, and the `source` of the damage that gets through.
_AGAINST_ARMOUR = {"wind.damage": "Wind", "fumble.damage": "Fumble"}
# The least share, of the HP that it had, that a component must lose to be told of so.
_HOW_BADLY = {"_badly": 1 / 2, "": 1 / 8}


class ArmourHeld(PublicEvent):
    """It is never stored, but read from the dice, so that older voyages tell it too."""

    stopped: Public[int]
    rolled: Public[int]


Harm = Damaged | Withstood | Mended | ArmourHeld


@sentence.register
def _armour_held(event: ArmourHeld) -> str:
    share = "all" if event.stopped == event.rolled else f"{event.stopped} of"
    return f"Her armour stopped {share} {event.rolled} damage."


def with_armour(events: list[Event], rolls: list[Roll]) -> list[Event]:
    roll = next((each for each in rolls if each.key in _AGAINST_ARMOUR), None)
    causes = [at for at, it in enumerate(events) if isinstance(it, SeamanshipRolled | Strained)]
    if roll is None or roll.total is None or not causes:
        return events
    source, after = _AGAINST_ARMOUR[roll.key], causes[-1] + 1
    taken = sum(each.amount for each in all_of(Damaged, events) if each.source == source)
    if taken >= roll.total:
        return events
    held = ArmourHeld(stopped=roll.total - taken, rolled=roll.total)
    return [*events[:after], held, *events[after:]]


def told_apart(events: list[Event]) -> list[Event]:
    """Of components that share a name, the second becomes "another cannon"."""
    namesakes: dict[str, list[str]] = {}
    told = []
    for event in events:
        if isinstance(event, Damaged | Withstood | Mended):
            ids = namesakes.setdefault(event.name, [])
            if event.component not in ids:
                ids.append(event.component)
            if at := ids.index(event.component):
                which = "another" if at == 1 else f"a {ordinal(at + 1)}"
                event = replace(event, name=f"{which} {part(event.name).removeprefix('the ')}")
        told.append(event)
    return told


def harm(events: list[Event], telling: Telling) -> Iterator[str]:
    """What one cause did to her."""
    blows = all_of(Damaged, events)
    # A hull that gives way has a sentence of its own.
    lost = [blow.name for blow in blows if not blow.after and blow.component != "hull"]
    yield from _hurt([blow for blow in blows if blow.name not in lost], telling)
    if lost:
        yield f"She lost the use of {names(lost)}."
    if all_of(ArmourHeld, events):
        yield telling.phrase("armour_took_some" if blows else "armour_took_all")
    elif not blows and all_of(Withstood, events):
        yield "Her timbers took it without harm."


def _hurt(blows: list[Damaged], telling: Telling) -> Iterator[str]:
    had = {blow.name: blow.before for blow in reversed(blows)}
    left = {blow.name: blow.after for blow in blows}
    shares = {name: 1 - hp / had[name] for name, hp in left.items() if hp and had[name]}
    if not shares:
        return
    grades = {
        name: next((grade for grade, least in _HOW_BADLY.items() if share >= least), "_lightly")
        for name, share in shares.items()
    }
    grade = grades[max(shares, key=shares.__getitem__)]
    worst = [name for name in grades if grades[name] == grade]
    others = [name for name in grades if grades[name] != grade]
    how = "burnt" if all(blow.type == "fire" for blow in blows) else "struck"
    besides = f", and {names(others)} did not escape" if others else ""
    yield capital(f"{telling.phrase(how + grade, parts=names(worst))}{besides}.")


def names(components: list[str]) -> str:
    first, *others = dict.fromkeys(components)
    if len(others) >= _MOST_NAMED:
        return f"{part(first)} and {count(len(others), 'other part')} of her"
    return listed(map(part, [first, *others]))
