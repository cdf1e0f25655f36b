"""The ship's articles, and what each person has had under them."""

from collections import Counter
from itertools import takewhile

from cargo import logs
from hazards.engine.commands import ShareOut
from hazards.engine.events import all_of
from hazards.engine.events.cargo import SharePaid
from hazards.engine.events.company import HandsCrossed, PersonCrossed
from ships.models import Officer
from voyages.models import Step, Voyage


def last_articles(ship_id: int) -> ShareOut | None:
    steps = Step.objects.filter(voyage__ship=ship_id, undone=False, command__do="share_out")
    step = steps.order_by("voyage", "number").last()
    return step.order if step and isinstance(step.order, ShareOut) else None


def prize_crew(voyage: Voyage) -> tuple[dict[str, str], int]:
    """Who have gone across to other ships and not come back: names by id, and a number of hands.

    That is on this voyage, and on those before it for as long as she has kept company.
    """
    voyages = [voyage]
    if voyage.last_step.state.company:
        earlier = voyage.ship.voyages.filter(pk__lt=voyage.pk).select_related("head")
        voyages += takewhile(lambda each: each.last_step.state.company, earlier.order_by("-pk"))
    crossings = [each.event for each in logs.logged(voyages, (PersonCrossed, HandsCrossed))]
    gone = _people_away(all_of(PersonCrossed, crossings))
    rows = voyage.ship.officers.filter(key__in=gone).select_related("moved_to")
    people = {row.key: row.record.name for row in rows if row.record.state != "dead"}
    crew = voyage.last_step.state.crew
    away = {id: name for id, name in people.items() if not crew.officer(id)}
    return away, _hands_away(all_of(HandsCrossed, crossings))


def _people_away(crossings: list[PersonCrossed]) -> set[str]:
    """Whoever goes back to the ship that they came from is not away."""
    first: dict[str, PersonCrossed] = {}
    away: set[str] = set()
    for each in crossings:
        came = first.setdefault(each.person, each)
        away.discard(each.person)
        if not each.received and not (came.received and came.other == each.other):
            away.add(each.person)
    return away


def _hands_away(crossings: list[HandsCrossed]) -> int:
    away, borrowed = 0, Counter[str]()
    for each in crossings:
        if each.received:
            borrowed[each.other] += max(0, each.hands - away)
            away = max(0, away - each.hands)
        else:
            returned = min(each.hands, borrowed[each.other])
            borrowed[each.other] -= returned
            away += each.hands - returned
    return away


def had_in_all(campaign_id: int, ship_id: int) -> dict[str, tuple[str, float]]:
    """Each person's name and sum, whichever ship paid it, by their key aboard this ship.

    Every share is paid in the open, and stays paid when its voyage is archived.
    """
    voyages = logs.campaign_voyages(campaign_id)
    paying = voyages.filter(pk__in=logs.standing([SharePaid]).values("step__voyage"))
    if not (payments := logs.logged(paying, [SharePaid])):
        return {}
    rows = Officer.objects.filter(ship__campaign=campaign_id).select_related("moved_to")
    # An older release may have entered somebody twice in one ship. The row that is aboard wins.
    rows = rows.order_by("aboard", "pk")
    people = {(row.ship_id, row.key): row.person_id for row in rows}
    hers = {row.person_id: row for row in rows if row.ship_id == ship_id and row.times_signed_on}
    had: dict[str, tuple[str, float]] = {}
    for each in payments:
        paid = each.event
        assert isinstance(paid, SharePaid)
        if row := hers.get(people.get((each.voyage.ship_id, paid.person), 0)):
            _, so_far = had.get(row.key, ("", 0))
            had[row.key] = row.record.name, round(so_far + paid.amount, 2)
    return had
