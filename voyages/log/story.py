"""A day's events as a story: each cause once, with all that came of it summed up."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from common.words import listed
from hazards.engine.events import Event, all_of
from hazards.engine.events.base import Public
from hazards.engine.events.crew import MoodChanged, QualityChanged
from hazards.engine.events.hazards import HazardArose, HazardFaced
from hazards.engine.events.hold import RanOut, WentWithout
from hazards.engine.events.orders import Departed, Rerouted
from hazards.engine.events.sailing import NavigationChecked, Sailed, SeamanshipRolled, WindFound
from hazards.engine.events.ship import Damaged, Mended, Withstood
from voyages.log import company, people  # noqa: F401  They register their sentences.
from voyages.log.sentences import RESULTS, sentence
from voyages.log.words import capital, count, part

_CONSEQUENCES = (Damaged, Withstood, Mended, QualityChanged, MoodChanged)
# Beyond this many components, a sentence counts them and the account beneath names them.
_MOST_NAMED = 4


class _LostButOnCourse(Event):
    """A failed navigation check after which the dice kept her on her course."""

    officer: Public[str]


@sentence.register
def _lost_but_on_course(event: _LostButOnCourse) -> str:
    return f"{event.officer or 'The ship'} lost the reckoning, but luck held her to her course."


def story(events: list[Event]) -> list[str]:
    episodes = _episodes(_one_want(_worth_telling(_one_departure(events))))
    return [told for episode in _weather_first(episodes) for told in _tell(episode)]


def account(events: list[Event]) -> list[str]:
    """The figures that the story rounds off: each round's result, and each component's HP."""
    return [
        _verdict(event) if isinstance(event, HazardFaced) else sentence(event)
        for event in events
        if isinstance(event, HazardFaced | Damaged | Withstood | Mended)
    ]


def last_round(events: list[Event]) -> list[str]:
    """The account from the newest check onwards."""
    checks = [at for at, event in enumerate(events) if isinstance(event, HazardFaced)]
    return account(events[checks[-1] :]) if checks else []


def _verdict(check: HazardFaced) -> str:
    when = f", round {check.round} ({check.minutes} minutes in)" if check.minutes else ""
    score = ""
    if check.passes is not None and check.failures is not None:
        score = f", {check.passes} of {check.passes + check.failures} at DC {check.dc}"
    return f"{check.name}{when}: {RESULTS[check.result]}{score}."


def _one_departure(events: list[Event]) -> list[Event]:
    """A route that is plotted before she sails is the one that she sets out on."""
    routes = [event for event in events if isinstance(event, Rerouted)]
    if not routes or not isinstance(events[0], Departed):
        return events
    departure = replace(events[0], place=routes[-1].place, miles=routes[-1].miles)
    return [departure, *(event for event in events[1:] if not isinstance(event, Rerouted))]


def _worth_telling(events: list[Event]) -> Iterator[Event]:
    """A roll that came to nothing is left to the arithmetic."""
    run = next((event for event in events if isinstance(event, Sailed)), None)
    for event in events:
        match event:
            case NavigationChecked(passed=True):
                pass
            case NavigationChecked() if run and not run.astray:
                yield _LostButOnCourse(officer=event.officer)
            case SeamanshipRolled(result="success" | "critical") if run and not run.miles:
                pass
            case _:
                yield event


def _one_want(events: Iterable[Event]) -> list[Event]:
    """Food and water that fail together are told together."""
    told: list[Event] = []
    wants: dict[Event, int] = {}
    for event in events:
        if isinstance(event, RanOut | WentWithout):
            both = "food and water" if isinstance(event, RanOut) else "food or water"
            together = replace(event, store=both)
            if (at := wants.setdefault(together, len(told))) < len(told):
                told[at] = together
                continue
        told.append(event)
    return told


def _weather_first(episodes: list[list[Event]]) -> list[list[Event]]:
    """The wind is found between a hazard's arising and its check, where it would break the tale."""
    kinds = [type(episode[0]) for episode in episodes]
    if HazardArose in kinds and WindFound in kinds[kinds.index(HazardArose) :]:
        episodes.insert(kinds.index(HazardArose), episodes.pop(kinds.index(WindFound)))
    return episodes


def _episodes(events: list[Event]) -> list[list[Event]]:
    """Each cause, followed by its consequences."""
    episodes: list[list[Event]] = []
    for event in events:
        later_round = isinstance(event, HazardFaced) and event.round > 1
        if episodes and (isinstance(event, _CONSEQUENCES) or later_round):
            episodes[-1].append(event)
        else:
            episodes.append([event])
    return episodes


def _tell(episode: list[Event]) -> Iterator[str]:
    for event in episode:
        if not isinstance(event, (*_CONSEQUENCES, HazardFaced)):
            yield sentence(event)
    checks = all_of(HazardFaced, episode)
    if len(checks) == 1:
        yield sentence(checks[0])
    elif checks:
        # What was said of the earlier rounds, once each. The last round's text ends the tale.
        said = {each.text: each for each in checks if each.text not in ("", checks[-1].text)}
        yield from map(sentence, said.values())
        minutes = checks[-1].minutes
        span = count(minutes, "minute") if minutes else count(len(checks), "round")
        yield f"They fought it for {span}."
    if damage := all_of(Damaged, episode):
        yield from _damage(damage)
    elif all_of(Withstood, episode):
        yield "Her timbers took it without harm."
    if repairs := all_of(Mended, episode):
        names, hp = _names([each.name for each in repairs]), sum(each.amount for each in repairs)
        yield capital(f"{names} regained {hp:,} HP{' in all' * (len(repairs) > 1)}.")
    yield from map(sentence, all_of(MoodChanged, episode)[-1:])
    yield from map(sentence, _net_quality(all_of(QualityChanged, episode)))
    if len(checks) > 1:
        yield sentence(checks[-1])


def _damage(events: list[Damaged]) -> Iterator[str]:
    taken: dict[str, int] = {}
    for event in events:
        taken[event.name] = taken.get(event.name, 0) + event.amount
    kind = listed(dict.fromkeys(event.type for event in events))
    (first, amount), *others = taken.items()
    blow = capital(f"{part(first)} took {amount} {kind} damage")
    rest, shared = _names([name for name, _ in others]), sum(each for _, each in others)
    if not others:
        yield f"{blow}."
    elif all(each == amount for _, each in others):
        yield capital(f"{_names(list(taken))} each took {amount} {kind} damage.")
    elif len(others) > 1:
        yield f"{blow}. {capital(rest)} took {shared:,} between them."
    else:
        # "Ballista 1 32" would read as one number.
        yield f"{blow} and {rest}{' took' * rest[-1].isdigit()} {shared}."
    # A hull that gives way has a sentence of its own.
    lost = [event.name for event in events if not event.after and event.component != "hull"]
    if lost:
        yield f"That put {_names(list(dict.fromkeys(lost)))} out of action."


def _names(names: list[str]) -> str:
    if len(names) > _MOST_NAMED:
        return f"{part(names[0])} and {count(len(names) - 1, 'other component')}"
    return listed([part(name) for name in names])


def _net_quality(events: list[QualityChanged]) -> list[QualityChanged]:
    """Loss upon loss is told once, and a score that could go no further is not told."""
    if len({event.amount > 0 for event in events}) == 1:
        reasons = dict.fromkeys(filter(None, (event.reason for event in events)))
        events = [replace(events[-1], before=events[0].before, reason=listed(reasons))]
    return [event for event in events if event.before != event.after]
