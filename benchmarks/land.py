"""Sailing round a coast of 20,000 corners, against the same voyage on open sea."""

import math
import time
from collections.abc import Iterator
from dataclasses import replace

from benchmarks import fleet
from benchmarks.figures import Figure, medians, ratio
from benchmarks.site import Helm, serving
from charts.models import LandVersion, Map
from hazards.engine.commands import Reroute
from hazards.engine.forecasts.simulation import forecast
from hazards.engine.land.shape import Land
from hazards.engine.route import Leg, Spot, along
from hazards.engine.rules import shore
from voyages.land import coast_of
from voyages.models import Voyage
from voyages.services.steering import steer

CORNERS = 20_000


def next_day() -> Iterator[Figure]:
    """The map is shown whole. One that players must uncover costs more."""
    voyages = _both(fleet.sailed_for(0), fleet.sailed_for(0), radius=1_500)
    with serving() as site:
        days = medians(40, *(Helm(site, voyage).next_day for voyage in voyages))
    yield ratio("“Next day” on a coast of 20,000 corners, against open sea", *days, 1.25)


def simulated_day() -> Iterator[Figure]:
    coasting, at_large = _both(fleet.passage(), fleet.passage(), radius=300)

    def day(voyage: Voyage) -> float:
        head, start = voyage.last_step, time.process_time()
        tally = forecast(head.pack, head.state, 500, "benchmark", coast=coast_of(voyage.frame()))
        return (time.process_time() - start) / tally.days_sailed

    days = medians(7, lambda: day(coasting), lambda: day(at_large))
    yield ratio("A simulated day on a coast of 20,000 corners, against open sea", *days, 2)


def _both(coasting: Voyage, at_large: Voyage, radius: float) -> list[Voyage]:
    """One is plotted half way round an island, and the other has as far to go."""
    frame = coasting.frame()
    land = Land([[frame.pixels(*spot) for spot in _island(radius)]])
    Map.objects.filter(pk=frame.map.pk).update(land_version=LandVersion.of(land))
    coast, end = coast_of(coasting.frame()), (0, 2.2 * radius)
    assert coast
    leg = Leg("Skerry", *end)
    leg = replace(leg, bends=shore.plotted(coasting.last_step.pack, coast, (0, 0), end, "coast"))
    steer(voyage=coasting, revision=None, order=Reroute(legs=[leg]))
    straight = Leg("Skerry", 0, along((0, 0), *leg.corners))
    steer(voyage=at_large, revision=None, order=Reroute(legs=[straight]))
    return [Voyage.objects.get(pk=each.pk) for each in (coasting, at_large)]


def _island(radius: float) -> Iterator[Spot]:
    """Due north of her, with bays and headlands of every size."""
    for corner in range(CORNERS):
        angle = corner * math.tau / CORNERS
        far = radius * (1 + sum(math.sin(angle * 3**n + n) / 2**n for n in range(2, 9)) / 6)
        yield far * math.cos(angle), 1.1 * radius + far * math.sin(angle)
