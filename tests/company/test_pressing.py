"""A GM who presses whatever the bridges of several ships offer."""

import os
import random

import pytest
from django.urls import reverse

from cargo.books import read_books
from hazards.engine.route import TypedLeg
from hazards.engine.state import Options
from ships.queries import sheet
from tests.company.fleet import capture, flagship
from tests.voyages.sailing import pending, post
from tests.voyages.test_walk import EXPORTS, Table, as_corrected, fill_in, press, read
from tests.voyages.transfer.trips import content, file_of, imported
from voyages import company as queries
from voyages.models import Voyage
from voyages.queries import can_redo, is_final, situation
from voyages.services.undo import question

# For a longer hunt: WALKS=100 scripts/test tests/company/test_pressing.py
WALKS = int(os.environ.get("WALKS", "1"))
PRESSES = 50
FORMS = ["take-prize", "pass-across", "in-company", "order-incident", "cargo-deal", "share-out"]


def voyages_of(campaign):
    return list(Voyage.objects.filter(ship__campaign=campaign).select_related("ship", "head"))


def do_something(table, client, voyage, luck):
    page = read(client, voyage.get_absolute_url())
    page.url = voyage.get_absolute_url()
    wanted = [reverse(name, args=[voyage.pk]) for name in FORMS]
    offered = [url for url in wanted if page.select(f'a[href="{url}"]')]
    choice = luck.random()
    if offered and choice < 0.3:
        url = luck.choice(offered)
        form = read(client, url, **{"HX-Target": "sheet"}).select_one("form[method=post]")
    elif choice < 0.45:
        form = luck.choice(page.select("#tools > form"))
        url = form["action"]
    elif (again := page.select_one('a[href$="/set-out/"]')) and choice < 0.7:
        url = again["href"]
        form = read(client, url).select_one("main form[method=post]")
    else:
        press(table, client, page, luck)
        return
    # Enough for each of those forms to be taken more often than not.
    names = {"name": f"Prize {luck.randrange(999)}", "goods": "Rum", "headline": "Boarded"}
    sent = fill_in(form, luck) | names | {"hands": "2", "vacate": "on", "tons": "1", "price": "9"}
    assert table.send(client, url, sent) in (200, 302, 409, 422), url


def standing(campaign):
    nows = map(situation, voyages_of(campaign))
    return {now.voyage.pk: (now.state, now.pending and now.pending.call.id) for now in nows}


def undo_and_redo(client, voyage):
    """Unless Undo asks first, Redo puts every ship back as she was."""
    before = standing(voyage.ship.campaign)
    if post(client, voyage, "undo").status_code != 409:
        assert (again := post(client, voyage, "redo")).status_code != 409, again.context["refusal"]
    assert standing(voyage.ship.campaign) == before


def assert_sound(voyages):
    latest = [each for each in voyages if not is_final(each)]
    for voyage in latest:
        state, rows = as_corrected(voyage), sheet(voyage.ship)
        assert (rows.ship, rows.hold) == (state.ship, state.hold)
        assert rows.crew.officers == state.crew.officers
    if any(map(pending, latest)):
        return
    for voyage in filter(queries.is_played, latest):
        if (own := voyage.last_step.state.company) and own.is_flagship and not voyage.ended:
            company = queries.company_of(voyage)
            assert company, "Her consorts are gone, and she has not been told."
            assert len(set(map(queries.date_of, company.ships))) == 1


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(WALKS))
def test_whatever_is_pressed_the_ships_hold_together(as_gm, as_stranger, gm, campaign, seed):
    luck, table = random.Random(seed), Table()
    switches = ["cargo", "stores", "wages", "route", "ports", "heave_to", "encounters"]
    options = Options(sailing=luck.choice(["pace", "wind"]), **dict.fromkeys(switches, True))
    legs = [TypedLeg("Holm", 90, 45, port=True), TypedLeg("Home", 150, 99)]
    pause = luck.choice(["never", "checks"])
    capture(
        flagship(campaign, options=options, legs=legs, pause=pause, seed=str(seed), start_date=9)
    )
    players_page = campaign.shared_link.get_absolute_url()
    for _ in table.turns(PRESSES):
        do_something(table, as_gm, luck.choice(voyages_of(campaign)[-4:]), luck)
        voyage = luck.choice(voyages_of(campaign))
        if luck.random() < 0.3 and not (question(situation(voyage)) or can_redo(voyage)):
            undo_and_redo(as_gm, voyage)
        assert_sound(voyages_of(campaign))
        read(as_stranger, players_page)

    assert as_gm.post(reverse("session-end", args=[campaign.pk]), follow=True).status_code == 200
    for ship in campaign.ships.all():
        for account in read_books(ship, for_gm=True)[-1:]:
            assert float(account.closing) == pytest.approx(sheet(ship).hold.purse, abs=0.005)
    for voyage in voyages_of(campaign):
        for tail in ["recap.md", *(f"export.{it}" for it in EXPORTS)]:
            assert as_gm.get(voyage.get_absolute_url() + tail).getvalue()
    assert content(imported(gm, file_of(campaign)).campaign) == content(campaign)
