"""An event as the story tells it, where that differs from its plain sentence.

The figures are left to the line beneath, and an event that is only figures gets no words.
"""

from dataclasses import replace
from functools import singledispatch

from hazards.engine.events import Event, all_of, anchor, crew, hold, land, port, sailing, ship
from hazards.engine.events.people import Ringleader, StateChanged
from hazards.engine.events.places import Discovered
from hazards.engine.events.seasons import SeasonTurned
from hazards.engine.rules.effort import STRAIN
from voyages.log import company, options, people  # noqa: F401  They register their sentences.
from voyages.log.sentences import sentence
from voyages.log.telling import PHRASES, Telling, filled
from voyages.log.words import QUARTERS, capital, count

OnlyFigures = (
    sailing.WindFound
    | sailing.Reefed
    | sailing.EffortMade
    | crew.BoostEvent
    | ship.SeaworthinessChanged
    | ship.ArmourChanged
)


@singledispatch
def aloud(event: Event, telling: Telling) -> str:
    return sentence(event)


@aloud.register
def _only_figures(event: OnlyFigures, telling: Telling) -> str:
    return ""


@aloud.register
def _seamanship(event: sailing.SeamanshipRolled, telling: Telling) -> str:
    who = event.officer or "whoever took the helm"
    if event.result == "fumble":
        return telling.phrase(event.mishap, who=who) if event.mishap else _old_fumble(who)
    if event.hove_to:
        return sentence(event)
    # The best seamanship is nothing to tell of on a day when she went nowhere.
    stood_still = any(isinstance(it, sailing.Sailed) and not it.miles for it in telling.events)
    if event.result == "success" or stood_still:
        return ""
    return telling.phrase(f"seamanship_{event.result}", who=who)


def _old_fumble(who: str) -> str:
    """A fumble stored by 0.1.0 does not say what it came to."""
    return capital(f"{who} misjudged the sea badly, and she came to grief.")


@aloud.register
def _strained(event: sailing.Strained, telling: Telling) -> str:
    return telling.phrase("seams_held" if event.passed else "seams_opened")


@aloud.register
def _navigation(event: sailing.NavigationChecked, telling: Telling) -> str:
    if event.passed:
        return ""
    if not event.officer:
        return "Nobody kept the reckoning."
    runs = [it for it in telling.events if isinstance(it, sailing.Sailed)]
    lucky = runs and not runs[0].astray
    return telling.phrase("lost_but_lucky" if lucky else "lost_the_way", who=event.officer)


@aloud.register
def _sailed(event: sailing.Sailed, telling: Telling) -> str:
    strayed = event.astray and event.miles
    return telling.phrase("strayed", quarter=QUARTERS[event.heading]) if strayed else ""


@aloud.register
def _moved(event: sailing.Moved, telling: Telling) -> str:
    if not event.miles:
        return ""
    return "It carried her on her way." if event.miles > 0 else "It set her back."


@aloud.register
def _evening(event: crew.EveningCheck, telling: Telling) -> str:
    return telling.phrase(
        f"{event.kind}_{'passed' if event.passed else 'failed'}", who=event.officer
    )


@aloud.register
def _unrest(event: crew.Unrest, telling: Telling) -> str:
    sign = telling.phrase("muttering")
    if event.passed is None:
        return f"{sign}."
    if not event.passed:
        return f"{sign}, and {telling.pick(PHRASES['unrest_spread'])}."
    if not event.officer:
        return f"{sign}, but it came to nothing."
    kept = telling.pick(PHRASES["order_kept"])
    return filled(f"{sign}, but {kept}.", who=event.officer)


@aloud.register
def _mutiny(event: crew.Mutinied, telling: Telling) -> str:
    leaders = map(sentence, all_of(Ringleader, telling.events)[-1:])
    return " ".join([sentence(event), *leaders, telling.phrase("mutiny")])


@aloud.register
def _quality(event: crew.QualityChanged, telling: Telling) -> str:
    told = event.reason in ("half rations", "unpaid wages", STRAIN)
    return telling.phrase(event.reason) if told else ""


@aloud.register
def _hands(event: crew.HandsChanged, telling: Telling) -> str:
    hands = capital(count(abs(event.amount), "hand"))
    if event.amount > 0:
        return f"{hands} came aboard."
    were = "was" if event.amount == -1 else "were"
    fate = f"died of {event.reason}" if event.reason else f"{were} lost"
    return f"{hands} {fate}{'' if event.after else ', and none was left'}."


@aloud.register
def _fate(event: StateChanged, telling: Telling) -> str:
    return sentence(event if event.state == event.was else replace(event, until=0))


@aloud.register
def _went_without(event: hold.WentWithout, telling: Telling) -> str:
    if event.days == 1:
        return sentence(event)
    return telling.phrase(f"no {event.store}".replace(" ", "_"))


@aloud.register
def _stores(event: hold.StoresChanged, telling: Telling) -> str:
    if event.amount > 0:
        # The shore party's own sentence tells what it brought back.
        return "" if all_of(anchor.Searched, telling.events) else f"She took on {event.store}."
    return f"{'Some' if event.after else 'The last'} of the {event.store} was " + (
        "spoiled." if event.reason else "lost."
    )


@aloud.register
def _purse(event: hold.PurseChanged, telling: Telling) -> str:
    return f"The purse was the {'heavier' if event.amount > 0 else 'lighter'} for it."


@aloud.register
def _wages(event: hold.WagesPaid, telling: Telling) -> str:
    return "The purse would not stretch to all that the hands were owed." if event.owed else ""


@aloud.register
def _port_day(event: port.LayInPort, telling: Telling) -> str:
    return (
        telling.phrase("shore_leave", place=event.place) if event.shore_leave else sentence(event)
    )


@aloud.register
def _refit(event: port.RefitOrdered, telling: Telling) -> str:
    if not event.days:
        return "The yard put her to rights on the spot."
    return f"The yard took her in for {count(event.days, 'day')}."


@aloud.register
def _traded(event: port.Traded, telling: Telling) -> str:
    return f"The purser went to market at {event.place}."


@aloud.register
def _discovered(event: Discovered, telling: Telling) -> str:
    return telling.phrase(
        f"sighted_{event.place_kind}", place=event.place, quarter=QUARTERS[event.bearing]
    )


@aloud.register
def _land_sighted(event: land.LandSighted, telling: Telling) -> str:
    seen = telling.phrase("sighted_land", quarter=QUARTERS[event.bearing])
    return f"{seen} She brought to for a better look." if event.stopped else seen


@aloud.register
def _landfall(event: land.Landfall, telling: Telling) -> str:
    told = "strikes" if event.struck else "shorebound" if event.already else "landfall"
    return telling.phrase(told)


@aloud.register
def _searched(event: anchor.Searched, telling: Telling) -> str:
    party = f"{event.officer}’s party" if event.officer else "the leaderless party"
    if event.percent < 100:
        found = "lean_winter" if event.percent else "barren_winter"
        return telling.phrase(found, party=party)
    return telling.phrase(f"{'much' if event.passed else 'little'}_{event.store}", party=party)


@aloud.register
def _anchor_day(event: anchor.LayAtAnchor, telling: Telling) -> str:
    where = f" off {event.place}" if event.place else ""
    if event.wintered and event.work == "rest":
        return telling.phrase("wintering", where=where)
    return telling.phrase(f"anchored_to_{event.work}", where=where)


@aloud.register
def _season(event: SeasonTurned, telling: Telling) -> str:
    return telling.phrase(f"{event.waters}_{event.season}")
