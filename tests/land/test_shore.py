"""What land does to a run, in the engine alone."""

import math
import random
from dataclasses import replace

import pytest
from shapely import LineString, Point

from hazards.engine import commands as do
from hazards.engine.events import all_of
from hazards.engine.events.land import RoundedBends
from hazards.engine.forecasts.simulation import forecast
from hazards.engine.land.coast import Coast
from hazards.engine.land.reference import LandRef
from hazards.engine.land.shape import Land
from hazards.engine.pauses import Inputs, Ruling
from hazards.engine.places import Landmark
from hazards.engine.play import play
from hazards.engine.route import Leg, Route, along
from hazards.engine.rules import shore
from hazards.engine.rules.sighting import LAND_CALL, call_id
from hazards.engine.standing_jobs import StandingJob
from tests.hazards.table import Table, answers


def box(west, south, east, north):
    return [(west, south), (east, south), (east, north), (west, north)]


class Coasting(Table):
    """The rings are in miles. The map under them has another origin and scale."""

    def __init__(self, *rings, legs=None, heading=None, uncovered=None, **table):
        super().__init__(**table)
        land = Land([[(300 + x * 2, 700 - y * 2) for x, y in ring] for ring in rings])
        self.coast = Coast(land, LandRef(land.digest, 300, 700, 0.5, uncovered))
        if legs or heading is not None:
            self.state.route = Route("Home", legs or [], heading=heading)

    def attempt(self, command, dice=None, **inputs):
        if isinstance(command, do.Day | do.Incident):
            command = replace(command, land=self.coast.ref)
        inputs = Inputs(answers=answers(dice or {}), **inputs)
        return play(self.pack, self.state, command, self.dice, inputs, lambda _: self.coast.land)

    def plot(self, *end):
        bends = shore.plotted(self.pack, self.coast, self.state.route.way[0], end)
        self.state.options = replace(self.state.options, route=True)
        return self.order(do.Reroute(legs=[Leg("There", *end, bends=bends)]))

    def lost(self, die, **dice):
        return self.face("fog", 15, self.passing("fog", 0) | {"course.astray": die} | dice)

    @property
    def spot(self):
        return round(self.state.route.x, 1), round(self.state.route.y, 1)


ISLAND = box(-50, 60, 50, 100)


@pytest.mark.parametrize("inland", [0, 0.3, 5, 12])
def test_a_port_on_the_shore_or_near_it_is_reached_and_left(inland):
    legs = [Leg("Port", 10, 60 + inland, port=True), Leg("Home", 0, 0)]
    table = Coasting(ISLAND, legs=legs, ports=True)
    assert table.quiet_day().state.status == "in_port"
    assert table.quiet_day().state.status == "arrived"


def test_so_is_one_on_a_lake():
    legs = [Leg("Port", 0, 68, port=True), Leg("Home", 0, 0)]
    table = Coasting(ISLAND, box(-5, 64, 5, 72), legs=legs, ports=True)
    assert [table.quiet_day().state.status for _ in "12"] == ["in_port", "arrived"]


@pytest.mark.parametrize("port", [(0, 66), (0, 68)])
def test_a_port_is_not_reached_across_an_island(port):
    assert Coasting(box(-50, 60, 50, 66), legs=[Leg("Port", *port)]).quiet_day().spot == (0, 59)


@pytest.mark.parametrize("inland", [0, 2])
def test_nor_left_across_one(inland):
    table = Coasting(box(-50, -inland, 50, 11)).quiet_day()
    assert (table.spot, table.event("landfall")["already"]) == ((0, 0), True)


def test_a_lagoon_has_a_shore():
    assert Coasting(box(-9, -9, 9, 9), box(-5, -5, 5, 5), heading=0).quiet_day().spot == (0, 4)


def test_an_inland_leg_ignores_land_and_the_next_does_not():
    legs = [Leg("Portage", 0, 105, inland=True), Leg("Far", 0, 500)]
    assert Coasting(ISLAND, box(-9, 110, 9, 115), legs=legs).quiet_day().spot == (0, 109)


def test_a_ship_that_land_covers_sails_clear_as_far_as_the_next_shore():
    table = Coasting(ISLAND, box(-9, 150, 9, 160))
    table.state.route.y = 62
    assert table.quiet_day().spot == (0, 149)


def test_she_rounds_bends_with_her_miles_in_step():
    table = Coasting(ISLAND).plot(0, 200)
    route = table.state.route
    assert route.remaining == route.length == pytest.approx(along(*route.way))
    assert route.towards in ("NE", "NW")
    route = table.quiet_day().state.route
    assert route.made_good == pytest.approx(120)
    assert (len(table.event("rounded")["bends"]), route.leg.bends) == (2, ())
    assert "waypoint" not in table.kinds
    assert table.quiet_day().state.status == "arrived"


def test_only_a_hazard_makes_her_strike_whatever_the_die():
    table = Coasting(box(-50, 30, 50, 40), heading=0).lost(1, **{"shore.damage": 14})
    assert table.event("landfall")["struck"]
    assert table.event("withstood")["source"] == "Shore"
    table = Coasting(box(30, -50, 40, 50), heading=0, navigation=True)
    table.quiet_day({"navigation.check": 1, "course.astray": 3})
    assert (table.spot, table.event("landfall")["struck"]) == ((29, 0), False)


def test_a_strike_can_wreck_her():
    table = Coasting(box(-50, 30, 50, 40)).hurt(hull=20).lost(1, **{"shore.damage": 30})
    assert table.state.status == "wrecked"


@pytest.mark.parametrize(("ring", "bends"), [(box(200, 0, 210, 10), 0), (box(60, 90, 90, 110), 1)])
def test_astray_past_a_bend_she_goes_back_to_it_only_round_land(ring, bends):
    table = Coasting(ring, legs=[Leg("There", 40, 200, bends=((0, 30),))], navigation=True)
    route = table.quiet_day({"navigation.check": 1, "course.astray": 2}).state.route
    assert (table.spot, route.leg.bends) == ((84.9, 84.9), ((0, 30),) * bends)


def test_with_open_water_to_her_waypoint_she_does_not_go_back():
    assert Coasting(box(200, 0, 210, 10)).lost(3).state.route.leg.bends == ()


@pytest.mark.parametrize(
    ("off", "lookout", "rolls"),
    [(12, False, False), (12.1, False, True), (24, True, False), (24.1, True, True)],
)
def test_in_sight_of_land_she_needs_no_reckoning(off, lookout, rolls):
    table = Coasting(box(off, -50, 90, 50), navigation=True).amend("cook", is_player=True)
    table.quiet_day(jobs=(StandingJob("cook", "lookout"),) * lookout)
    assert ("navigation.check" in table.keys) == rolls


def test_in_fog_she_does():
    table = Coasting(box(5, -50, 90, 50), navigation=True)
    assert "navigation.check" in table.face("fog", 15, table.passing("fog")).keys


@pytest.mark.parametrize(("miles", "north"), [(100, 59), (-100, -19)])
def test_an_incident_stops_at_the_shore(miles, north):
    table = Coasting(ISLAND, box(-50, -30, 50, -20)).order(do.Incident(title="Tide", miles=miles))
    assert table.spot == (0, north)
    assert (table.event("moved")["miles"], table.kinds[-1]) == (pytest.approx(north), "landfall")


def test_she_puts_in_round_a_point_and_comes_back_the_same_way():
    table = Coasting(box(4, 20, 6, 200), ports=True)
    cove = Landmark("cove", "Cove", "port", 9, 30)
    table.order(
        do.Day(hazard="none", places=(cove,)), rulings={call_id("cove"): Ruling(put_in=True)}
    )
    assert (table.state.status, table.event("sailed")["miles"] > 38) == ("in_port", True)
    assert "landfall" not in table.quiet_day().kinds


class TestFirstSight:
    LAND = box(5, 50, 20, 200)

    def test_it_asks_the_gm_who_may_end_the_run_there(self):
        table, day = Coasting(self.LAND, uncovered=()), do.Day(hazard="none")
        seen = table.attempt(day, stop_for_encounters=True).call.sighted
        assert (round(seen.miles_run, 1), round(seen.miles_off), seen.bearing) == (39.1, 12, "NE")
        table.order(day, rulings={LAND_CALL: Ruling(put_in=True)})
        assert (table.spot, table.state.status) == ((0, 39.1), "at_sea")

    def test_the_same_shore_is_no_news_tomorrow(self):
        table = Coasting(self.LAND, uncovered=()).quiet_day()
        assert (table.spot, "land_sighted" in table.kinds) == ((0, 120), True)
        assert "land_sighted" not in table.quiet_day().kinds

    def test_nor_is_it_when_she_closes_it_again_across_a_bay(self):
        bay = [(5, -20), (60, -20), (60, 200), (5, 200), (5, 100), (40, 100), (40, 10), (5, 10)]
        assert "land_sighted" not in Coasting(bay, uncovered=()).quiet_day().kinds

    @pytest.mark.parametrize(("north", "is_news"), [(50, False), (100, True)])
    def test_an_island_is_news_only_well_away_from_her_coast(self, north, is_news):
        table = Coasting(box(5, -20, 20, 10), box(5, north, 9, north + 5), uncovered=())
        assert ("land_sighted" in table.quiet_day().kinds) == is_news

    @pytest.mark.parametrize("uncovered", [None, ((300, 590, 320, 610),)])
    def test_nor_is_one_that_the_players_have(self, uncovered):
        assert "land_sighted" not in Coasting(self.LAND, uncovered=uncovered).quiet_day().kinds


def test_a_forecast_ends_at_a_shore_across_her_course_and_counts_strikes():
    table = Coasting(ISLAND)
    tally = forecast(table.pack, table.state, 200, "seed", coast=table.coast)
    assert tally.barred > 180
    assert tally.days_sailed < 400
    table = Coasting(box(5, -50, 90, 1300), box(-90, -50, -5, 1300))
    tally = forecast(table.pack, table.state, 200, "seed", coast=table.coast)
    assert 0 < tally.strikes <= tally.landfalls < 200
    assert (tally.barred, tally.damage_by["Shore"] > 0) == (0, True)


@pytest.mark.parametrize("seed", range(12))
def test_however_she_strays_she_crosses_no_shore_and_comes_to_her_port(seed):
    chance = random.Random(seed)

    def isle(x, y):
        reaches = ((turn * math.pi / 15, chance.uniform(15, 45)) for turn in range(30))
        return [(x + far * math.cos(at), y + far * math.sin(at)) for at, far in reaches]

    rings = [isle(x, y) for x in (-100, 0, 100) for y in (0, 100, 200)]
    home, port = chance.choice(rings[3]), chance.choice(rings[8])
    rings = [[(x - home[0], y - home[1]) for x, y in ring] for ring in rings]
    table = Coasting(*rings, pack="none", navigation=True).plot(
        port[0] - home[0], port[1] - home[1]
    )
    table.pack = replace(table.pack, shore=replace(table.pack.shore, sight=0.01))
    solid = table.coast.land.shape.buffer(-0.01)
    for _ in range(60):
        track, strays = [table.state.route.way[0]], chance.random() < 0.4
        dice = {"navigation.check": 1 if strays else 20, "course.astray": chance.randint(2, 8)}
        table.day(dice)
        track += [bend for each in all_of(RoundedBends, table.events) for bend in each.bends]
        track = [table.coast.pixels(spot) for spot in (*track, table.state.route.way[0])]
        assert not solid.intersects(LineString(track) if len({*track}) > 1 else Point(track[0]))
        assert table.event("sailed")["astray"] or "landfall" not in table.kinds
        if table.state.ended:
            break
    assert table.state.status == "arrived"


def test_land_that_is_all_painted_out_is_open_sea():
    table = Coasting(navigation=True, uncovered=()).quiet_day({"navigation.check": 20})
    assert (table.spot, table.keys[0]) == ((0, 120), "navigation.check")


def test_lying_against_covered_land_she_makes_no_way_and_sights_nothing_new():
    table = Coasting(box(-9, 0.5, 9, 9), uncovered=()).quiet_day()
    assert (table.spot, table.kinds) == ((0, 0), ["sailed", "landfall"])
