"""A table that presses whatever the pages offer, and now and then types nonsense into it."""

import os
import random
import re
from collections import Counter

import pytest
from bs4 import BeautifulSoup
from django.core.cache import cache
from django.db.models import Sum
from django.urls import resolve, reverse

from hazards.engine.commands import Correct
from hazards.engine.packs import built_in, pack_data, pack_from, write_pack
from hazards.engine.route import TypedLeg
from hazards.engine.rules import corrections
from hazards.engine.state import SWITCHES, Options
from ports.screen import is_ashore
from ships.models import Ship
from ships.queries import sheet
from ships.services import officer_link
from tests.aims.stakes import aim, counter
from tests.others.sea import put
from tests.voyages.sailing import pending, put_to_sea
from tests.voyages.transfer.trips import content, file_of, imported
from voyages.models import Voyage
from voyages.queries import situation

# For a longer hunt: WALKS=200 scripts/test tests/voyages/test_walk.py
WALKS = int(os.environ.get("WALKS", "1"))
PRESSES = 40
SENSE = ["1", "2", "3", "5", "8", "12", "20", "60", "-1", "-6", "-20"]
NONSENSE = ["", " ", "\x00", "0", "9" * 30, "1e9", "nan", "٣", "²", "-0", "1000000", "4d10", "<b>"]
EXPORTS = ["md", "csv", "json", "html", "foundry.json"]


def house_rules(campaign):
    """Hazards every other day, which a new post faces with no roll by the crew."""
    data = pack_data(built_in("open-muster"))
    data["occurs"] |= {"die": 2, "at_least": 2}
    data["encounters"] |= {"at_least": 14}
    data["posts"]["lookout"] = data["posts"]["cook"] | {"name": "Lookout"}
    for hazard in data["hazards"].values():
        hazard["duties"][-1]["post"], hazard["crew_rolls"] = "lookout", False
    return campaign.house_rules.create(name="Ours", toml=write_pack(pack_from(data))).choice


def any_voyage(campaign, luck):
    house = house_rules(campaign)
    voyage = put_to_sea(
        campaign,
        preset=luck.choice(["sailing-ship", "rowboat", "knorr", "galley"]),
        legs=[TypedLeg("Holm", 130, 45, port=True), TypedLeg("Home", 500, 99)],
        options=Options(
            sailing=luck.choice(["pace", "wind"]), **{it: luck.random() < 0.7 for it in SWITCHES}
        ),
        loaded={"food": 200, "water": 150.5, "purse": 9000},
        rules=luck.choice(["standard", "none", house, house]),
        pause=luck.choice(["never", "checks", "officers", "all"]),
        hide_dcs=luck.random() < 0.5,
        hide_quality=luck.random() < 0.5,
        seed=str(luck.random()),
    )
    put(voyage, (25, 25), luck.choice(["lie", "hunt"]), pace=90, purse=200)
    aim(voyage, last_day=2, reward=50)
    counter(voyage, every=1, secret=luck.random() < 0.5)
    return voyage


def fill_in(form, luck):
    """What a browser would send, after a few of the fields are changed."""
    fields = form.select("input[name], select[name], textarea[name]")
    sent, careless = {}, luck.random() < 0.15
    for field in fields:
        kind = field.get("type", field.name)
        changed = kind != "hidden" and luck.random() < 2.5 / (len(fields) + 2)
        value = field.get("value", field.text.removeprefix("\n"))
        if kind == "checkbox":
            if field.has_attr("checked") == changed:
                continue
            value = value or "on"
        elif kind == "radio":
            if not (changed or field.has_attr("checked")):
                continue
        elif kind == "select":
            if not (options := field.select("option")):
                continue
            chosen = field.select_one("option[selected]") or options[0]
            value = (luck.choice(options) if changed else chosen)["value"]
        elif changed or (field.has_attr("required") and not value):
            value = luck.choice(SENSE)
        if careless and luck.random() < 0.2:
            value = luck.choice(NONSENSE)
        sent.setdefault(field["name"], []).append(value)
    return sent


def read(client, url, **headers):
    response = client.get(url, headers={"HX-Request": "true"} | headers)
    assert response.status_code == 200, url
    return BeautifulSoup(response.getvalue(), "html.parser")


class Table:
    """Sends forms, and counts by route those that moved a voyage on."""

    def __init__(self):
        self.taken = Counter()

    def turns(self, fewest):
        """Goes on until enough orders are taken, since refusals alone would hold together too."""
        for turn in range(1, 3 * fewest):
            yield
            if turn >= fewest and self.taken["order-day"] >= 2 and self.taken.total() >= 10:
                return
        pytest.fail(f"Too few orders were taken: {self.taken}")

    def send(self, client, url, fields, **headers):
        before = Voyage.objects.aggregate(Sum("revision"))
        response = client.post(url, fields, headers=headers)
        moved = Voyage.objects.aggregate(Sum("revision")) != before
        assert not (moved and response.status_code >= 400), f"{url} refused, and yet wrote"
        self.taken.update([resolve(response.wsgi_request.path).url_name] * moved)
        return response.status_code


def press(table, client, page, luck):
    """Sends one of the page's forms, or opens a dialog and sends that."""
    controls = page.select("form[method=post], form [hx-post], a[hx-target='#sheet']")
    if not controls:
        return
    urgent = page.select("#over form, #press-order-day, #sail-on, #press-undo, .word form")
    control = luck.choice(urgent if urgent and luck.random() < 0.45 else controls)
    headers = {"HX-Request": "true"}
    if control.name == "a":
        headers["HX-Target"] = "sheet"
        control = read(client, control["href"], **headers).form
    form = control if control.name == "form" else control.find_parent("form")
    url = control.get("hx-post") or control.get("action") or page.url
    sent = fill_in(form, luck)
    buttons = form.select("button[name]") + page.select(f"button[form='{form.get('id')}']")
    if buttons and (button := luck.choice(buttons) if control is form else control).get("name"):
        sent[button["name"]] = [button.get("value", "")]
    status = table.send(client, url, sent, **headers)
    assert status in (200, 204, 302, 404, 409, 422), url


def players_get(client, link):
    cache.clear()
    page = client.get(link.get_absolute_url() + "?since=0", headers={"HX-Request": "true"}).text
    wakings = re.search(r'name="seen" value="(\d+)"', page)[1]
    return wakings, re.sub(r'(csrfmiddlewaretoken" value=")\w+', "", page)


def as_corrected(voyage):
    """Her ship's page shows her as she was before a paused day, but with its corrections."""
    state, waiting = voyage.last_step.state.copy(), pending(voyage)
    for changes in waiting.whole_inputs().changes.values() if waiting else ():
        for change in changes:
            if isinstance(change, Correct):
                corrections.apply(state, change)
    return state


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(WALKS))
def test_whatever_is_pressed_the_voyage_holds_together(as_gm, as_stranger, gm, campaign, seed):
    luck, table = random.Random(seed), Table()
    voyage = any_voyage(campaign, luck)
    links = {each.key: officer_link(officer=each) for each in voyage.ship.officers.all()}
    bridge, port = voyage.get_absolute_url(), reverse("port", args=[voyage.pk])
    plans = [reverse(name, args=[voyage.pk]) for name in ("voyage-plans", "plan-new")]
    wakings, seen = players_get(as_stranger, links["captain"])
    for _ in table.turns(PRESSES):
        waiting = pending(voyage)
        rollers = [row.officer for row in waiting.call.rows] if waiting else []
        seat = links.get(luck.choice(rollers or ["cook"]), links["cook"]).get_absolute_url()
        pages = [bridge] * 12 + plans + [port] * 6 * is_ashore(situation(voyage))
        client, url = (as_stranger, seat) if luck.random() < 0.2 else (as_gm, luck.choice(pages))
        page = read(client, url)
        page = page.main or page
        page.url = url
        press(table, client, page, luck)

        voyage.refresh_from_db()
        state, rows = as_corrected(voyage), sheet(Ship.objects.get(pk=voyage.ship_id))
        assert (rows.ship, rows.hold) == (state.ship, state.hold)
        assert rows.crew.officers == state.crew.officers
        before, (wakings, seen) = (wakings, seen), players_get(as_stranger, links["captain"])
        assert wakings != before[0] or seen == before[1]

    for_players = reverse("players-voyage", args=[links["cook"].token, voyage.pk])
    for base in [bridge] if voyage.archived_at else [bridge, for_players]:
        for tail in ["?show=damage", "?show=crew", "rules/", *(f"export.{it}" for it in EXPORTS)]:
            assert (response := as_gm.get(base + tail)).status_code == 200
            assert response.getvalue()
    assert content(imported(gm, file_of(campaign)).campaign) == content(campaign)
