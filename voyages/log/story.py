"""A day's events as a story: each cause once, with all that came of it summed up."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from common.words import listed
from hazards.engine.records import Event
from voyages.log.sentences import RESULTS, sentence
from voyages.log.words import capital, count, part

_CONSEQUENCES = ("damage", "withstood", "repair", "quality", "mood")
_BOTH_STORES = {"ran_out": "food and water", "went_without": "food or water"}
# Beyond this many components, a sentence counts them and the account beneath names them.
_MOST_NAMED = 4


def story(events: list[Event]) -> list[str]:
    passages = _passages(_one_want(_worth_telling(_one_departure(events))))
    return [told for passage in _weather_first(passages) for told in _tell(passage)]


def account(events: list[Event]) -> list[str]:
    """The figures that the story rounds off: each round's result, and each component's HP."""
    return [
        _verdict(event) if event.kind == "check" else sentence(event)
        for event in events
        if event.kind in ("check", "damage", "withstood", "repair")
    ]


def last_round(events: list[Event]) -> list[str]:
    """The account from the newest check onwards."""
    checks = [at for at, event in enumerate(events) if event.kind == "check"]
    return account(events[checks[-1] :]) if checks else []


def _verdict(check: Event) -> str:
    f = check.figures
    when = f", round {f['round']} ({f['minutes']} minutes in)" if f["minutes"] else ""
    score = f", {f['passes']} of {f['passes'] + f['failures']} at DC {f['dc']}" if "dc" in f else ""
    return f"{f['name']}{when}: {RESULTS[f['result']]}{score}."


def _one_departure(events: list[Event]) -> list[Event]:
    """A route that is plotted before she sails is the one that she sets out on."""
    routes = [event for event in events if event.kind == "rerouted"]
    if not routes or events[0].kind != "departed":
        return events
    departure = replace(events[0], figures=events[0].figures | routes[-1].figures)
    return [departure, *(event for event in events[1:] if event.kind != "rerouted")]


def _worth_telling(events: list[Event]) -> Iterator[Event]:
    """A roll that came to nothing is left to the arithmetic."""
    run = next((event.figures for event in events if event.kind == "sailed"), None)
    for event in events:
        match event.kind, event.figures:
            case "navigation", {"passed": True}:
                pass
            case "navigation", figures if run and not run["astray"]:
                yield replace(event, figures=figures | {"lucky": True})
            case "seamanship", {"result": "success" | "critical"} if run and not run["miles"]:
                pass
            case _:
                yield event


def _one_want(events: Iterable[Event]) -> list[Event]:
    """Food and water that fail together are told together."""
    told: list[Event] = []
    wants: dict[tuple[str, int | None], int] = {}
    for event in events:
        if event.kind in _BOTH_STORES:
            at = wants.setdefault((event.kind, event.figures.get("days")), len(told))
            if at < len(told):
                both = {"store": _BOTH_STORES[event.kind]}
                told[at] = replace(event, figures=event.figures | both)
                continue
        told.append(event)
    return told


def _weather_first(passages: list[list[Event]]) -> list[list[Event]]:
    """The wind is found between a hazard's arising and its check, where it would break the tale."""
    kinds = [passage[0].kind for passage in passages]
    if "hazard" in kinds and "wind" in kinds[kinds.index("hazard") :]:
        passages.insert(kinds.index("hazard"), passages.pop(kinds.index("wind")))
    return passages


def _passages(events: list[Event]) -> list[list[Event]]:
    passages: list[list[Event]] = []
    for event in events:
        later_round = event.kind == "check" and event.figures["round"] > 1
        if passages and (event.kind in _CONSEQUENCES or later_round):
            passages[-1].append(event)
        else:
            passages.append([event])
    return passages


def _tell(passage: list[Event]) -> Iterator[str]:
    def all_of(*kinds: str) -> list[Event]:
        return [event for event in passage if event.kind in kinds]

    for event in passage:
        if event.kind not in (*_CONSEQUENCES, "check"):
            yield sentence(event)
    checks = all_of("check")
    if len(checks) == 1:
        yield sentence(checks[0])
    elif checks:
        last = checks[-1].figures
        span = count(last["minutes"], "minute") if last["minutes"] else count(len(checks), "round")
        yield f"They fought it for {span}."
    if damage := all_of("damage"):
        yield from _damage(damage)
    elif all_of("withstood"):
        yield "Her timbers took it without harm."
    if repairs := all_of("repair"):
        names = _names([event.figures["name"] for event in repairs])
        yield capital(f"{names} regained {sum(e.figures['amount'] for e in repairs):,} HP") + (
            " in all." if len(repairs) > 1 else "."
        )
    yield from map(sentence, _net_quality(all_of("quality", "mood")))
    if len(checks) > 1:
        yield sentence(checks[-1])


def _damage(events: list[Event]) -> Iterator[str]:
    taken: dict[str, int] = {}
    for event in events:
        name = event.figures["name"]
        taken[name] = taken.get(name, 0) + event.figures["amount"]
    kind = listed(list(dict.fromkeys(event.figures["type"] for event in events)))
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
    lost = [e.figures for e in events if not e.figures["after"]]
    if ruined := list(dict.fromkeys(f["name"] for f in lost if f["component"] != "hull")):
        yield f"That put {_names(ruined)} out of action."


def _names(names: list[str]) -> str:
    if len(names) > _MOST_NAMED:
        return f"{part(names[0])} and {count(len(names) - 1, 'other component')}"
    return listed([part(name) for name in names])


def _net_quality(events: list[Event]) -> list[Event]:
    """Loss upon loss is told once, and a score that could go no further is not told."""
    if not events or events[-1].kind == "mood":
        return events[-1:]
    if len({event.figures["amount"] > 0 for event in events}) == 1:
        reasons = dict.fromkeys(filter(None, (event.figures["reason"] for event in events)))
        since = {"before": events[0].figures["before"], "reason": listed(list(reasons))}
        events = [replace(events[-1], figures=events[-1].figures | since)]
    return [event for event in events if event.figures["before"] != event.figures["after"]]
