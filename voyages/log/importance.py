"""How much an event matters to those who hear the log."""

from enum import IntEnum
from functools import singledispatch

from hazards.engine.events import (
    Event,
    anchor,
    company,
    crew,
    hazards,
    hold,
    land,
    orders,
    people,
    port,
    sailing,
    ship,
    stakes,
)


class Importance(IntEnum):
    ROUTINE = 0
    MINOR = 1
    NOTABLE = 2
    GRAVE = 3
    CRISIS = 4


@singledispatch
def importance(event: Event) -> Importance:
    """An event's class says enough, unless it is registered below."""
    if event.is_routine(in_port=True) or event.is_routine(in_port=False):
        return Importance.ROUTINE
    if event.headline() or event.chart_mark() or event.reason_to_stop():
        return Importance.NOTABLE
    return Importance.MINOR


@importance.register
def _crisis(
    event: ship.Crisis | ship.SwampingEnded | ship.WreckEnded | crew.MutinyEnded,
) -> Importance:
    return Importance.CRISIS


@importance.register
def _end(event: sailing.Arrived | orders.CalledOff | company.PrizeTaken) -> Importance:
    return Importance.GRAVE


@importance.register
def _aim(event: stakes.AimChanged) -> Importance:
    return Importance.GRAVE if event.headline() else Importance.MINOR


@importance.register
def _new_start(event: port.LeftPort | anchor.WeighedAnchor | crew.Appointed) -> Importance:
    return Importance.NOTABLE


@importance.register
def _landfall(event: sailing.ReachedAnchorage) -> Importance:
    return Importance.NOTABLE


@importance.register
def _shore(event: land.Landfall) -> Importance:
    return Importance.GRAVE if event.struck else Importance.NOTABLE


@importance.register
def _hands(event: crew.HandsChanged) -> Importance:
    return Importance.GRAVE if event.amount < 0 else Importance.MINOR


@importance.register
def _fate(event: people.PersonEvent) -> Importance:
    return {"dead": Importance.GRAVE, "fit": Importance.MINOR}.get(event.state, Importance.NOTABLE)


@importance.register
def _check(event: hazards.HazardFaced) -> Importance:
    return Importance.GRAVE if event.result == "total_failure" else Importance.NOTABLE


@importance.register
def _want(event: hold.RanOut | hold.WentWithout) -> Importance:
    is_news = isinstance(event, hold.WentWithout) and event.days == 1
    return Importance.NOTABLE if is_news else Importance.MINOR
