"""A form whose reply was lost, sent again with a typo mended."""

import pytest
from django.urls import reverse

from ships.services import officer_link
from tests.voyages.sailing import order, post, put_to_sea
from voyages.models import EventRow


@pytest.fixture
def voyage(campaign):
    return put_to_sea(campaign)


@pytest.fixture
def send(as_stranger, voyage):
    def send(route, officer=0, **data):
        token = officer_link(officer=voyage.ship.officers.all()[officer]).token
        url = reverse(route, args=[token, voyage.pk])
        return as_stranger.post(url, {"seen": 0} | data, headers={"HX-Request": "true"})

    return send


def entries(voyage):
    return list(voyage.notes.values_list("text", flat=True))


def test_a_repeat_closes_its_dialog_and_does_not_turn_the_bridge_into_the_log(as_gm, voyage):
    drawn = {"once": "t", "revision": voyage.revision, "headline": "A whale", "dialog": True}
    for seen in "ab":
        assert post(as_gm, voyage, "order-incident", seen=seen, **drawn).status_code == 204
    as_gm.defaults["HTTP_HX_CURRENT_URL"] = bridge = voyage.get_absolute_url()
    drawn = {"once": "u", "revision": voyage.revision, "seen": "c"}
    post(as_gm, voyage, "order-day", **drawn)
    assert post(as_gm, voyage, "order-day", **drawn).url == f"{bridge}?"


def test_the_gm_is_told_that_the_first_incident_arrived(as_gm, voyage):
    drawn = {"once": "t", "revision": voyage.revision, "dialog": True}
    assert post(as_gm, voyage, "order-incident", headline="Pirats", **drawn).status_code == 204
    again = post(as_gm, voyage, "order-incident", headline="Pirates", **drawn)
    assert again.status_code == 409
    assert "did arrive" in again.text
    assert 'value="Pirates"' in again.text
    assert "nothing was changed" not in again.text
    assert '<button class="primary">' not in again.text
    assert EventRow.objects.filter(kind="incident").count() == 1


def test_a_form_that_never_arrived_is_only_stale(as_gm, voyage):
    drawn = {"once": "t", "revision": voyage.revision, "dialog": True}
    order(voyage)
    refused = post(as_gm, voyage, "order-incident", headline="Pirates", **drawn)
    assert "nothing was changed" in refused.text
    assert '<button class="primary">' in refused.text


def test_a_player_is_told_that_the_first_entry_arrived(send, voyage):
    send("players-write", once="t", text="Wet agian.")
    again = send("players-write", once="t", text="Wet again.")
    assert "did arrive" in again.text
    assert "Wet again.</textarea>" in again.text
    assert entries(voyage) == ["Wet agian."]
    send("players-withdraw", once="u", note=voyage.notes.get().pk)
    send("players-write", once="v", text="Wet again.")
    assert entries(voyage) == ["Wet again."]


def test_a_player_can_withdraw_nobody_elses_entry(send, voyage):
    send("players-write", text="Mine.")
    assert "Withdraw" not in send("players-withdraw", 1, note=voyage.notes.get().pk).text
    assert entries(voyage) == ["Mine."]
