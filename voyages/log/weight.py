"""How much an event matters to those who hear the log."""

from enum import IntEnum
from functools import singledispatch

from hazards.engine.events import (
    Event,
    anchor,
    crew,
    hazards,
    hold,
    orders,
    people,
    port,
    sailing,
    ship,
)


class Weight(IntEnum):
    ROUTINE = 0
    MINOR = 1
    NOTABLE = 2
    GRAVE = 3
    CRISIS = 4


@singledispatch
def weight(event: Event) -> Weight:
    """An event's class says enough, unless it is registered below."""
    if event.is_routine(in_port=True) or event.is_routine(in_port=False):
        return Weight.ROUTINE
    if event.headline() or event.chart_mark() or event.reason_to_stop():
        return Weight.NOTABLE
    return Weight.MINOR


@weight.register
def _crisis(event: ship.Crisis | ship.SwampingEnded | ship.WreckEnded | crew.MutinyEnded) -> Weight:
    return Weight.CRISIS


@weight.register
def _end(event: sailing.Arrived | orders.CalledOff) -> Weight:
    return Weight.GRAVE


@weight.register
def _new_start(event: port.LeftPort | anchor.WeighedAnchor | crew.Appointed) -> Weight:
    return Weight.NOTABLE


@weight.register
def _landfall(event: sailing.ReachedAnchorage) -> Weight:
    return Weight.NOTABLE


@weight.register
def _hands(event: crew.HandsChanged) -> Weight:
    return Weight.GRAVE if event.amount < 0 else Weight.MINOR


@weight.register
def _fate(event: people.PersonEvent) -> Weight:
    return {"dead": Weight.GRAVE, "fit": Weight.MINOR}.get(event.state, Weight.NOTABLE)


@weight.register
def _check(event: hazards.HazardFaced) -> Weight:
    return Weight.GRAVE if event.result == "total_failure" else Weight.NOTABLE


@weight.register
def _want(event: hold.RanOut | hold.WentWithout) -> Weight:
    is_news = isinstance(event, hold.WentWithout) and event.days == 1
    return Weight.NOTABLE if is_news else Weight.MINOR
