import json
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d6, d10, d20, d100

from hazards.engine import limits
from hazards.engine.commands import Day
from hazards.engine.dice import StreamDice
from hazards.engine.forecasts import what_ifs as what_if
from hazards.engine.forecasts.orders import assumptions, stores_to_buy
from hazards.engine.forecasts.simulation import forecast
from hazards.engine.forecasts.tally import OUTCOMES, Tally, percentile
from hazards.engine.play import play
from hazards.engine.scenarios.schema import read_scenarios
from hazards.engine.scenarios.simulation import simulate


def voyage(preset="knorr", hazards="standard", sailing="wind", options=None, ship=None, **more):
    scenario = {
        "rules": {"hazards": hazards, "sailing": sailing, "options": options or {}},
        "ship": {"preset": preset, **(ship or {})},
        **({} if "legs" in more else {"distance": 400}),
        **more,
    }
    run = simulate(read_scenarios(json.dumps(scenario).encode())[0], Path())
    assert not run.faults
    return run.pack, run.state


def by_way_of_a_port(**more):
    """A knorr with 14 mouths, sailing two days to a port and five more beyond it."""
    legs = [{"to": "Midway", "miles": 120, "port": True}, {"to": "Harbour", "miles": 300}]
    options = {"route": True, "ports": True, "stores": True, **more.pop("options", {})}
    return voyage(**{"hazards": "none", "sailing": "pace"} | more, legs=legs, options=options)


def assert_within_margins(tally, exact):
    for outcome in OUTCOMES:
        assert abs(tally.chance(outcome) - exact.get(outcome, 0)) <= tally.margin(outcome), outcome


@pytest.mark.slow
def test_one_day_of_hazards_agrees_with_the_exact_odds():
    """Worked out from the rulebook's figures, with none of the engine's code.

    Half a day out with a hull of 1 HP, she arrives even when slowed. Any fire damage or storm
    damage wrecks her, and a conflict that nobody passes is a mutiny.
    """
    pack, state = voyage(
        sailing="pace", distance=30, ship={"hp": {"hull": 1}}, crew={"bonus": 0, "quality": 1}
    )
    exact = Counter()
    for dc, faces in {10: 9, 15: 8, 20: 2, 25: 1}.items():

        def passing(officers, count, dc=dc):
            passes = officers @ (d20 >= dc) + (d20 + 1 >= dc)
            return passes.probability("<=", count)

        def arising(kind_faces, faces=faces):
            return Fraction(1, 20) * Fraction(kind_faces, 20) * Fraction(faces, 20)

        exact["mutiny"] += arising(3) * passing(3, 0)
        exact["wrecked"] += arising(3) * passing(4, 4) + arising(8) * passing(4, 2)
        exact["at_sea"] += arising(3) * passing(2, 0) * Fraction(7, 8)
    exact["arrived"] = 1 - exact.total()
    assert_within_margins(forecast(pack, state, 40_000, "exact", most_days=1), exact)


@pytest.mark.slow
def test_one_day_of_wind_agrees_with_the_exact_odds():
    """A mile out, with 1 seaworthiness and no armour: a lost roll or a fumble stops her."""
    pack, state = voyage(hazards="none", distance=1, ship={"seaworthiness": 1, "armour": 0})
    state.ship.hull.hp = state.ship.hull.max_hp = 40
    bands = [(0, 2), (3, 6), (7, 12), (13, 18), (19, 24), (25, 30), (31, 36)]
    blows = [0, 0, 0, 0, 0, (4 @ d6 + 6).probability(">=", 40), (6 @ d6 + 12).probability(">=", 40)]
    # Of 16 winds, 3 are ahead and 2 abeam. With no knots she makes no way.
    still = [Fraction(5, 16), Fraction(3, 16), Fraction(3, 16), 0, 0, 0, Fraction(1, 16)]
    stove = (d10 @ d6).probability(">=", 40)
    exact = Counter()
    for (low, high), share, blow, becalmed in zip(
        bands, [2, 6, 16, 33, 24, 18, 1], blows, still, strict=True
    ):
        for strength in range(low, high + 1):
            weight, chance = Fraction(share, 100) / (high - low + 1), 70 - strength
            fumble = d100.probability(">=", max(96, 101 - max(1, (110 - chance) // 20)))
            failure = d100.probability(">", chance) - fumble
            lost = failure * d100.probability(">", max(5, 55 - 5 * strength)) * (strength > 1)
            exact["wrecked"] += weight * (fumble * stove + lost * blow)
            exact["swamped"] += weight * (fumble * (1 - stove) * (strength > 0) + lost * (1 - blow))
            exact["arrived"] += weight * (1 - fumble - lost) * (1 - becalmed)
    exact["at_sea"] = 1 - exact.total()
    assert_within_margins(forecast(pack, state, 20_000, "exact", most_days=1), exact)


@pytest.mark.slow
@settings(max_examples=10, derandomize=True, deadline=None)
@given(st.sets(st.integers(1, 59), max_size=5), st.randoms())
def test_the_same_seed_gives_the_same_forecast_however_it_is_split(cuts, random):
    pack, state = by_way_of_a_port(hazards="open-muster", sailing="wind", hold={"water": 60})
    edges = [0, *sorted(cuts), 60]
    parts = [
        forecast(pack, state, end - first, "split", first=first) for first, end in pairwise(edges)
    ]
    random.shuffle(parts)
    whole = Tally()
    for part in parts:
        whole.add(part)
    assert whole == forecast(pack, state, 60, "split")
    assert whole != forecast(pack, state, 60, "another")


def test_a_forecast_plays_what_the_table_would():
    pack, start = voyage(distance=600)
    outcomes, damage = Counter(), 0
    for number in range(100):
        state, dice = start, StreamDice(f"table/{number}")
        while state.status == "at_sea":
            played = play(pack, state, Day(), dice)
            state, hits = played.state, [it.figures for it in played.events if it.kind == "damage"]
            damage += sum(hit["before"] - hit["after"] for hit in hits)
        outcomes[state.status] += 1
    tally = forecast(pack, start, 100, "table")
    assert tally.outcomes == outcomes
    assert tally.damage_by.total() == tally.damage_to.total() == damage > 0
    assert tally.ended_by.total() == 100 - outcomes["arrived"] > 0
    assert "" not in tally.quality_by
    assert start == voyage(distance=600)[1]


def test_half_of_knorrs_are_lost_on_a_thousand_miles():
    tally = forecast(*voyage(distance=1000), 1000, "knorr")
    assert 0.42 < tally.chance("swamped") + tally.chance("wrecked") < 0.58


def test_the_form_that_scenarios_print():
    assert forecast(*voyage(hazards="none", sailing="pace"), 3, "").as_scenario() == {
        "runs": 3,
        **{"arrived": 3, "mutiny": 0, "swamped": 0, "wrecked": 0, "at_sea": 0},
        "days": {"p10": 7, "p50": 7, "p90": 7},
        "days_sailed": 21,
    }


@pytest.mark.parametrize(("day", "days"), [(0, 1000), (limits.DAYS - 3, 3)])
def test_a_ship_that_cannot_move_is_still_at_sea_when_the_days_run_out(day, days):
    pack, state = voyage(hazards="none", sailing="pace", ship={"hp": {"sails": 0}})
    state.day = day
    told = forecast(pack, state, 2, "").as_scenario()
    assert (told["at_sea"], told["days"], told["days_sailed"]) == (2, None, 2 * days)


@pytest.mark.parametrize(
    ("status", "outcome"), [("mutiny", "mutiny"), ("seized", "mutiny"), ("arrived", "arrived")]
)
def test_a_voyage_that_has_stopped_sails_no_further(status, outcome):
    pack, state = voyage()
    state.status = status
    told = forecast(pack, state, 2, "").as_scenario()
    assert (told[outcome], told["days_sailed"]) == (2, 0)


def test_stores_are_counted_for_each_passage_and_bought_in_port():
    tally = forecast(*by_way_of_a_port(hold={"food": 28, "water": 28}), 2, "")
    assert tally.food == tally.water == {0: {28: 2}, 1: {70: 2}}
    assert (tally.went_short, tally.days) == (0, {7: 2})


def test_running_short_does_not_hide_how_much_was_needed():
    pack, state = voyage(sailing="pace", distance=1200, options={"stores": True})
    thirsty = forecast(pack, state, 200, "")
    stored = forecast(pack, what_if.well_stored(state), 200, "")
    assert (thirsty.went_short, stored.went_short) == (200, 0)
    assert thirsty.ended_by.most_common(1)[0][0] == "Thirst"
    assert thirsty.water == stored.water
    assert percentile(thirsty.water[0], 10) >= 20 * 14


def test_the_stores_that_it_asks_for_are_enough_nine_times_in_ten():
    pack, state = voyage(
        "warship", sailing="pace", distance=3000, options={"stores": True}, crew={"bonus": 2}
    )
    needs = forecast(pack, what_if.well_stored(state), 300, "")
    food, water = percentile(needs.food[0], 90), percentile(needs.water[0], 90)
    assert food > water, "an infestation spoils food"
    state.hold.food, state.hold.water = food, limits.STORES
    assert 0.03 < forecast(pack, state, 300, "").went_short / 300 < 0.14


def test_she_buys_no_more_than_the_purse_allows():
    pack, state = by_way_of_a_port(options={"wages": True}, hold={"purse": 7.7})
    trade = stores_to_buy(pack, state)
    assert (trade.food, trade.water, trade.price) == (14, 14, 7.7)
    assert forecast(pack, state, 2, "").quality_by["Unpaid wages"] == 2


def test_a_refit_under_way_is_finished_first():
    pack, state = by_way_of_a_port(hold={"food": 28, "water": 28}, ship={"hp": {"hull": 30}})
    state.refit_days = 2
    tally = forecast(pack, state, 1, "")
    assert (tally.days, tally.hull) == ({9: 1}, {50: 1})


@pytest.mark.parametrize(
    "change",
    [
        lambda state: what_if.posts_filled(state, ["bosun", "first_mate"]),
        lambda state: what_if.better_captain(state, 4, 40),
        lambda state: what_if.other_climate(state, "trades"),
        what_if.repaired,
    ],
)
def test_each_what_if_helps_and_leaves_the_voyage_alone(change):
    def battered():
        ship = {"hp": {"hull": 12, "sails": 10}, "seaworthiness": 16}
        return voyage(ship=ship, crew={"vacant": ["bosun", "first_mate"]})

    pack, state = battered()
    before, after = (forecast(pack, each, 300, "") for each in (state, change(state)))
    assert after.chance("arrived") > before.chance("arrived") + 0.1
    assert state == battered()[1]


@pytest.mark.parametrize(("seen", "margin"), [(0, 0.00192), (1000, 0.02189), (2000, 0.00192)])
def test_margins_are_wilsons(seen, margin):
    tally = Tally(runs=2000, outcomes=Counter(arrived=seen))
    assert tally.margin("arrived") == pytest.approx(margin, abs=1e-5)


def test_percentiles_are_figures_that_came_up():
    counts = Counter({5: 1, 9: 8, 30: 1})
    assert [percentile(counts, share) for share in (10, 11, 90, 91)] == [5, 9, 9, 30]


def test_standing_orders_name_only_what_is_switched_on():
    plain = " ".join(assumptions(*voyage(), 1000))
    full = " ".join(assumptions(*by_way_of_a_port(options={"encounters": True, "wages": True}), 9))
    for word in ("port", "stores", "Encounters", "Wages"):
        assert word in full
        assert word not in plain
