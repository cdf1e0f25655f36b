"""Effort, drift and the seasons, as the table meets them."""

import re

from django.urls import reverse

from campaigns.calendars import GREGORIAN, Calendar, Month
from campaigns.services import begin_season, set_calendar
from hazards.engine.commands import Anchor, AnchorDay, CallOff, ChosenHazard, Day, SetOptions
from hazards.engine.pauses import Answer
from hazards.engine.state import Options
from tests.company.fleet import capture
from tests.hazards.pages import filled_in
from tests.voyages.sailing import mark, order, pending, post, put_to_sea, state, story
from tests.voyages.transfer.trips import content, file_of, imported
from voyages.models import Voyage
from voyages.queries import situation
from voyages.services.seasons import set_waters

SHORT_YEAR = Calendar(months=[Month(name=name, days=12) for name in ("Snow", "Bud", "Hay", "Leaf")])


def card(response):
    return re.findall(r'id="choice-([\w-]+)"', response.text)


def in_winter(campaign, waters="northern", **more):
    """Eleven days before spring."""
    set_calendar(campaign=campaign, calendar=SHORT_YEAR)
    more = {"options": Options(seasons=True, stores=True), "rules": "none"} | more
    loaded = {"food": 5000, "water": 100}
    voyage = put_to_sea(campaign, start_date=SHORT_YEAR.ordinal(5, 1, 1), loaded=loaded, **more)
    set_waters(map=voyage.frame().map, waters=waters)
    return voyage


def test_the_card_offers_the_efforts_that_next_day_would_not_make(campaign, as_gm):
    voyage = put_to_sea(campaign, options=Options(heave_to=True), rules="none")
    pressed = post(as_gm, voyage, "order-day", effort="press")
    assert card(pressed) == ["next-day", "sail-on", "press-on", "go-carefully", "anchor"]
    assert "about 150 miles" in pressed.text
    assert "Pressing on · 150 miles" in pressed.text
    form = filled_in(as_gm.get(reverse("order-options", args=[voyage.pk])))
    ordered = post(as_gm, voyage, "order-options", **form | {"effort": "careful"})
    assert card(ordered)[2:4] == ["sail-steady", "press-on"]
    post(as_gm, voyage, "sail-on", days=2)
    assert state(voyage).route.sailed == 150 + 2 * 90


def test_the_wind_rules_offer_no_effort(campaign, as_gm):
    voyage = put_to_sea(campaign, options=Options(sailing="wind", heave_to=True))
    assert card(as_gm.get(voyage.get_absolute_url()))[2:] == ["reef", "heave-to", "anchor"]


def test_care_is_shown_at_the_check_and_added_to_a_typed_total(voyage, as_gm):
    order(voyage, Day(hazard=ChosenHazard("fog", 15), effort="careful"))
    assert as_gm.get(voyage.get_absolute_url()).text.count("<b>+2</b> for care") == 2
    mark(voyage, answers={"fog.1.captain": Answer(total=13), "fog.1.crew": Answer(total=13)})
    assert [row.passed for row in pending(voyage).call.rows] == [True, None, False]


def test_a_company_presses_on_together_and_every_crew_tires(campaign, as_gm):
    petrel = put_to_sea(campaign, rules="none")
    gull = capture(petrel)
    before = [state(each).crew.quality for each in (petrel, gull)]
    for _ in range(3):
        post(as_gm, gull, "order-day", effort="press")
    assert [state(each).crew.quality + 1 for each in (petrel, gull)] == before
    assert state(petrel).route.y == state(gull).route.y == 3 * 75


def test_a_new_voyage_has_drift_though_her_last_had_not(voyage, as_gm):
    assert state(voyage).options.drift
    order(voyage, SetOptions(options=Options(drift=False)))
    order(voyage, CallOff())
    url = reverse("voyage-new", args=[voyage.ship_id])
    as_gm.post(url, filled_in(as_gm.get(url)) | {"destination": "Elsewhere"})
    assert [state(each).options.drift for each in voyage.ship.voyages.all()] == [False, True]


def test_every_calendar_has_seasons():
    assert "".join(each[:2] for each in GREGORIAN.seasons) == "wiwispspspsususuauauauwi"
    assert SHORT_YEAR.seasons == ["winter", "spring", "summer", "autumn"]
    named = Calendar(months=[Month(name="High Summer", days=9), Month(name="Midwinter", days=9)])
    assert named.seasons == ["summer", "winter"]


def test_the_gm_gives_a_month_another_season(campaign, as_gm):
    voyage = in_winter(campaign)
    url = reverse("campaign-calendar", args=[campaign.pk])
    as_gm.post(url, filled_in(as_gm.get(url)) | {"month-0-season": "summer"})
    assert "Summer, in northern waters" in post(as_gm, voyage, "order-day").text


def test_with_no_calendar_the_gm_says_what_season_it_is(campaign, as_gm, gm):
    voyage = put_to_sea(campaign, options=Options(seasons=True), rules="none")
    assert "Spring, in temperate waters" in post(as_gm, voyage, "order-day").text
    as_gm.post(reverse("campaign-calendar", args=[campaign.pk]), {"season": "autumn"})
    assert "Autumn had come" in post(as_gm, voyage, "order-day").text
    for thing in (campaign, voyage):
        [copy] = imported(gm, file_of(thing)).voyages
        almanac = Voyage.objects.get(pk=copy.pk).almanac(100)
        assert [almanac.on(day).season for day in (91, 92)] == ["autumn", "winter"]


def test_the_wind_at_dawn_is_that_of_the_season_to_come(campaign):
    voyage = put_to_sea(
        campaign, miles=9000, options=Options(seasons=True, weather=True), rules="none"
    )
    set_waters(map=voyage.frame().map, waters="tropical")
    for day in range(12):
        begin_season(campaign=voyage.ship.campaign, season=("autumn", "summer")[day % 2])
        seen = situation(voyage).dawn_wind
        order(voyage, Day())
        assert state(voyage).wind == seen


def test_a_winter_is_one_order_one_entry_and_one_undo(campaign, as_gm, client, link, gm):
    voyage = in_winter(campaign, pause="all")
    form = as_gm.get(reverse("order-anchor", args=[voyage.pk])).text
    assert "all 11 days until spring" in form
    assert "nothing to be had in winter" in form
    bridge = post(as_gm, voyage, "order-anchor", work="winter", days=1, place="Hvalsey")
    told = (
        "<b>Wintered at Hvalsey.</b> They housed her over, and she lay there 11 days, until "
        "the winter was out. The hands kept the casks filled."
    )
    for page in (bridge, client.get(link.get_absolute_url())):
        assert told in page.text
        assert "Winter, in northern waters" in page.text
    [copy] = imported(gm, file_of(voyage)).voyages
    assert content(copy) == content(voyage)
    assert copy.frame().map.waters == "northern"
    order(voyage, AnchorDay())
    assert state(voyage).clime.season == "spring"
    assert "Spring had come" in story(voyage, 12)
    post(as_gm, voyage, "undo")
    post(as_gm, voyage, "undo")
    assert (voyage.day, voyage.status) == (0, "at_sea")


def test_she_cannot_winter_in_spring(campaign, as_gm):
    voyage = put_to_sea(campaign, options=Options(seasons=True))
    response = post(as_gm, voyage, "order-anchor", dialog=True, work="winter", days=1)
    assert (response.status_code, voyage.day) == (422, 0)


def test_a_company_winters_together(campaign, as_gm):
    petrel = in_winter(campaign, options=Options(seasons=True))
    gull = capture(petrel)
    assert "Wintered at anchor" in post(as_gm, gull, "order-anchor", work="winter", days=1).text
    assert (state(petrel).day, state(gull).day, state(gull).clime.waters) == (11, 11, "northern")


def test_the_ground_is_still_bare_on_her_next_voyage(campaign, as_gm):
    first = in_winter(campaign, "tropical")
    for command in (Anchor(), AnchorDay(work="forage"), CallOff()):
        order(first, command)
    second = put_to_sea(
        campaign, ship=first.ship, options=state(first).options, start=first.frame()
    )
    assert "against DC 17" in as_gm.get(reverse("order-anchor", args=[second.pk])).text


def test_the_gm_sets_a_maps_waters(voyage, campaign, as_gm):
    url = reverse("map-waters", args=[campaign.pk, voyage.frame().map.pk])
    assert as_gm.post(url, {"waters": "molten"}).status_code == 422
    as_gm.post(url, {"waters": "tropical"})
    assert voyage.frame().map.waters == "tropical"
