"""Aims and counters, over HTTP."""

from collections.abc import Iterator

from aims import services
from aims.models import CampaignPlan
from benchmarks import fleet
from benchmarks.figures import Figure, medians, ratio
from benchmarks.site import Helm, serving
from voyages.models import Voyage

EACH = 20


def put_at_stake(voyage: Voyage) -> Voyage:
    """Each aim has a place and a last day, and a plan waits for each counter, which rises."""
    frame, places = voyage.frame(), voyage.ship.campaign.places
    goal = places.create(name="Tern Island", kind="port", knowledge="known", map=frame.map)
    for number in range(EACH):
        terms = services.Terms(title=f"Aim {number}", place=goal, last_day=900 + number, reward=50)
        services.open_aim(voyage=voyage, revision=None, terms=terms)
        counter = services.make_counter(
            voyage=voyage, name=f"Counter {number}", top=12, every=20 + number
        )
        services.make_plan(voyage=voyage, plan=CampaignPlan(counter=counter, value=12, note="Now"))
    return voyage


def next_day() -> Iterator[Figure]:
    with serving() as site:
        many, none = (
            Helm(site, it) for it in (put_at_stake(fleet.sailed_for(10)), fleet.sailed_for(10))
        )
        taken = medians(60, many.next_day, none.next_day)
    yield ratio(f"“Next day” with {EACH} aims, counters and plans, against none", *taken, 1.25)
