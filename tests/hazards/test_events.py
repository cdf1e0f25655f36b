"""What holds for every kind of event, so that a new one cannot be half made."""

from copy import deepcopy

import pytest

from hazards.engine import commands as do
from hazards.engine.cargo import Lot
from hazards.engine.company import Consignment
from hazards.engine.crew import Person
from hazards.engine.events import KINDS, Event, Secrecy, Secret
from hazards.engine.events.base import GmOnly, Public, PublicEvent, TellsDc
from hazards.engine.events.land import RoundedBends
from hazards.engine.events.others import LandHidHer, OrdersOpened
from hazards.engine.others import OtherShip
from hazards.engine.packs import built_in, pack_data, pack_from
from hazards.engine.pauses import Ruling
from hazards.engine.play import play
from hazards.engine.rules.stakes import Deeds, Scene, follow
from hazards.engine.scenarios import simulation
from hazards.engine.stakes import AimState, PlanState, Stakes
from hazards.engine.standing_jobs import StandingJob
from tests.hazards.table import Table
from tests.land.test_shore import ISLAND, Coasting
from tests.scenarios.test_scenarios import FOLDER, SCENARIOS
from voyages.log.sentences import sentence

OPEN = Secrecy(built_in("standard"))


def rare_orders():
    """The events of orders that no scenario file gives. A new kind needs a line here or there."""
    yield LandHidHer(name="Gull")
    yield OrdersOpened(other="gull", name="Gull", task="hunt")
    data = pack_data(OPEN.pack)
    data["hazards"]["fog"]["results"]["total_failure"]["effects"] = [
        {"effect": "lose_cargo", "percent": 25}
    ]
    table = Table(pack_from(data), cargo=True, stores=True).amend("cook", is_player=True)
    wick = Person("wick", "Wick")
    load = Consignment(hands=1, people=[wick], food=900, water=900, gold=5, lots=[Lot("Rum", 4)])
    edited = deepcopy(table.state.sheet)
    edited.crew.hands, edited.crew.officers[1] = 40, Person("pip", "Pip")
    for command in (
        do.Correct(before=table.state.sheet, after=edited, recovers=True, reason="A slip"),
        do.Receive(sender="Gull", load=load, master=wick),
        do.Regroup(company=None, prize="Gull", joined=["Gull"], parted=["Tern"], flagship="Gull"),
        do.SetAim(key="rum", title="Rum", status="done", reward=5),
        do.MoveCounter(key="wrath", name="Wrath", top=6, value=0, by=1),
        do.SetState(person="cook", state="fit", reason="He sings."),
        do.CallForSkill(skill="nature", name="Nature", people=["cook"], dc=12),
        do.Decide(question="Pay the toll?", choice="No", votes=2, voters=3),
        do.Incident(title="Short shares", gold=1, quality=-9),
    ):
        yield from table.attempt(command).events
    (prize := Table()).state.status = "in_port"
    yield from prize.attempt(do.ChangeHands(price=900)).events
    table.order(do.Receive(sender="Gull", load=load)).order(do.Anchor(place="Holm"))
    delivery = do.SetAim(key="rum", title="Rum", lots=[Lot("Rum", 1)], lands="cook")
    yield from table.attempt(delivery).events
    aim = AimState(key="rum", title="Rum", status="open", last_day=1)
    stakes = Stakes({"rum": aim}, plans={"news": PlanState(key="news", day=1, note="News")})
    yield from follow(stakes, *(Scene(table.pack, table.state, day) for day in (0, 1)), Deeds())
    yield from table.attempt(do.SeePrices(prices={"Rum": 9})).events
    yield from table.quiet_day({"jobs.fish.cook": 20}, jobs=(StandingJob("cook", "fish"),)).events
    yield from table.face("fog", 15, table.passing("fog", 0)).events
    yield from (
        Table()
        .quiet_day(others=(OtherShip(id="a", name="A", at=(0, 50), pace=72, hunts=True),))
        .events
    )
    met = Table().order(do.Meet(ship=OtherShip(id="a", name="A", pace=72), response="hail"))
    yield from met.attempt(do.Speak(word="she_strikes")).events
    yield from met.attempt(do.Incident(title="A fight", theirs=do.TheirHalf(hands_lost=1))).events
    ashore = {"encounter": Ruling(encounter="Sweet water", put_in=True)}
    yield from Table().attempt(do.Day(hazard="none", encounter="The press"), rulings=ashore).events
    fire = do.Day(hazard=do.ChosenHazard("fire", 40))
    yield from table.attempt(fire, rulings={"fire.1": Ruling(ends=True)}).events
    yield from Coasting(ISLAND, uncovered=()).quiet_day().events
    table.state.ship.hull.threshold = 100
    yield from table.amend("captain", bonus=50).order(fire).events


def test_every_kind_of_event_comes_of_play_and_can_be_told(monkeypatch):
    events = list(rare_orders())

    def watched(*step, **more):
        events.extend((played := play(*step, **more)).events)
        return played

    monkeypatch.setattr(simulation, "play", watched)
    for scenario in SCENARIOS:
        simulation.simulate(*scenario.values, FOLDER)
    strictest = Secrecy(OPEN.pack, hides_dcs=True, hides_quality=True)
    events += filter(None, [event.for_players(strictest) for event in events])
    assert {event.kind for event in events} == KINDS.keys()
    for event in events:
        # A secret is told in its own words, as a note. Bends are only drawn.
        assert isinstance(event, Secret | RoundedBends) or sentence(event), event


def test_a_field_must_say_who_sees_it():
    with pytest.raises(TypeError, match=r"Hailed\.words must say who sees it"):

        class Hailed(PublicEvent):
            words: str


def test_two_events_cannot_share_a_kind():
    with pytest.raises(TypeError, match="already an event of the kind “sailed”"):

        class SailedAgain(PublicEvent, kind="sailed"):
            pass


def test_players_get_only_what_the_class_allows():
    class Plotted(Event):
        who: Public[str]

    class Hailed(PublicEvent):
        ship: Public[str]
        dc: TellsDc[int]
        true_name: GmOnly[str]

    hailed = Hailed(ship="Gull", dc=15, true_name="Revenge")
    assert Plotted(who="Wick").for_players(OPEN) is None
    assert hailed.for_players(OPEN).figures == {"ship": "Gull", "dc": 15}
    assert hailed.for_players(Secrecy(OPEN.pack, hides_dcs=True)).figures == {"ship": "Gull"}
