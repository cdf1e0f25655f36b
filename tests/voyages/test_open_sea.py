"""Anchoring, steering and the skipper's choice, as the bridge offers them."""

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from hazards.engine.commands import Anchor, ChosenWind, Day, Incident, Steer, Stop
from hazards.engine.events.sailing import Reefed, WindFound
from hazards.engine.route import TypedLeg
from hazards.engine.state import SWITCHES, Options
from ships.services import fit_out
from tests.voyages.sailing import QUIET, order, post, put_to_sea, resolve, state, story
from voyages.bridge import registry
from voyages.forecasts.cases import cases
from voyages.forecasts.question import WhatIfs
from voyages.log import colour
from voyages.log.gm import GmLogbook
from voyages.queries import situation
from voyages.services.anchoring import lie_at_anchor
from voyages.services.plans import make_plan
from voyages.services.sailing_on import sail_on
from voyages.services.undo import undo

BUTTONS = {"route": True, "ports": True, "heave_to": True}


def page(client, voyage, **query):
    return BeautifulSoup(client.get(voyage.get_absolute_url(), query).text, "html.parser")


def card(client, voyage):
    return [each.text for each in page(client, voyage).select("#orders :is(button, a)")]


def knorr(campaign, coastal=False, **options):
    legs, options = [TypedLeg("Far", 9000, coastal=coastal)], Options(sailing="wind", **options)
    return put_to_sea(campaign, preset="knorr", rules="none", legs=legs, options=options)


def test_the_card_holds_what_can_be_done_now(as_gm, campaign):
    voyage = knorr(campaign, **BUTTONS)
    assert card(as_gm, voyage) == ["Next day", "Sail on", "Go ashore", "Stay a day", "Reef"]
    order(voyage, Day(wind=ChosenWind(5)))
    assert card(as_gm, voyage) == ["Next day", "Sail on", "Reef", "Heave to", "Anchor…"]
    order(voyage, Anchor())
    assert card(as_gm, voyage) == ["Next day", "Sail on", "Reef", "Stay at anchor…"]
    assert len(page(as_gm, voyage).select("#orders .primary")) == 1


def test_the_card_shows_a_planned_wind_with_its_odds(as_gm, campaign):
    voyage = knorr(campaign)
    make_plan(voyage=voyage, day=1, mile=None, orders=Day(wind=ChosenWind(28)), note="")
    shown = page(as_gm, voyage)
    assert "Strong wind (28)" in shown.select_one("#dawn").text
    assert "Strong wind (28)" in shown.select_one("#wind").text
    # At 42%: 3 fumbles, and 55 failures of which 70% are lost. Reefed at 56%, only 2 fumbles.
    assert shown.select_one("#note-next-day").text.endswith("41.5% harm")
    assert shown.select_one("#note-reef").text.endswith("2% harm")


def test_a_feature_adds_actions_and_panels(as_gm, campaign, monkeypatch):
    monkeypatch.setattr(registry, "ACTIONS", [*registry.ACTIONS])
    monkeypatch.setitem(registry.PANELS, "helm", [])
    registry.register(
        *(registry.Action(label=it, route="order-day", place="card", rank=99) for it in "XY"),
        registry.Panel(template="voyages/_ship.html", slot="helm"),
        registry.Panel(template="voyages/_way.html", slot="helm", context=lambda book: None),
    )
    voyage = put_to_sea(campaign, options=Options(sailing="wind"))
    shown = page(as_gm, voyage)
    assert card(as_gm, voyage)[-2:] == ["Anchor…", "X"]
    assert "Y" in [each.text for each in shown.select("#more a")]
    assert (len(shown.select("#panels > #her")), len(shown.select("#way"))) == (1, 1)


def test_more_holds_eight_entries_at_most(as_gm, campaign):
    ever = {each.sheet or each.label for each in registry.ACTIONS if each.place == "more"}
    assert len(ever) <= 7, ever
    # The eighth is for what the card has no room for. It is fullest under pace.
    options = Options(**dict.fromkeys(SWITCHES, True))
    voyage, _ = (put_to_sea(campaign, options=options, pause="never") for _ in range(2))
    for command in (Incident(title="A slow start"), QUIET, Anchor()):
        order(voyage, command)
        shown = page(as_gm, voyage)
        assert 4 <= len(shown.select("#more > div > *")) <= 8
        assert (len(shown.select(".choice .primary")), len(shown.select(".choice"))) == (1, 5)


def test_a_stay_at_anchor_is_one_undo_and_folds_in_the_log(as_gm, campaign):
    voyage = put_to_sea(campaign, rules="none")
    post(as_gm, voyage, "order-anchor", dialog=True, place="Gull Rock", days=3, work="rest")
    assert (voyage.status, voyage.day) == ("at_anchor", 3)
    assert "days at anchor." in page(as_gm, voyage, show="all").select_one("#log").text
    assert any(line in story(voyage, 2) for line in colour.LINES["anchorage"])
    undo(voyage=voyage, revision=voyage.revision)
    assert (voyage.status, voyage.day) == ("at_sea", 0)


def test_a_stay_ends_before_she_goes_thirsty(campaign):
    loaded = {"food": 900, "water": 80}
    voyage = put_to_sea(campaign, options=Options(stores=True), loaded=loaded)
    lie_at_anchor(voyage=voyage, revision=voyage.revision, days=9, work="rest")
    assert voyage.day == 2


def test_a_plan_stops_her_at_its_mile_once(as_gm, campaign):
    voyage = put_to_sea(campaign, rules="none")
    post(as_gm, voyage, "voyage-plans", mile=170, anchor="on", place="Gull Rock")
    for _ in range(2):
        said = sail_on(voyage=voyage, revision=voyage.revision)
        assert said == "Stopped on day 2 for your plan."
        assert (state(voyage).route.y, state(voyage).anchorage.place) == (170, "Gull Rock")
        undo(voyage=voyage, revision=voyage.revision)
    sail_on(voyage=voyage, revision=voyage.revision)
    for command in (Day(), Incident(title="A current", miles=-200), Day()):
        order(voyage, command)
    assert (voyage.status, state(voyage).route.y) == ("at_sea", 210)


def test_a_stop_holds_when_the_tables_dice_leave_her_short(campaign):
    voyage = put_to_sea(campaign, options=Options(sailing="wind"), rules="none", pause="officers")
    make_plan(voyage=voyage, day=None, mile=50, orders=Day(stop=Stop(50)), note="")
    order(voyage, Day(wind=ChosenWind(20)))
    resolve(voyage, 80)
    assert (voyage.plans.get().applied_on, state(voyage).route.y) == (1, 30)
    order(voyage, Day(wind=ChosenWind(20)))
    resolve(voyage, 20)
    assert (voyage.status, state(voyage).route.y) == ("at_anchor", 50)


def test_sail_on_stops_before_a_wind_that_is_stronger_than_she_is(campaign):
    voyage = knorr(campaign, climate="westerlies", seamanship="plain")
    said = ""
    while "wind at dawn" not in said and voyage.status == "at_sea":
        said = sail_on(voyage=voyage, revision=voyage.revision)
    assert situation(voyage).dawn_wind.strength > state(voyage).ship.seaworthiness
    assert said.startswith(f"Stopped after day {voyage.day}")


def test_sail_on_reefs_and_shelters_as_ordered(campaign):
    voyage = knorr(campaign, coastal=True, reef_from=13, shelter_from=25)
    while voyage.day < 25:
        sail_on(voyage=voyage, revision=voyage.revision, days=25 - voyage.day)
    done = set()
    for day in GmLogbook(voyage).days(1, 25):
        kinds = [event.kind for event in day.events]
        (wind,) = [event.strength for event in day.events if isinstance(event, WindFound)]
        did = (
            "sheltered" if "anchor_day" in kinds else "reefed" if Reefed.kind in kinds else "sailed"
        )
        assert did == ("sheltered" if wind >= 25 else "reefed" if wind >= 13 else "sailed")
        done.add(did)
    assert len(done) == 3


@pytest.mark.parametrize("wind", ["NE", "before"])
def test_a_direction_with_no_strength_is_refused(as_gm, campaign, wind):
    voyage = knorr(campaign)
    reply = post(as_gm, voyage, "order-day", dialog=True, wind=wind)
    assert (reply.status_code, voyage.day) == (422, 0)
    assert "Give this wind a strength" in reply.text


def test_she_sets_out_on_a_heading_alone(as_gm, campaign):
    ship = fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")
    url = reverse("voyage-new", args=[ship.pk])
    shown = as_gm.get(url).context["form"]
    typed = {field.name: field.value() for field in shown if field.value()}
    as_gm.post(url, typed | {"no_destination": "on", "bearing": "W", "miles": "", "rules": "none"})
    voyage = ship.voyages.get()
    order(voyage)
    now = state(voyage)
    assert (round(now.route.x), now.options.ports, now.options.heave_to) == (-120, True, True)
    assert "Heading west" in page(as_gm, voyage).select_one("#way").text


def test_a_forecast_looks_along_a_heading(campaign):
    voyage = knorr(campaign)
    order(voyage, Steer(heading=270))
    asked = WhatIfs(miles=300, reef=True, coast=True)
    compared = list(cases(voyage.last_step.pack, state(voyage), asked))
    assert {case.state.route.destination for case in compared} == {"a point 300 miles west"}
    assert [case.state.options.reef_from for case in compared] == [None, 19, None, 19]
    assert [case.state.route.leg.coastal for case in compared] == [False, False, True, True]


def steer(client, voyage, compass="", **leg):
    typed = {f"legs-0-{name}": value for name, value in leg.items()}
    typed |= {"legs-TOTAL_FORMS": 1, "legs-INITIAL_FORMS": 0, "compass": compass}
    url = reverse("voyage-route", args=[voyage.pk])
    reply = client.post(url, typed | {"revision": voyage.revision})
    voyage.refresh_from_db()
    return reply


@pytest.mark.parametrize("routes", [True, False])
@pytest.mark.parametrize(
    ("typed", "course", "destination", "remaining"),
    [
        ({"compass": "W"}, 270, "the open sea", 0),
        ({"bearing": "south-east"}, 135, "the open sea", 0),
        ({"pin": "100, 120"}, 90, "the open sea", 0),
        ({"pin": "0, 20", "to": "Holm"}, 180, "Holm", 100),
        ({"bearing": "W", "to": "Holm", "miles": 40}, 270, "Holm", 40),
        ({"bearing": "W", "miles": 40}, 270, "Waypoint 1", 40),
    ],
)
def test_steering(as_gm, campaign, routes, typed, course, destination, remaining):
    voyage = put_to_sea(campaign, options=Options(route=routes))
    order(voyage)
    assert steer(as_gm, voyage, **typed).status_code == 302
    route = state(voyage).route
    assert (round(route.course), voyage.destination) == (course, destination)
    assert round(route.remaining) == remaining
    undo(voyage=voyage, revision=voyage.revision)
    assert (voyage.destination, voyage.day) == ("Far Skerry", 1)


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ({}, "choose a point of the compass"),
        ({"pin": "1e12, 0", "to": "Holm"}, "A leg can be at most"),
        ({"bearing": "W", "to": "Holm"}, "Enter how far it is"),
        ({"miles": 40}, "Enter a bearing"),
    ],
)
def test_steering_says_what_is_missing(as_gm, campaign, typed, error):
    reply = steer(as_gm, put_to_sea(campaign), **typed)
    assert (reply.status_code, error in reply.text) == (422, True)


@pytest.mark.parametrize("legs_passed", [0, 1])
def test_every_page_opens_on_a_heading(as_gm, as_stranger, link, campaign, legs_passed):
    legs = [TypedLeg("Ness", 200 - 100 * legs_passed), TypedLeg("Far", 900)]
    options = Options(stores=True, weather=True, route=True)
    voyage = put_to_sea(campaign, legs=legs, options=options, rules="none")
    for command in (Day(), Steer(heading=270), Day(), Anchor(place="Gull Rock")):
        order(voyage, command)
    exports = ["", "rules/", "export.md", "export.csv", "export.json", "export.html"]
    pages = [
        as_gm.get(voyage.get_absolute_url() + tail)
        for tail in [*exports, "?show=all", "route/", "plans/", "forecast/", "anchor/"]
    ]
    pages += [as_stranger.get(f"/p/{link.token}/voyages/{voyage.pk}/{tail}") for tail in exports]
    pages.append(as_gm.get(reverse("campaign", args=[campaign.pk])))
    for reply in pages:
        assert reply.status_code == 200
        assert b" 0 miles to" not in reply.getvalue(), reply.request["PATH_INFO"]


def test_the_routes_page_gives_her_a_coastal_leg_again(as_gm, campaign):
    voyage = put_to_sea(campaign, options=Options(route=True))
    order(voyage, Steer(heading=90))
    steer(as_gm, voyage, to="Holm", miles=70, bearing="S", coastal="on")
    assert (voyage.destination, state(voyage).route.leg.coastal) == ("Holm", True)
    shown = as_gm.get(reverse("voyage-route", args=[voyage.pk]))
    assert shown.context["course"].legs[0]["coastal"].value()


def test_players_see_the_wind_at_dawn_once_the_gm_allows(as_gm, as_stranger, link, campaign):
    voyage, url = knorr(campaign), f"/p/{link.token}/"
    assert "At dawn" not in as_stranger.get(url).text
    post(as_gm, voyage, "voyage-table", dialog=True, pause="checks", show_dawn_wind="on")
    theirs = BeautifulSoup(as_stranger.get(url).text, "html.parser").select_one("#dawn")
    assert theirs.text.split() == page(as_gm, voyage).select_one("#dawn").text.split()


@pytest.mark.parametrize("typed", [{"anchor": "on"}, {"anchor": "on", "place": "Gull Rock"}])
def test_a_planned_stop_needs_its_mile(as_gm, voyage, typed):
    response = post(as_gm, voyage, "voyage-plans", when="mile", day=3, **typed)
    assert response.context["form"].errors == {"mile": ["The plan needs this."]}
