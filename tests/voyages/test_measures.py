"""A campaign in leagues and crowns never reads of miles or gp, and its data stays in miles."""

import html
import json
import re

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.services import set_measures
from common import measures
from hazards.editor import PAGES
from hazards.engine import packs
from hazards.engine.commands import Day, Incident
from hazards.engine.state import Options
from hazards.services import add_house_rules
from tests.routes.forms import forms_on
from tests.routes.table import patterns
from tests.routes.world import World, at_sea, in_harbour
from tests.voyages.sailing import order, put_to_sea, state
from voyages.exports import pdf
from voyages.jobs import worker
from voyages.jobs.services import start_pdf
from voyages.transfer.reading import read_export
from voyages.transfer.services import restore

FOREIGN = re.compile(r".{0,40}\b(?:miles?|gp)\b.{0,20}", re.IGNORECASE)
READ_ALOUD = re.compile(r'(?:aria-label|title|placeholder|alt|data-confirm|data-unit)="([^"]*)"')
# Data, and the page on which the unit and the coin are chosen.
IN_MILES = re.compile(r"(?<!foundry)\.(json|csv|toml)$|/settings/$")


def choose_leagues(campaign):
    set_measures(campaign=campaign, unit="leagues", coin="crowns", one_coin="crown")


def foreign_words(page):
    text = " ".join([re.sub(r"<[^>]*>", " ", page), *READ_ALOUD.findall(page)])
    return FOREIGN.findall(" ".join(html.unescape(text).split()))


def pages_of(world):
    urls = [world.url(name) for name, _ in patterns()]
    urls += [world.url("house-part", part=part) for part in PAGES]
    for url in urls:
        response = world.client.get(url)
        readable = re.match("text/|application/json", response.get("Content-Type", ""))
        if response.status_code == 200 and readable and not IN_MILES.search(url):
            yield url, response.getvalue().decode()


def arrived(world):
    at_sea(world, Day(hazard="none"), Incident(title="A prize", gold=40, miles=12))
    while not world.voyage.ended:
        order(world.voyage, Day(hazard="none"))
        world.voyage.refresh_from_db()


def under_wind(world):
    options = Options(sailing="wind", route=True, wages=True, encounters=True)
    world.use_voyage(put_to_sea(world.campaign, options=options))


def forecast_done(world):
    while worker.work():
        pass


@pytest.mark.slow
@pytest.mark.parametrize("given", [forecast_done, in_harbour, at_sea, arrived, under_wind])
def test_no_page_or_reading_export_speaks_of_miles_or_gp(gm, co_gm, given):
    world = World(gm, co_gm)
    choose_leagues(world.campaign)
    given(world)
    pages = dict(pages_of(world))
    assert sum("leagues" in page for page in pages.values()) > 10
    assert {url: found for url, page in pages.items() if (found := foreign_words(page))} == {}


def test_the_search_for_miles_finds_them_in_a_campaign_that_chose_nothing(as_gm, voyage):
    assert foreign_words(as_gm.get(voyage.get_absolute_url()).text)


def test_a_worker_typesets_in_the_campaigns_measures(monkeypatch, campaign, voyage):
    # The typesetter hands back the words that it is given.
    monkeypatch.setattr(
        "typst.compile", lambda _, sys_inputs, **__: "".join(sys_inputs.values()).encode()
    )
    choose_leagues(campaign)
    job = start_pdf(voyage=voyage, for_gm=False, fingerprint="any")
    worker.work()
    job.refresh_from_db()
    book = job.content.decode()
    assert "leagues" in book
    assert foreign_words(book.replace('\\"', '"')) == []
    assert measures.active() == measures.STANDARD


def test_a_pdf_is_made_afresh_when_the_unit_changes(campaign, voyage):
    before = pdf.fingerprint(voyage, for_gm=True)
    choose_leagues(campaign)
    with measures.override(campaign.measures):
        assert pdf.fingerprint(voyage, for_gm=True) != before


def test_an_open_players_page_follows_the_change(as_gm, campaign, link, voyage):
    player, url = Client(), link.get_absolute_url()
    assert "miles" in player.get(url).text
    campaign.refresh_from_db()
    chosen = {"unit": "kilometres", "coin": "<b>ducats"}
    assert as_gm.post(f"/campaigns/{campaign.pk}/measures/", chosen).status_code == 302
    polled = player.get(url, {"seen": campaign.player_changes}, headers={"HX-Request": "true"})
    assert "kilometres" in polled.text
    ship = as_gm.get(f"/ships/{voyage.ship_id}/").text
    assert "<b>ducats" not in ship
    assert measures.active() == measures.STANDARD


def test_data_stays_in_miles_and_the_measures_travel_with_it(as_gm, gm, campaign, voyage):
    def exported(extension):
        return as_gm.get(f"/voyages/{voyage.pk}/export.{extension}").getvalue()

    order(voyage)
    table, data = exported("csv"), json.loads(exported("json"))
    choose_leagues(campaign)
    assert exported("csv") == table
    chosen = {"unit": "leagues", "coin": "crowns", "one_coin": "crown"}
    assert json.loads(exported("json")) == data | {"measures": chosen}
    copy = restore(gm=gm, export=read_export(exported("json"))).campaign
    assert copy.measures == campaign.measures


def save(client, url, having, **typed):
    form = next(each for each in forms_on(client.get(url)) if having in each.names)
    return form.send(client, typed)


@pytest.mark.parametrize("unit", ["nautical", "kilometres", "leagues"])
def test_forms_that_are_saved_unchanged_move_no_figure(as_gm, campaign, unit):
    set_measures(campaign=campaign, unit=unit, coin="gp")
    voyage = put_to_sea(campaign, miles=400, options=Options(route=True))
    rules = add_house_rules(campaign=campaign, pack=packs.built_in("standard"))
    sails, before = voyage.ship.components.get(kind="sails"), state(voyage)
    pages = {
        "pace": reverse("component", args=[voyage.ship_id, sails.pk]),
        "places-range": reverse("house-part", args=[campaign.pk, rules.pk, "open-sea"]),
    }
    for field, url in pages.items():
        assert save(as_gm, url, field).status_code == 302
    assert state(voyage).ship == before.ship
    assert campaign.house_rules.get().pack.places == packs.built_in("standard").places


def test_a_corrected_pace_is_told_in_the_campaigns_unit(as_gm, campaign, voyage):
    choose_leagues(campaign)
    sails = voyage.ship.components.get(kind="sails")
    save(as_gm, reverse("component", args=[voyage.ship_id, sails.pk]), "pace", pace="50")
    assert state(voyage).ship.pace(30) == 150
    assert "pace changed from 40 to 50" in as_gm.get(voyage.get_absolute_url()).text
