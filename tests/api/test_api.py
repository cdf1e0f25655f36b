import re

import pytest
from django.test import Client
from django.urls import reverse

from aims.services import Terms, make_counter, open_aim
from api.auth import REQUESTS_A_MINUTE
from api.models import ApiKey
from charts.models import Place
from hazards.engine.state import Options
from tests.api.calling import get, post, with_key
from tests.recaps.sessions import end, publish
from tests.voyages.sailing import hazard, order, put_to_sea
from voyages.models import Voyage


@pytest.fixture
def voyage(campaign):
    return put_to_sea(campaign, miles=5000, options=Options(route=True))


@pytest.fixture
def macro(campaign, gm):
    return with_key(campaign, gm, for_gm=True)


@pytest.fixture
def bot(campaign, gm):
    return with_key(campaign, gm, for_gm=False)


def hull(reply):
    return reply["condition"]["ship"]["components"][0]["hp"]


def test_a_key_is_shown_once_stored_hashed_and_revoked(as_gm, campaign):
    page = reverse("api-keys", args=[campaign.pk])
    made = as_gm.post(page, {"name": "Bot", "for_gm": "players"})
    secret = re.search(r"shipslog_[\w-]{43}", made.text)[0]
    assert "no-store" in made["Cache-Control"]
    assert secret not in as_gm.get(page).text + str(list(ApiKey.objects.values()))
    client = Client(headers={"Authorization": f"Bearer {secret}"})
    assert get(client, "ships") == []
    as_gm.post(reverse("api-key-revoke", args=[campaign.pk, ApiKey.objects.get().pk]))
    assert client.get("/api/v1/ships").status_code == 401


def test_no_key_is_401_and_a_players_key_cannot_write(as_gm, bot, voyage):
    assert as_gm.get("/api/v1/ships").status_code == 401
    assert post(bot, voyage, "days").status_code == 403


def test_the_description_lists_every_route(client):
    paths = get(client, "openapi.json")["paths"]
    assert len(paths) == 12
    writes = [each["post"] for each in paths.values() if "post" in each]
    assert all("Idempotency-Key" in [it["name"] for it in each["parameters"]] for each in writes)


def test_the_log_comes_in_pages_newest_first(bot, voyage):
    for _ in range(21):
        order(voyage)
    (ship,) = get(bot, "ships")
    log = f"voyages/{ship['voyages'][0]['id']}/log"
    first = get(bot, log)
    second = get(bot, f"{log}?before={first['before']}")
    assert [day["day"] for day in first["days"] + second["days"]] == [*range(21, -1, -1)]
    assert second["before"] is None


def test_a_write_sent_again_gets_its_first_reply_and_does_nothing(macro, voyage):
    whole = hull(get(macro, f"voyages/{voyage.pk}"))
    first, again = (post(macro, voyage, "incidents", "a", title="Reef", damage=40) for _ in "12")
    assert again.json() == first.json() == get(macro, f"voyages/{voyage.pk}")
    assert hull(first.json()) == whole - 40
    assert post(macro, voyage, "incidents", "a", title="Rock").status_code == 422
    assert hull(post(macro, voyage, "undo").json()) == whole


def test_a_write_needs_its_idempotency_key(macro, voyage):
    del macro.defaults["HTTP_IDEMPOTENCY_KEY"]
    response = macro.post(f"/api/v1/voyages/{voyage.pk}/days")
    assert (response.status_code, Voyage.objects.get().day) == (422, 0)


def test_a_refused_write_can_be_tried_again_under_the_same_key(macro, voyage):
    refused = post(macro, voyage, "notes", "a", text="Later.", day=1)
    assert (refused.status_code, refused.json()) == (409, {"detail": "She has not reached day 1."})
    order(voyage)
    assert post(macro, voyage, "notes", "a", text="Later.", day=1).status_code == 200


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("incidents", {"title": "Reef", "damage": "lots"}, "damage"),
        ("incidents", {"title": "Reef", "quality": 99}, "quality"),
        ("incidents", {"title": "Reef", "damgae": 4}, "damgae"),
        ("notes", {"text": "a\0b"}, "text"),
        ("answers", {"call": "x", "die": 4}, "roll's key"),
    ],
)
def test_bad_input_names_its_cause(macro, voyage, path, body, cause):
    response = post(macro, voyage, path, **body)
    assert (response.status_code, cause in response.text) == (422, True)


def test_notes_add_up_and_a_secret_one_stays_secret(macro, bot, voyage):
    for text, secret in (("One.", False), ("Two.", False), ("Hush.", True)):
        post(macro, voyage, "notes", text=text, secret=secret)

    def notes(client):
        (day,) = get(client, f"voyages/{voyage.pk}/log")["days"]
        return [(note["text"], note["secret"]) for note in day["notes"]]

    assert notes(bot) == [("One.\n\nTwo.", False)]
    assert notes(macro) == [("One.\n\nTwo.", False), ("Hush.", True)]


def test_a_check_is_answered_roll_by_roll(macro, bot, voyage):
    order(voyage, hazard("fog"))
    call = get(bot, f"voyages/{voyage.pk}")["call"]
    captain, *others = (roll["key"] for roll in call["rolls"])

    def answer(**sent):
        return post(macro, voyage, "answers", call=call["id"], **sent)

    assert answer(key=captain, die=21).status_code == 409
    assert answer(key=captain, total=19).json()["call"]["rolls"][0]["total"] == 19
    assert "not awaited" in answer(key=captain, die=1).json()["detail"]
    *_, last = (answer(key=key, die=20).json() for key in others)
    assert (last["call"], last["condition"]["day"]) == (None, 1)
    assert answer().status_code == 409


def test_only_known_places_aims_counters_and_recaps_reach_a_players_key(macro, bot, voyage):
    campaign, frame = voyage.ship.campaign, voyage.frame()
    frame.map.shown = "whole"
    frame.map.save()
    for name, knowledge in (("Quay", "known"), ("Lair", "hidden")):
        x, y = frame.pixels(30, 40)
        where = {"campaign": campaign, "map": frame.map, "x": x, "y": y}
        Place.objects.create(name=name, kind="port", knowledge=knowledge, **where)
    for name, secret in (("Wrath", True), ("Fame", False)):
        counter = make_counter(voyage=voyage, name=name, top=6, secret=secret)
        terms = Terms(title=name, secret=secret, last_day=voyage.clock_day + 5)
        open_aim(voyage=voyage, revision=None, terms=terms)
    moved = post(macro, voyage, f"counters/{counter.pk}", by=2).json()
    assert [each["value"] for each in moved["counters"]] == [0, 2]
    seen = get(bot, f"voyages/{voyage.pk}/aims")
    assert [(aim["title"], aim["days_left"]) for aim in seen["aims"]] == [("Fame", 5)]
    assert seen["counters"] == [{"id": None, "name": "Fame", "value": 2, "top": 6, "secret": False}]
    places = {it["name"]: it for it in get(bot, f"voyages/{voyage.pk}/places")}
    assert ("Lair" in places, places["Quay"]["east"], places["Quay"]["north"]) == (False, 30, 40)
    chapter = end(campaign)
    assert (get(bot, "recaps"), len(get(macro, "recaps"))) == ([], 1)
    publish(chapter, recap="They sailed.")
    assert get(bot, "recaps")[0]["text"] == "They sailed."


def test_a_key_that_asks_too_often_is_told_to_wait(bot, macro):
    statuses = [bot.get("/api/v1/recaps").status_code for _ in range(REQUESTS_A_MINUTE)]
    refused = bot.get("/api/v1/recaps")
    assert (set(statuses), refused.status_code) == ({200}, 429)
    assert int(refused["Retry-After"]) <= 60
    assert get(macro, "recaps") == []


def test_a_macro_on_another_site_may_call_the_api_and_nothing_else(client, db):
    asked = client.options("/api/v1/voyages/1/days")
    assert "Idempotency-Key" in asked["Access-Control-Allow-Headers"]
    assert client.get("/api/v1/ships")["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Origin" not in client.get("/healthz")
