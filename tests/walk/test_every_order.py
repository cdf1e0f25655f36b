"""A seeded walk that goes on until every order has been taken, with Undo and Redo between."""

import os
import secrets
from collections import Counter
from random import Random
from typing import get_args

import pytest
from django.urls import reverse

from aims.queries import at_stake
from aims.services import make_counter
from campaigns.models import Campaign
from common.refusals import Refusal
from hazards.engine import in_company
from hazards.engine.commands import Command, FaceHazard
from hazards.engine.route import TypedLeg
from hazards.engine.state import SWITCHES, Options
from others.roster import Roster
from ships.models import Ship
from ships.queries import sheet
from ships.services import fit_out
from tests.company import fleet
from tests.others.sea import put
from tests.voyages.charts.maps import a_map
from tests.voyages.test_walk import EXPORTS, as_corrected, players_get
from tests.voyages.transfer.trips import content, file_of, imported
from tests.walk.moves import MOVES, Turn
from voyages.access import IN_FULL
from voyages.company import company_of, deleted_by_undo, hold_up
from voyages.models import PendingStep, Step
from voyages.queries import is_final
from voyages.services.lanes import draw_lane
from voyages.services.maps import show_map
from voyages.services.places import save_place

# For a longer hunt: WALKS=20 scripts/test tests/walk
WALKS = int(os.environ.get("WALKS", "1"))
MOST_TURNS = 600
# A hazard with no day around it is no order of a voyage.
ORDERS = {each.do for each in get_args(get_args(Command)[0])} - {FaceHazard.do}
# These take no step of their own, or the same kind of step as another move.
ALSO = {"undo", "redo", "roll", "vote", "fight", "plan", "cruise", "sail on"}


def a_living_sea(campaign, luck):
    map = a_map(campaign, 1, Grey_Quay=(500, 300), Holm=(590, 300), Tarn=(540, 220))
    show_map(map=map, shown="whole")
    quay, holm, _ = map.places.order_by("pk")
    draw_lane(map=map, start=quay, end=holm, knowledge="known")
    save_place(map=map, name="The Teeth", kind="sight", spot=(700, 420), knowledge="hidden")
    ship = fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")
    ship.officers.filter(key__in=["bosun", "captain"]).update(is_player=True)
    voyage = fleet.flagship(
        campaign,
        ship=ship,
        legs=[TypedLeg("Holm", 90, 90, port=True), TypedLeg("Grey Quay", 90, 270)],
        options=Options(**dict.fromkeys(SWITCHES, True)),
        pause=luck.choice(["checks", "officers"]),
        hide_dcs=luck.random() < 0.5,
        seed=str(luck.random()),
    )
    put(voyage, (50, 40), "patrol", (50, -40))
    make_counter(voyage=fleet.fresh(voyage), name="Wrath", top=4, with_prizes=True, secret=True)
    make_counter(voyage=fleet.fresh(voyage), name="Fever", top=30, every=2)


def voyages():
    return list(IN_FULL.order_by("pk"))


def world():
    """All that Undo must put back."""
    first, *_ = every = voyages()
    campaign = first.ship.campaign
    stakes = at_stake(campaign, for_gm=True)
    return {
        "states": {it.pk: it.last_step.state for it in every},
        "waiting": [it.call for it in PendingStep.objects.order_by("voyage")],
        "stakes": ([it for it in stakes.aims if it.status != "unopened"], stakes.counters),
        "others": [(it.ship, it.spot) for it in Roster.of(every[-1]).everyone],
        "places": sorted(campaign.places.values_list("name", flat=True)),
    }


class Walk:
    def __init__(self, luck):
        self.luck, self.moves, self.orders = luck, Counter(), Counter()
        self.tries, self.trail, self.round_trips = Counter(), [], 0

    @property
    def untaken(self):
        return (ORDERS - self.orders.keys()) | (ALSO - self.moves.keys())

    def choose(self):
        """Mostly a move that has yet to be made, and else by weight."""
        latest = {it.ship_id: it for it in voyages()}.values()
        turns = [Turn(it, self.luck, sum(not it.ship.fate for it in latest)) for it in latest]
        held_up = [it for it in turns if not (it.is_free or it.state.ended)]
        turns = held_up if held_up and self.luck.random() < 0.9 else turns
        fitting = [(it, name) for it in turns for name, move in MOVES.items() if move.when(it)]
        new = [(it, name) for it, name in fitting if not self.moves[name] and self.tries[name] < 5]
        if new and self.luck.random() < 0.7:
            return self.luck.choice(new)
        return self.luck.choices(fitting, [self.weight(name) for _, name in fitting])[0]

    def weight(self, name):
        move = MOVES[name]
        return move.weight + 20 * bool(self.untaken & {name, *move.leads_to.split()})

    def take_a_turn(self):
        turn, name = self.choose()
        goes_back = name not in ("undo", "redo", "set out") and self.luck.random() < 0.25
        before, newest = world() if goes_back else None, Step.objects.latest("pk").pk
        self.trail.append(
            f"{turn.voyage.ship.name}, day {turn.state.day}, {turn.state.status}: {name}"
        )
        self.tries[name] += 1
        try:
            MOVES[name].make(turn)
        except Refusal as refusal:
            self.trail[-1] += f" ({refusal})"
            assert before is None or world() == before
            return None
        self.moves[name] += 1
        steps = Step.objects.filter(pk__gt=newest)
        self.orders.update(steps.values_list("command__do", flat=True))
        # Undo would reopen the last call of a step that had any.
        if before and not before["waiting"] and steps and not any(it.inputs for it in steps):
            self.go_back_and_forth(turn.voyage, before)
        return turn.voyage

    def go_back_and_forth(self, voyage, before):
        after = world()
        if after["waiting"] or deleted_by_undo(fleet.fresh(voyage)):
            return
        self.trail[-1] += ", undone and redone"
        fleet.undo(voyage)
        assert world() == before
        fleet.redo(voyage)
        assert world() == after
        self.round_trips += 1


def assert_rows_follow_the_steps(voyage):
    state, rows = as_corrected(voyage), sheet(Ship.objects.get(pk=voyage.ship_id))
    assert (rows.ship, rows.hold) == (state.ship, state.hold)
    assert rows.crew.officers == state.crew.officers


def assert_her_company_is_together(voyage):
    if (company := company_of(voyage)) and not hold_up(company):
        states = [it.last_step.state for it in company.ships]
        assert len({in_company.lying(it) for it in states}) == 1
        flagship, *rest = [(it.clock_day, *it.frame().pixels(*it.spot)) for it in company.ships]
        assert rest == [pytest.approx(flagship)] * len(rest)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(WALKS))
def test_every_order_is_taken_and_the_campaign_holds_together(
    as_gm, as_stranger, gm, campaign, link, monkeypatch, seed
):
    walk = Walk(luck := Random(seed))
    # Keys and seeds reach the dice too.
    monkeypatch.setattr(secrets, "token_bytes", Random(seed).randbytes)
    a_living_sea(campaign, luck)
    try:
        while walk.untaken:
            assert len(walk.trail) < MOST_TURNS, walk.untaken
            is_watched = luck.random() < 0.15
            counter, seen = players_get(as_stranger, link) if is_watched else (None, None)
            if not (voyage := walk.take_a_turn()):
                continue
            if (voyage := IN_FULL.filter(pk=voyage.pk).first()) is None or is_final(voyage):
                continue
            assert_rows_follow_the_steps(voyage)
            assert_her_company_is_together(voyage)
            if is_watched:
                now = players_get(as_stranger, link)
                assert now[0] != counter or now[1] == seen
                assert as_gm.get(voyage.get_absolute_url()).status_code == 200
    finally:
        print(*walk.trail, f"{len(walk.trail)} turns", sep="\n")
    assert walk.round_trips >= 5

    for voyage in voyages():
        for_players = reverse("players-voyage", args=[link.token, voyage.pk])
        for base in (voyage.get_absolute_url(), for_players):
            for tail in ["?show=all", *(f"export.{it}" for it in EXPORTS)]:
                assert (response := as_gm.get(base + tail)).status_code == 200
                assert response.getvalue()
    copy = imported(gm, file_of(campaign)).campaign
    assert content(Campaign.objects.get(pk=copy.pk)) == content(campaign)
