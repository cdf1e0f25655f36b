"""Reading events of a few kinds from many voyages at once."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet
from django.db.models.fields.json import KT

from hazards.engine.events import Event, Secrecy
from voyages import models, stored
from voyages.log.lots import SecretLots
from voyages.log.places import PlaceNames

# Gives an event of a voyage as one reader may see it, if at all.
Sight = Callable[[Event, models.Voyage], Event | None]


@dataclass(frozen=True, slots=True)
class CargoEvent:
    voyage: models.Voyage
    day: int
    step_id: int
    event: Event

    @property
    def clock_day(self) -> int:
        return self.voyage.start_day + self.day


def logged(voyages: Iterable[models.Voyage], kinds: Collection[type[Event]]) -> list[CargoEvent]:
    """In the order in which they were played, secret or not."""
    by_id = {voyage.pk: voyage for voyage in voyages}
    rows = standing(kinds).filter(step__voyage__in=by_id).order_by("step_id", "order")
    columns = ("step__voyage", "step__day_log__day", "step", "kind", "figures", "step__format")
    found, lots = [], SecretLots(*(voyage.ship_id for voyage in by_id.values()))
    for voyage_id, day, step_id, *row in rows.values_list(*columns):
        voyage = by_id[voyage_id]
        event = lots.mark(step_id, stored.event_from_row(*row))
        found.append(CargoEvent(voyage, day, step_id, event))
    return found


def standing(kinds: Collection[type[Event]]) -> QuerySet[models.EventRow]:
    # SQLite uses the index of one kind for `=`, and not for `IN`.
    of_kind = reduce(or_, (Q(kind=each.kind) for each in kinds))
    return models.EventRow.objects.filter(of_kind, step__undone=False)


def players_sight(names: PlaceNames) -> Sight:
    def seen(event: Event, voyage: models.Voyage) -> Event | None:
        secrecy = Secrecy(voyage.last_step.pack, voyage.hide_dcs, voyage.hide_quality)
        public = event.for_players(secrecy)
        return next(iter(names.events([public] if public else [])), None)

    return seen


def campaign_voyages(campaign_id: int) -> QuerySet[models.Voyage]:
    voyages = models.Voyage.objects.filter(ship__campaign=campaign_id)
    return voyages.select_related("ship__campaign", "head")


def ids_logged(voyage: models.Voyage, kind: type[Event]) -> set[str]:
    """The `id` of each such event that stands, on any voyage of her campaign."""
    events = standing([kind]).filter(step__voyage__ship__campaign=voyage.ship.campaign_id)
    return set(events.values_list(KT("figures__id"), flat=True))
