"""Other ships, aims and counters, over HTTP."""

from collections.abc import Iterator

from aims import services
from aims.models import CampaignPlan
from benchmarks import fleet
from benchmarks.figures import Figure, medians, ratio
from benchmarks.site import Helm, serving
from hazards.engine.others import OtherShip
from others.orders import Orders
from others.services import add_ship
from voyages.models import Voyage

SHIPS, EACH = 50, 20


def put_at_stake(voyage: Voyage) -> Voyage:
    """Each aim has a place and a last day, and each counter rises. A plan waits for the last."""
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


def put_among_others(voyage: Voyage) -> Voyage:
    """They patrol on either hand of her course, too far off to stop her."""
    frame = voyage.frame()
    for number in range(SHIPS):
        east, north = (100 + 10 * number) * (-1) ** number, 80 * number
        at, to = frame.pixels(east, north), frame.pixels(east, north + 400)
        ship = OtherShip(id="new", name=f"Sail {number}", pace=60)
        add_ship(map=frame.map, ship=ship, orders=Orders(day=1, task="patrol", at=at, to=to))
    return voyage


def next_day() -> Iterator[Figure]:
    voyages = put_among_others(put_at_stake(fleet.sailed_for(10))), fleet.sailed_for(10)
    with serving() as site:
        taken = medians(60, *(Helm(site, voyage).next_day for voyage in voyages))
    what = f"“Next day” with {SHIPS} other ships, {EACH} aims and {EACH} counters, against none"
    yield ratio(what, *taken, 1.25)
