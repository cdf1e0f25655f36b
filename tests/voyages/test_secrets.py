"""Changing only a voyage's secrets changes no byte of anything that the players get."""

import re
from dataclasses import replace

import pytest
from django.core.cache import cache
from django.db import transaction
from django.urls import reverse

from charts.services import blank_chart
from hazards.engine.commands import (
    Anchor,
    AnchorDay,
    Buy,
    CallForSkill,
    ChaseRound,
    ChosenHazard,
    ChosenWind,
    Day,
    EncounterNow,
    EndChase,
    Incident,
    Meet,
    Steer,
    Stop,
    TheirHalf,
)
from hazards.engine.dice import Dice
from hazards.engine.packs import built_in, pack_data, pack_from, write_pack
from hazards.engine.pauses import Answer, Ruling
from hazards.engine.state import Options
from ships.services import fit_out, officer_link
from tests.api.calling import all_it_reads, with_key
from tests.chase.sails import MARIGOLD
from tests.voyages.sailing import hazard, mark, order, pending, post, put_to_sea, resolve
from voyages.exports.pdf import typeset
from voyages.log.fleet import fleet
from voyages.log.gm import GmLogbook
from voyages.models import Voyage
from voyages.services.lanes import draw_lane
from voyages.services.notes import reveal, write_notes
from voyages.services.places import save_place
from voyages.services.plans import make_plan

PAGES = ["", "?show=damage", "?show=crew", "rules/"]
EXPORTS = ["export.md", "export.csv", "export.json", "export.html", "export.foundry.json"]
MARKER = "kraken7"


@pytest.fixture
def ship(campaign):
    return fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")


@pytest.fixture
def tokens(link, ship):
    return [link.token, officer_link(officer=ship.officers.first()).token]


@pytest.fixture
def seen(as_stranger, tokens, campaign, gm):
    bot = with_key(campaign, gm, for_gm=False)

    def read(voyage):
        cache.clear()
        found = {"pdf": typeset(voyage.pk, for_gm=False)} | all_it_reads(bot, voyage)
        for token in tokens:
            base = reverse("players-voyage", args=[token, voyage.pk])
            screen = [f"/p/{token}/screen/"] * (token == tokens[0])
            for url in [f"/p/{token}/", *screen, *(base + tail for tail in PAGES + EXPORTS)]:
                for headers in ({},) if "export" in url else ({}, {"HX-Request": "true"}):
                    response = as_stranger.get(url, headers=headers)
                    assert response.status_code == 200
                    body = re.sub(
                        rb'(csrfmiddlewaretoken" value=")\w+', rb"\1", response.getvalue()
                    )
                    found[url, bool(headers)] = body.decode()
        return found

    return read


@pytest.fixture
def world(campaign, ship, seen, monkeypatch):
    """Plays a story and rolls it back, so that the next one has the same ids and links."""
    # PostgreSQL does not roll back the next id, so a chart made inside would have a new one.
    blank_chart(campaign=campaign)
    create = Voyage.objects.create
    monkeypatch.setattr(Voyage.objects, "create", lambda **row: create(pk=7, **row))

    def play(story, **terms):
        with transaction.atomic():
            voyage = put_to_sea(campaign, ship=ship, pause="all", **terms)
            views = [seen(voyage) for _ in story(voyage)]
            transaction.set_rollback(True)
        return views

    return play


def roll_out(voyage, until="", **dice):
    """Types every roll, by its last word, so that the seed decides nothing."""
    while (waiting := pending(voyage)) and waiting.call.id != until:
        answers = {
            row.key: Answer(dice.get(row.key.replace(".", "_"), row.count * ((row.sides + 1) // 2)))
            for row in waiting.call.rows
        }
        mark(voyage, answers=answers, settles=True)


def assert_same(first, second):
    for one, other in zip(first, second, strict=True):
        for what in one:
            assert one[what] == other[what], what


@pytest.mark.slow
def test_notes_plans_causes_encounters_and_the_seed_change_nothing(world):
    def story(secretive):
        def tell(voyage):
            if secretive:
                make_plan(voyage=voyage, day=1, mile=None, orders=Day(), note="Soon")
                make_plan(voyage=voyage, day=2, mile=None, orders=hazard("conflict"), note="Now")
                make_plan(voyage=voyage, day=9, mile=None, orders=hazard("storm"), note="Later")
                write_notes(voyage=voyage, day=0, texts={"gm": ("", "The cook is a spy")})
            order(voyage, Day(hazard="none") if secretive else Day())
            roll_out(voyage, "encounter", encounter_occurs=20 if secretive else 3)
            roll_out(voyage)
            yield
            order(voyage, Day())
            rolled = {"hazard_occurs": 20, "hazard_kind": 1, "conflict_severity": 12}
            roll_out(voyage, "conflict.1", conflict_cause=6 if secretive else 1, **rolled)
            yield
            roll_out(voyage)
            yield

        return tell

    terms = {"rules": "open-muster", "options": Options(encounters=True)}
    assert_same(world(story(False), seed="a", **terms), world(story(True), seed="b", **terms))


@pytest.mark.slow
def test_a_day_that_waits_on_a_secret_shows_nothing_at_all(world):
    def story(voyage):
        yield
        order(voyage, Day(hazard="none"))
        roll_out(voyage, "encounter", encounter_occurs=20)
        assert pending(voyage).call.kind == "encounter"
        yield

    before, after = world(story, options=Options(encounters=True))
    assert_same([before], [after])


@pytest.mark.slow
def test_an_incident_does_not_count_the_secret_pauses_before_it(world):
    def story(occurs):
        def tell(voyage):
            order(voyage, Day(hazard="none"))
            roll_out(voyage, encounter_occurs=occurs)
            order(voyage, Incident(title="Pirates", damage=Dice.parse("4d10")))
            roll_out(voyage)
            yield

        return tell

    assert_same(*(world(story(die), options=Options(encounters=True)) for die in (3, 20)))


@pytest.mark.slow
def test_changing_a_hidden_dc_leaves_no_trace(world):
    def story(dc):
        def tell(voyage):
            order(voyage, hazard("storm", 10))
            roll_out(voyage, "storm.1")
            write_notes(voyage=voyage, day=1, texts={"public": ("", "All hands on deck")})
            if dc:
                mark(voyage, ruling=Ruling(dc=dc))
            yield

        return tell

    terms = {"options": Options(sailing="wind"), "hide_dcs": True}
    assert_same(world(story(None), **terms), world(story(20), **terms))


@pytest.mark.slow
def test_the_secret_dc_of_a_skill_leaves_no_trace(world):
    def story(dc):
        def tell(voyage):
            terms = {"skill": "insight", "name": "Insight", "people": ["captain", "cook"]}
            order(voyage, CallForSkill(**terms, dc=dc, secret=True))
            mark(voyage, answers={pending(voyage).call.rows[0].key: Answer(8)})
            yield
            resolve(voyage, 8)
            yield

        return tell

    assert_same(world(story(5)), world(story(25)))


def test_the_list_of_ships_does_not_give_a_boost_away(campaign, voyage):
    order(voyage, Incident(title="Short shares", quality=-1))
    order(voyage, hazard("conflict"))
    resolve(voyage, 20)
    assert (voyage.ship.crew.quality, fleet(campaign)[0].mood) == (3, "willing")


@pytest.mark.slow
def test_a_chosen_wind_looks_just_like_a_rolled_one(world):
    def story(wind):
        def tell(voyage):
            order(voyage, Day(hazard="none", wind=wind))
            roll_out(voyage, wind_band=25, wind_from=3, wind_strength=2)
            yield

        return tell

    options = Options(sailing="wind")
    chosen = world(story(ChosenWind(14, "half")), options=options)
    assert_same(world(story(None), options=options), chosen)


@pytest.mark.slow
def test_a_hidden_dc_leaves_no_trace_not_even_in_the_wind(world):
    def story(dc):
        def tell(voyage):
            order(voyage, Day(hazard=ChosenHazard("storm", dc, days=2)))
            roll_out(voyage, "storm.1")
            mark(voyage, answers={"storm.1.bosun": Answer(8)})
            yield
            dice = {"storm_1_captain": 20, "storm_1_first_mate": 20, "storm_1_crew": 20}
            roll_out(voyage, storm_1_bosun=8, storm_1_quartermaster=1, wind_speed=2, **dice)
            yield

        return tell

    terms = {"options": Options(sailing="wind"), "hide_dcs": True}
    assert_same(world(story(10), **terms), world(story(20), **terms))
    shown = terms | {"hide_dcs": False}
    assert world(story(10), **shown) != world(story(20), **shown)


@pytest.mark.slow
def test_hidden_quality_leaves_no_trace_but_the_mood(world):
    def story(loss):
        def tell(voyage):
            order(voyage, Incident(title="Short shares", quality=-loss))
            order(voyage, hazard("fog"))
            mark(voyage, answers={"fog.1.crew": Answer(20)})
            yield
            roll_out(voyage, "mutiny.check", fog_1_crew=20, fog_1_captain=20)
            yield
            roll_out(voyage, mutiny_check=8)
            yield

        return tell

    first, second = (world(story(loss), hide_quality=True) for loss in (5, 7))
    assert_same(first, second)
    assert any(
        "The crew turned mutinous." in page for page in first[-1].values() if type(page) is str
    )


@pytest.fixture
def marked(campaign, ship):
    """A voyage with the marker in every secret field, paused at a second encounter."""
    data = pack_data(built_in("open-muster"))
    data["encounters"] |= {"at_least": 1, "rows": [{"name": f"{MARKER}n", "text": f"{MARKER}e"}]}
    for row in data["hazards"]["conflict"]["causes"]["rows"]:
        row["text"] = f"{MARKER}c"
    house = campaign.house_rules.create(name="Ours", toml=write_pack(pack_from(data)))
    options = Options(encounters=True)
    voyage = put_to_sea(campaign, ship=ship, rules=house.choice, options=options, seed=MARKER)
    make_plan(voyage=voyage, day=1, mile=None, orders=hazard("conflict", 5), note=f"{MARKER}p")
    make_plan(voyage=voyage, day=8, mile=None, orders=Day(), note=f"{MARKER}f")
    order(voyage, Day())
    roll_out(voyage)
    write_notes(voyage=voyage, day=1, texts={"gm": ("", f"{MARKER}g")})
    order(voyage)
    return voyage


def leaked(views):
    pages = "".join(page for page in views.values() if type(page) is str).lower()
    return set(re.findall(f"{MARKER}(\\w?)", pages))


@pytest.mark.slow
def test_a_marker_in_every_secret_reaches_no_player(as_gm, marked, seen):
    log = as_gm.get(marked.get_absolute_url(), {"show": "all"})
    assert leaked({"gm": log.text}) == set("necpg")
    assert leaked(seen(marked)) == set()


@pytest.mark.slow
def test_one_click_reveals_one_secret_and_another_hides_it(as_gm, marked, seen):
    secrets = {each.kind: each.handle for each in GmLogbook(marked).days(1, 1)[0].writings}
    for kind, letters in {"cause": "c", "gm": "g", "plan": "p", "encounter": "ne"}.items():
        post(as_gm, marked, "reveal", day=1, secret=secrets[kind])
        assert leaked(seen(marked)) == set(letters)
        post(as_gm, marked, "reveal", day=1, secret=secrets[kind], hide="on")
    assert leaked(seen(marked)) == set()


def test_an_encounter_can_be_revealed_while_it_stops_the_day(as_stranger, link, marked):
    handle = GmLogbook(marked).under_way(pending(marked)).so_far.writings[0].handle
    reveal(voyage=marked, day=2, secret=handle)
    assert f"{MARKER}e" in as_stranger.get(link.get_absolute_url()).text


@pytest.mark.slow
def test_words_added_to_a_revealed_note_are_secret_again(marked, seen):
    reveal(voyage=marked, day=1, secret=f"note-{marked.notes.get().pk}")
    write_notes(voyage=marked, day=1, texts={"gm": (f"{MARKER}g", f"{MARKER}g and more")})
    assert leaked(seen(marked)) == set()


@pytest.mark.slow
def test_the_wind_at_dawn_and_a_planned_stop_change_nothing(world):
    def story(secretive):
        def tell(voyage):
            if secretive:
                make_plan(
                    voyage=voyage, day=None, mile=900, orders=Day(stop=Stop(900, MARKER)), note=""
                )
            order(voyage, Day(hazard="none", wind=ChosenWind(20), reef=True))
            roll_out(voyage)
            order(voyage, Steer(heading=270))
            order(voyage, Anchor(place="Gull Rock"))
            order(voyage, AnchorDay(work="water", wind=ChosenWind(9)))
            roll_out(voyage)
            yield

        return tell

    terms = {"options": Options(sailing="wind", stores=True), "loaded": {"food": 900}}
    assert_same(world(story(False), seed="a", **terms), world(story(True), seed="b", **terms))


@pytest.mark.slow
def test_a_dawn_wind_that_players_see_tells_of_no_plan(world):
    def story(voyage):
        Voyage.objects.update(show_dawn_wind=True)
        yield
        make_plan(voyage=voyage, day=1, mile=None, orders=Day(wind=ChosenWind(60)), note="")
        yield

    before, after = world(story, options=Options(sailing="wind"))
    assert any("At dawn" in page for page in before.values() if isinstance(page, str))
    assert_same([before], [after])


@pytest.mark.slow
def test_of_a_stranger_that_is_chased_and_plundered_they_learn_nothing_more(world):
    def story(secret_tons, **hers):
        def tell(voyage):
            order(voyage, Meet(ship=replace(MARIGOLD, known=False, **hers), response="chase"))
            order(voyage, ChaseRound())
            yield
            roll_out(voyage, chase_1_us=20)
            order(voyage, EndChase(outcome="alongside"))
            loot = [Buy(goods="Brandy", tons=secret_tons, secret=True)] if secret_tons else []
            order(voyage, Incident(title="Boarded", loot=loot, theirs=TheirHalf(fate="struck")))
            yield

        return tell

    terms = {"options": Options(cargo=True)}
    another = {"name": MARKER, "id": MARKER, "flag": MARKER, "purse": 9, "hands": 70}
    assert_same(world(story(0), **terms), world(story(3, **another), **terms))


@pytest.mark.slow
def test_a_hidden_lane_and_an_encounter_that_is_not_played_change_nothing(campaign, world):
    def story(secretive):
        def tell(voyage):
            frame = voyage.frame()
            start, end = (
                save_place(map=frame.map, name=name, kind="port", spot=spot, knowledge="known")
                for name, spot in (("Ash", frame.pixels(-5, 30)), ("Elm", frame.pixels(5, 400)))
            )
            if secretive:
                draw_lane(map=frame.map, start=start, end=end, knowledge="hidden")
            order(voyage, Day(hazard="none"))
            assert not pending(voyage)
            assert ("lane.sail" in str(voyage.last_step.rolls)) == secretive
            yield
            if secretive:
                order(voyage, EncounterNow())
                roll_out(voyage)
            yield

        return tell

    assert_same(world(story(False), seed="b"), world(story(True), seed="b"))
