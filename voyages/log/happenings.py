"""A hazard in the story: one thing that happened, how it went, and who stood out."""

from collections.abc import Iterator
from operator import attrgetter

from hazards.engine.events import all_of
from hazards.engine.events.hazards import HazardArose, HazardFaced
from hazards.engine.events.people import Quarrel
from hazards.engine.records import Roll
from voyages.log.sentences import sentence
from voyages.log.telling import PHRASES, Telling, filled
from voyages.log.words import count, stopped

# The parties to a quarrel, until the GM reveals who they were.
_NAMELESS = [
    ("an old hand", "a newcomer"),
    ("the biggest hand aboard", "the smallest"),
    ("one of the watch", "a messmate"),
    ("the ship’s best singer", "an old friend"),
    ("a quiet hand", "the ship’s bully"),
    ("the youngest hand", "a grizzled shipmate"),
]


def happening(arose: HazardArose, telling: Telling) -> str:
    told = stopped(telling.pick(_happenings(arose, telling), arose.hazard))
    hazard = telling.pack.hazards.get(arose.hazard)
    quarrels = all_of(Quarrel, telling.events) if hazard and hazard.is_among_crew else []
    if not quarrels:
        one, other = telling.pick(_NAMELESS, told)
        return filled(told, one=one, other=other)
    named = filled(told, one=quarrels[-1].first, other=quarrels[-1].second)
    return named if "{one}" in told and "{other}" in told else f"{named} {sentence(quarrels[-1])}"


def _happenings(arose: HazardArose, telling: Telling) -> list[str]:
    opening = (arose.text or f"The ship met a hazard ({arose.name})").rstrip(".")
    hazard = telling.pack.hazards.get(arose.hazard)
    if hazard is None:
        return [opening]
    if arose.dc is None:
        return hazard.happenings or [opening]
    # The GM may have changed the DC before anybody rolled.
    checks = [it for it in all_of(HazardFaced, telling.events) if it.hazard == arose.hazard]
    dc = next((check.dc for check in checks if check.dc), arose.dc)
    rolled = (it for it in hazard.severity.rows if (it.dc, it.text) == (dc, arose.severity))
    row = next(rolled, hazard.severity_at(dc))
    if row.happenings or not row.text:
        return row.happenings or hazard.happenings or [opening]
    return [f"{opening}: {choice}" for choice in row.text.split(", or ")]


def struggle(checks: list[HazardFaced]) -> Iterator[str]:
    """What was said of the earlier rounds, once each, and how long it all took."""
    *earlier, last = checks
    said = {each.text: each for each in earlier if each.text not in ("", last.text)}
    yield from map(sentence, said.values())
    if earlier:
        span = count(last.minutes, "minute") if last.minutes else count(len(checks), "round")
        yield f"They fought it for {span}."


def result(check: HazardFaced, telling: Telling) -> str:
    # A phrase's topic never ends in a full stop, so no pack's text can name one by chance.
    others = PHRASES.get(check.text, []) if check.text.endswith(".") else []
    return telling.pick([sentence(check), *others], check.text)


def who_stood_out(check: HazardFaced, rolls: list[Roll], telling: Telling) -> str:
    """It goes by the totals, which players always see, and so tells nothing of a hidden DC."""
    rows = [it for it in rolls if it.post and it.key.startswith(f"{check.hazard}.{check.round}.")]
    officers = [it for it in rows if it.officer_name and it.post != "crew" and it.total is not None]
    if len(officers) < 2 or check.result == "stalemate":
        return ""
    ranked = sorted(officers, key=attrgetter("total"))
    if check.result in ("success", "total_success"):
        return telling.phrase("did_best", who=ranked[-1].officer_name)
    # Empty posts can lose a check that every officer passed.
    blameless = any(row.vacant for row in rows)
    return "" if blameless else telling.phrase("did_worst", who=ranked[0].officer_name)
