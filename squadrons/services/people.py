"""What follows a person from ship to ship besides their figures: their link and their secrets."""

from collections.abc import Iterable
from dataclasses import replace

from hazards.engine.commands import Receive, Send
from hazards.engine.crew import Officer as Person
from ships.models import Officer, Ship
from ships.sheets import free_key
from voyages.models import Step


def with_ids_aboard(ship: Ship, people: list[Person]) -> list[Person]:
    """An id is one ship's own. Whoever comes back to a ship gets the one that they had."""
    rows = list(ship.officers.all())
    former = {row.name: row.key for row in rows if not row.aboard and row.link_id is None}
    taken, renamed = {row.key for row in rows}, []
    for person in people:
        key = former.pop(person.name, None) or free_key(person.name, taken, "officer")
        taken.add(key)
        renamed.append(replace(person, id=key))
    return renamed


def follow(steps: Iterable[Step], *, undoing: bool) -> None:
    """`steps` are those of one signal, or of days, in which nobody crosses."""
    ends: dict[bool, list[Officer | None]] = {True: [], False: []}
    for step in steps:
        if step.command["do"] in ("send", "receive"):
            order = step.order
            assert isinstance(order, Send | Receive)
            rows = Officer.objects.filter(ship__voyages=step.voyage_id)
            leaves = isinstance(order, Send) != undoing
            ends[leaves] += [rows.filter(key=person.id).first() for person in order.load.people]
    for left, joined in zip(ends[True], ends[False], strict=False):
        # An imported file may name somebody whom it does not hold.
        if left is None or joined is None:
            continue
        link, left.link = left.link, None
        left.save(update_fields=["link"])
        joined.link = link or joined.link
        joined.secret_note, joined.loyalty = left.secret_note, left.loyalty
        joined.save(update_fields=["link", "secret_note", "loyalty"])
