"""What players choose on their phones, and what the GM may do with an encounter."""

import re
from dataclasses import replace

import pytest

from hazards.engine.commands import ChosenWind, Day
from hazards.engine.dice import SeededDice
from hazards.engine.forecasts.simulation import forecast
from hazards.engine.packs import built_in, write_pack
from hazards.engine.places import Landmark
from hazards.engine.play import play
from hazards.engine.standing_jobs import StandingJob
from hazards.engine.state import Options
from people.jobs.queries import standing_jobs
from ships.services import fit_out
from tests.voyages.sailing import hazard, mark, order, pending, post, put_to_sea, resolve, state
from tests.voyages.test_seat import Player
from tests.voyages.test_secrets import roll_out
from tests.voyages.test_visibility import counter
from tests.voyages.transfer.trips import file_of, imported
from voyages.log.gm import GmLogbook
from voyages.models.table import Question
from voyages.services import table
from voyages.services.plans import make_plan
from voyages.services.undo import redo, undo

BREEZE = Day(hazard="none", wind=ChosenWind(10))
WIND = Options(sailing="wind")


@pytest.fixture
def sail(campaign):
    def with_players(*posts, **terms):
        ship = fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")
        for officer in ship.officers.all():
            officer.is_player = bool(set(posts) & set(officer.posts))
            officer.save()
        return put_to_sea(campaign, ship=ship, **terms)

    return with_players


def row(voyage, post):
    return next(each for each in pending(voyage).call.rows if each.post == post)


@pytest.mark.slow
def test_a_player_volunteers_stands_down_and_cannot_overfill_a_muster(as_stranger, sail):
    voyage = sail("surgeon", "bosun", rules="open-muster", pause="players")
    order(voyage, hazard("conflict"))
    surgeon, bosun = (Player(as_stranger, voyage, each) for each in ("surgeon", "bosun"))

    def step(player, post, **more):
        asked = {"ticket": player.ticket(), "call": "conflict.1", "post": post}
        return player.send("players-volunteer", **asked, **more)

    assert "Will the surgeon step in?" in surgeon.page()
    assert "Your roll" in step(surgeon, "surgeon").text
    assert "At most 4 officers" in step(bosun, "bosun").text
    assert "not yours" in step(bosun, "surgeon", stand_down="on").text
    step(surgeon, "surgeon", stand_down="on")
    step(bosun, "bosun")
    bosun.roll("conflict.1.bosun", die="2")
    assert "made already" in step(bosun, "bosun", stand_down="on").text
    posts = [each.post for each in pending(voyage).call.rows]
    assert posts == ["captain", "first_mate", "bosun", "cook", "crew"]


def test_the_gms_older_page_drops_no_volunteer(as_gm, as_stranger, sail):
    voyage = sail("surgeon", rules="open-muster", pause="players")
    order(voyage, hazard("conflict"))
    were = as_gm.get(voyage.get_absolute_url()).context["form"]["volunteers_were"].value()
    surgeon = Player(as_stranger, voyage, "surgeon")
    surgeon.send("players-volunteer", ticket=surgeon.ticket(), call="conflict.1", post="surgeon")
    ticked = {"volunteers": ["captain", "first_mate"], "volunteers_were": were}
    post(as_gm, voyage, "mark-call", query="?do=save", call="conflict.1", **ticked)
    posts = [each.post for each in pending(voyage).call.rows]
    assert posts == ["captain", "first_mate", "surgeon", "crew"]


def test_advantage_and_an_added_die_count_once_and_the_gm_sees_them(as_gm, as_stranger, sail):
    voyage = sail("bosun")
    order(voyage, hazard("fire", 25))
    bosun = Player(as_stranger, voyage, "bosun")
    refused = bosun.roll("fire.1.bosun", added="99d20")
    assert (refused.status_code, 'value="99d20"' in refused.text) == (422, True)
    bosun.roll("fire.1.bosun", edge="advantage", added=" 1D4", die="", by_app="on")
    post(as_gm, voyage, "mark-call", query="?do=save", call="fire.1")
    made = row(voyage, "bosun")
    assert (len(made.faces), made.total) == (2, max(made.faces) + 4 + made.added_total)
    assert made.added_total in range(1, 5)
    told = f"+1d4 ({made.added_total})"
    assert f"took advantage and {told}" in as_gm.get(voyage.get_absolute_url()).text
    assert told in bosun.page()
    mark(voyage, settles=True)
    assert (pending(voyage).call.id, row(voyage, "bosun").edge) == ("fire.2", "")


@pytest.mark.parametrize(("player", "asked"), [("captain", "seamanship"), ("cook", None)])
def test_the_day_stops_only_for_a_players_character(sail, player, asked):
    voyage = sail(player, options=WIND, pause="players")
    order(voyage, replace(BREEZE, hazard=hazard("fog").hazard))
    if asked:
        resolve(voyage, 20)
    assert (pending(voyage) and pending(voyage).call.id) == asked


def test_a_job_outlasts_undo_and_undo_still_takes_the_day(as_stranger, sail):
    voyage = sail("cook", "captain", options=WIND, pause="players")
    cook = Player(as_stranger, voyage, "cook")
    order(voyage, BREEZE)
    resolve(voyage, 30)
    cook.send("players-job", job="help:captain")
    undo(voyage=voyage, revision=voyage.revision)
    assert (voyage.day, row(voyage, "captain").edge) == (0, "")
    redo(voyage=voyage, revision=voyage.revision)
    order(voyage, BREEZE)
    assert row(voyage, "captain").edge == "advantage"
    assert cook.send("players-job", job="fish").status_code == 409
    assert (
        Player(as_stranger, voyage, "bosun").send("players-job", job="lookout").status_code == 409
    )


def test_jobs_and_what_a_player_brought_come_through_an_export(as_stranger, gm, sail):
    voyage = sail("bosun", pause="players")
    bosun = Player(as_stranger, voyage, "bosun")
    bosun.send("players-job", job="help:first_mate")
    order(voyage, hazard("fire"))
    bosun.roll("fire.1.bosun", edge="advantage", added="1d4")
    [ship] = imported(gm, file_of(voyage)).ships
    copy = ship.voyages.get()
    assert list(standing_jobs(copy.pk).values()) == [StandingJob("bosun", "help", "first_mate")]
    mark(copy)
    assert row(copy, "bosun") == row(voyage, "bosun")


def test_a_lookout_sights_at_twice_the_range(sail):
    start = state(sail("cook"))
    cook, route = start.crew.holder("cook"), start.route
    place = Landmark("isle", "Isle", "sight", route.x, route.y - 20, None)

    def sighted(*jobs):
        day = Day(hazard="none", places=(place,), jobs=jobs)
        events = play(built_in("standard"), start, day, SeededDice("1")).events
        return "discovered" in [each.kind for each in events]

    lookout = StandingJob(cook.id, "lookout")
    assert (sighted(), sighted(lookout)) == (False, True)
    cook.state = "hurt"
    assert not sighted(lookout)


def test_fishing_feeds_them_on_a_day_with_no_hazard(as_stranger, sail):
    stores = {"options": Options(stores=True), "loaded": {"food": 500, "water": 500}}
    voyage = sail("cook", pause="all", **stores)
    cook = Player(as_stranger, voyage, "cook")
    cook.send("players-job", job="fish")
    key = cook.officer.key
    order(voyage)
    roll_out(voyage, **{f"jobs_fish_{key}": 11, f"jobs_catch_{key}": 9})
    eaten = 500 - state(voyage).hold.water
    assert state(voyage).hold.food == 509 - eaten
    assert "caught enough fish to feed 9" in cook.page()
    order(voyage, hazard("fog"))
    roll_out(voyage, **{f"jobs_fish_{key}": 20})
    assert state(voyage).hold.food == 509 - 2 * eaten


def test_a_forecast_counts_a_helper(sail):
    start = state(sail("cook", options=WIND, miles=300))
    helper = StandingJob(start.crew.holder("cook").id, "help", "captain")
    alone, helped = (forecast(built_in("none"), start, 60, "1", jobs=it) for it in ((), (helper,)))
    assert helped.days_sailed < alone.days_sailed


@pytest.mark.parametrize("secret", [False, True])
def test_a_choice_wakes_players_once_and_gives_no_secret_pause_away(as_stranger, sail, secret):
    voyage = sail("cook", options=replace(WIND, encounters=True), pause="all")
    cook, campaign = Player(as_stranger, voyage, "cook"), voyage.ship.campaign
    before = counter(campaign)
    table.ask(voyage=voyage, revision=None, question=Question("Reef?", ["Aye", "No"]), lapses=True)
    if secret:
        order(voyage, BREEZE)
        roll_out(voyage, "encounter", encounter_occurs=20)
    cook.send("players-job", job="lookout")
    reply = cook.send("players-vote", ticket=before, option=0)
    assert (reply.status_code, reply.text.count('aria-pressed="true"')) == (200, 2)
    assert (counter(campaign), bool(pending(voyage))) == (before + 3, secret)
    assert [job.kind for job in standing_jobs(voyage.pk).values()] == ["lookout"]


@pytest.fixture
def eventful(campaign):
    pack = built_in("none")
    table = replace(pack.encounters, at_least=1, rows=pack.encounters.rows[:3])
    house = campaign.house_rules.create(
        name="Ours", toml=write_pack(replace(pack, encounters=table))
    )
    return put_to_sea(campaign, rules=house.choice, options=Options(encounters=True))


def test_no_encounter_repeats_while_others_are_unused(eventful):
    met = []
    for _ in range(9):
        order(eventful)
        met.append(pending(eventful).call.name)
        resolve(eventful)
    assert [len(set(met[at : at + 3])) for at in (0, 3, 6)] == [3, 3, 3]


def test_the_gm_redraws_or_picks_an_encounter_unseen(as_gm, campaign, eventful):
    def press(do, name):
        post(as_gm, eventful, "mark-call", query=f"?do={do}", call="encounter", encounter=name)

    order(eventful)
    before, drawn = counter(campaign), [pending(eventful).call.name]
    for _ in range(2):
        press("redraw", drawn[-1])
        drawn.append(pending(eventful).call.name)
    press("save", drawn[0])
    assert (len(set(drawn)), counter(campaign)) == (3, before)
    press("resolve", drawn[0])
    assert [each.title for each in GmLogbook(eventful).days(1, 1)[0].writings] == drawn[:1]


def test_the_bridge_says_who_has_the_lookout(as_gm, as_stranger, sail):
    voyage = sail("cook")
    assert "Lookout:" not in as_gm.get(voyage.get_absolute_url()).text
    Player(as_stranger, voyage, "cook").send("players-job", job="lookout")
    name = state(voyage).crew.holder("cook").name
    assert f"Lookout: <b>{name}</b>" in as_gm.get(voyage.get_absolute_url()).text


def test_the_bridge_counts_help_in_the_chance_of_harm(as_gm, as_stranger, sail):
    voyage = sail("cook", options=WIND)
    make_plan(voyage=voyage, day=1, mile=None, orders=Day(wind=ChosenWind(20)), note="")

    def harm():
        return re.search(r"([\d.]+%) harm", as_gm.get(voyage.get_absolute_url()).text)[1]

    # At a chance of 50 she fumbles on 98 to 100, and with help only if both dice do.
    assert harm() == "3%"
    Player(as_stranger, voyage, "cook").send("players-job", job="help:captain")
    assert harm() == "0.1%"
