"""The voyages that are measured, played through the real services."""

from functools import cache
from itertools import pairwise

from django.contrib.auth.models import User
from django.db import transaction

from benchmarks.furnishing import VICTUALLED, furnish, runs_short
from campaigns.models import Campaign
from campaigns.services import create_campaign
from charts.frames import Frame
from charts.models import Place
from hazards.engine import commands as do
from hazards.engine.others import OtherShip
from hazards.engine.route import Leg, TypedLeg
from hazards.engine.state import Options
from hazards.queries import chosen_pack
from others.orders import Orders
from others.services import add_ship
from seas.made.making import Recipe, make_sea
from seas.services import store_sea
from ships.models import Ship
from ships.services import fit_out
from voyages.gm_input import GmInput
from voyages.models import Voyage
from voyages.pilot import Pilot
from voyages.queries import pending_step
from voyages.services.answers import answer_call
from voyages.services.departure import set_out
from voyages.services.steps import take_step

WIND = Options(sailing="wind")
CALM_DAYS = 10


@cache
def gm() -> User:
    return User.objects.create_user("gm")


def new_campaign() -> Campaign:
    return create_campaign(gm=gm(), name="Sea trials")


def passage() -> Voyage:
    """An ordinary sailing ship with 1,000 miles to go, under standard hazards with wind."""
    ship = fit_out(campaign=new_campaign(), name="Petrel", preset="sailing-ship")
    return set_out(ship=ship, origin="Grey Quay", legs=[TypedLeg("Skerry", 1000)], options=WIND)


def _stout_ship(campaign: Campaign) -> Ship:
    ship = fit_out(campaign=campaign, name="Albatross", preset="sailing-ship")
    ship.seaworthiness = ship.max_seaworthiness = 1000
    ship.save()
    ship.components.filter(kind="hull").update(hp=100_000, max_hp=100_000)
    ship.officers.update(bonus=8)
    return ship


@transaction.atomic
def on_a_made_sea() -> Voyage:
    """Ten days into a round of an archipelago's ports, with a ship plying between each two."""
    campaign = new_campaign()
    map = store_sea(campaign=campaign, sea=make_sea(Recipe("archipelago", "benchmark", 3000)))
    campaign.places.update(knowledge=Place.Knowledge.KNOWN)
    home, *ports = campaign.places.filter(kind=Place.Kind.PORT).order_by("pk")
    frame = Frame.at(map, home.spot)
    pilot = Pilot.on(frame, chosen_pack(campaign, "standard"))
    assert pilot
    legs = pilot.round_land((0, 0), [Leg(each.name, *frame.miles(*each.spot)) for each in ports])
    voyage = set_out(
        ship=_stout_ship(campaign),
        origin=home.name,
        legs=legs,
        options=WIND,
        pause="never",
        seed="1",
        start=frame,
    )
    for number, (start, end) in enumerate(pairwise(ports)):
        ship = OtherShip(id="new", name=f"Trader {number}", pace=72)
        orders = Orders(day=1, task="patrol", at=start.spot, to=end.spot)
        add_ship(map=map, ship=ship, orders=orders)
    for _ in range(CALM_DAYS):
        take_step(voyage=voyage, revision=None, command=do.Day(hazard="none"))
        stand_on(voyage)
    return voyage


def stand_on(voyage: Voyage) -> bool:
    """Sails past whatever has stopped her day. False if nothing had."""
    stopped = False
    while pending := pending_step(voyage := Voyage.objects.get(pk=voyage.pk)):
        stopped, past = True, GmInput(settles=True)
        answer_call(voyage=voyage, revision=voyage.revision, call_id=pending.call.id, gm_input=past)
    return stopped


@transaction.atomic
def sailed_for(days: int, *, furnished: bool = False) -> Voyage:
    """The same rules, for a good crew in a ship too stout to sink.

    Her last days have no hazard, so that the bridge has as much to show on any voyage.
    """
    ship = _stout_ship(new_campaign())
    legs = [TypedLeg("World’s End", 500_000)]
    voyage = set_out(
        ship=ship, origin="Grey Quay", legs=legs, options=WIND, pause="never", seed="1"
    )
    if furnished:
        furnish(voyage)
    while voyage.day < days:
        state, calm = voyage.last_step.state, days - voyage.day <= CALM_DAYS
        command: do.Command = do.Day(hazard="none" if calm else None)
        if state.status == "mutiny":
            command = do.EndMutiny(outcome="quelled")
        elif furnished and runs_short(voyage):
            command = VICTUALLED
        elif state.ship.seaworthiness < 500 or (
            calm and (state.ship.damage or state.crew.quality < 4)
        ):
            command = do.Incident(title="Careened", repair=100_000, seaworthiness=1000, quality=10)
        take_step(voyage=voyage, revision=None, command=command)
        while sighting := pending_step(voyage):
            passes = GmInput(settles=True)
            answer_call(
                voyage=voyage, revision=voyage.revision, call_id=sighting.call.id, gm_input=passes
            )
    return voyage


@cache
def ten_years_out(*, furnished: bool = False) -> Voyage:
    return sailed_for(3650, furnished=furnished)
