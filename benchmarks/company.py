"""Ships in company, over HTTP."""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks import fleet
from benchmarks.figures import Figure, medians, ratio
from benchmarks.site import Helm, serving
from hazards.engine.cargo import Lot
from hazards.engine.company import Consignment
from hazards.engine.crew import CrewState
from hazards.engine.limits import SHIPS_IN_COMPANY
from hazards.engine.sheet import Room, Sheet
from voyages.models import Voyage
from voyages.services.prizes import NewShip, Prize, take_prize


def flagship() -> Voyage:
    """Her prizes are as stout as she is."""
    voyage = fleet.sailed_for(10, furnished=True)
    for number in range(1, SHIPS_IN_COMPANY):
        ship = replace(voyage.last_step.state.ship, name=f"Prize {number}")
        new = NewShip(Sheet(ship, CrewState(0)), "sailing-ship", Room(20, 100))
        prize = Prize(ship=new, hands=30, lots=[Lot("Sugar", 40)], days_of_stores=300)
        take_prize(voyage=voyage, revision=voyage.revision, prize=prize, crew=Consignment())
    return voyage


def next_day() -> Iterator[Figure]:
    """Every ship eats and pays her way, so each day writes to her rows too."""
    with serving() as site:
        eight, one = Helm(site, flagship()), Helm(site, fleet.sailed_for(10, furnished=True))
        taken = medians(40, eight.next_day, one.next_day)
    yield ratio("“Next day” for eight ships in company, against one", *taken, 4)
