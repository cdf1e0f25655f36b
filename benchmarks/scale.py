"""Every page of a campaign of ten times the usual size."""

from collections.abc import Iterator

from django.contrib.auth.models import User
from django.db import transaction
from django.test import override_settings

from benchmarks import fleet
from benchmarks.figures import Figure
from benchmarks.site import serving
from charts.models import Place
from hazards.engine import commands as do
from ships.models import Officer
from ships.services import fit_out
from tests.company.fleet import order
from tests.company.test_players import sign_on
from tests.routes.test_scale import laden, queries, small_world, trade
from tests.routes.world import World
from voyages.models import EventRow, Voyage

# The usual size.
SHIPS, VOYAGES, PLACES, PEOPLE, DEALS = 3, 20, 100, 50, 500


def every_page() -> Iterator[Figure]:
    world = small_world(*(User.objects.create_user(name) for name in ("keeper", "mate")))
    _grow(world, 1)
    usual = _queries(world)
    _grow(world, 10)
    large = _queries(world)
    grown = [name for name in usual if large[name] > usual[name]]
    what = "Pages that take more queries at ten times the usual size"
    basis = ", ".join(f"{it}: {large[it]} against {usual[it]}" for it in grown)
    yield Figure(what, "0", str(len(grown)), basis or f"{len(usual)} pages", not grown)


def far_places() -> Iterator[Figure]:
    voyage = fleet.sailed_for(10, furnished=True)
    map, path = voyage.frame().map, voyage.get_absolute_url()
    sizes = []
    with serving() as site:
        for count in (PLACES, 10 * PLACES):
            Place.objects.bulk_create(
                Place(campaign=map.campaign, map=map, name=f"Cay {it:03}", kind="port", x=it, y=50)
                for it in range(map.campaign.places.count(), count)
            )
            site.ask(path)
            sizes.append(len(site.body))
    few, many = sizes
    what = "Bytes of the bridge with 1,000 places, nearly all out of view"
    yield Figure(what, "as many", f"{many:,}", f"{few:,} with {PLACES}", many <= few)


def ten_times() -> Iterator[Figure]:
    yield from every_page()
    yield from far_places()


@override_settings(ALLOWED_HOSTS=["testserver"], ROOT_URLCONF="shipslog.urls")
def _queries(world: World) -> dict[str, int]:
    return queries(world)


@transaction.atomic
def _grow(world: World, times: int) -> None:
    """The ship that the pages show makes most of the voyages and all the deals."""
    campaign = world.campaign
    for number in range(campaign.ships.filter(name__startswith="Cutter").count(), times * SHIPS):
        laden(world, fit_out(campaign=campaign, name=f"Cutter {number}", preset="sailing-ship"))
    voyages = Voyage.objects.filter(ship__campaign=campaign)
    deals = EventRow.objects.filter(step__voyage__in=voyages, kind__in=["bought", "sold"])
    for left in range(times * VOYAGES - voyages.count(), 0, -1):
        for _ in range((times * DEALS - deals.count()) // left // 2):
            order(world.voyage, do.Buy(goods="Tea", tons=1, price=1))
            order(world.voyage, do.Sell(goods="Tea", tons=1, price=2))
        order(world.voyage, do.Sell(goods="Sugar", tons=2, price=12))
        order(world.voyage, do.CallOff())
        world.use_voyage((laden if left > 1 else trade)(world, world.ship))
    others = list(voyages.filter(ended=False, ship__name__startswith="Cutter"))
    for number in range(Officer.objects.filter(ship__campaign=campaign).count(), times * PEOPLE):
        sign_on(others[number % len(others)], f"Topman {number}")
    on = {"campaign": campaign, "map_id": world.ids["map_id"], "kind": "anchorage"}
    Place.objects.bulk_create(
        Place(name=f"Cay {it}", x=it % 40, y=it // 40, knowledge=("known", "hidden")[it % 2], **on)
        for it in range(campaign.places.count(), times * PLACES)
    )
