"""What lives round the cruise: a lane, other ships, a chase, a fight, and things at stake."""

from aims.models import CampaignPlan
from aims.services import make_plan
from hazards.engine import commands as do
from hazards.engine.cargo import Lot
from others.services import meet_ship
from tests.aims.stakes import aim, counter
from tests.company.fleet import fresh, order
from tests.others.sea import put
from tests.voyages.sailing import pending, resolve
from voyages.models import Voyage
from voyages.services.lanes import draw_lane


def add_a_world(campaign):
    tern = Voyage.objects.get(ship__campaign=campaign, ship__name="Tern")
    settle(tern)
    sea = tern.frame().map
    wick, ness = (sea.places.get(name=name) for name in ("Wick", "Ness"))
    draw_lane(map=sea, start=wick, end=ness, knowledge="rumoured")
    trader = put(fresh(tern), (0, -150), "patrol", (0, -250), cargo=[Lot("Rum", 4)], purse=90)
    hunter = put(fresh(tern), (650, -200), name="Retribution")
    aim(fresh(tern), place=ness, last_day=tern.clock_day + 20, reward=300)
    aim(fresh(tern), "Catch the frigate", quarry=(hunter.key, hunter.name), secret=True)
    wrath = counter(fresh(tern), every=3, with_prizes=True, secret=True)
    hunt = {"ship_key": hunter.key, "ship_name": hunter.name, "ship_orders": "hunt"}
    make_plan(voyage=fresh(tern), plan=CampaignPlan(counter=wrath, value=4, **hunt))
    meet_ship(voyage=fresh(tern), revision=None, key=trader.key)
    resolve(fresh(tern), response="chase")
    for command in (
        do.ChaseRound(gambit="crowd_sail"),
        do.EndChase(outcome="alongside"),
        do.Incident(
            title="Boarded her",
            fight=True,
            loot=[do.Buy(goods="Rum", tons=1)],
            theirs=do.TheirHalf(damage={"sails": 5}, hands_lost=1, fate="let_go"),
        ),
    ):
        order(tern, command)
        settle(tern)


def settle(voyage):
    while pending(voyage):
        resolve(fresh(voyage))
