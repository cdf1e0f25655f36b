"""The arithmetic that the story leaves out, a line for each event."""

from hazards.engine.events import Event, all_of
from hazards.engine.events.hazards import HazardArose, HazardFaced, IncidentLogged
from hazards.engine.events.ship import Damaged, Mended, Withstood
from voyages.log.sentences import RESULTS, sentence


def account(events: list[Event], story: str = "") -> list[str]:
    """Without the lines that the `story` already has word for word."""
    lines = []
    for event in events:
        if isinstance(event, HazardFaced):
            lines.append(_verdict(event))
        elif isinstance(event, IncidentLogged):
            # Or else its damage would seem to be the hazard's.
            lines += [f"Meanwhile: {sentence(event)}"] if all_of(HazardFaced, events) else []
        elif not isinstance(event, HazardArose) and (line := sentence(event)) not in story:
            lines.append(line)
    return lines


def last_round(events: list[Event]) -> list[str]:
    """The newest check, and what has befallen her since."""
    checks = [at for at, event in enumerate(events) if isinstance(event, HazardFaced)]
    shown = HazardFaced | IncidentLogged | Damaged | Withstood | Mended
    return account([it for it in events[checks[-1] :] if isinstance(it, shown)]) if checks else []


def _verdict(check: HazardFaced) -> str:
    when = f", round {check.round} ({check.minutes} minutes in)" if check.minutes else ""
    score = ""
    if check.passes is not None and check.failures is not None:
        score = f", {check.passes} of {check.passes + check.failures} at DC {check.dc}"
    return f"{check.name}{when}: {RESULTS[check.result]}{score}."
