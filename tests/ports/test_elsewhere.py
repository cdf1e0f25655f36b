"""What is done ashore, as the players, the books and the exports have it."""

import pytest
from django.urls import reverse

from cargo.books import read_books
from hazards.engine.state import Options
from tests.company.fleet import capture, fresh
from tests.others.sea import put
from tests.ports.ashore import hers, named, press, screen
from tests.voyages.sailing import post, state
from tests.voyages.test_secrets import (  # noqa: F401 (fixtures)
    EXPORTS,
    assert_same,
    seen,
    ship,
    tokens,
    world,
)
from tests.voyages.transfer.trips import file_of, imported, under_way
from voyages.services.places import save_place


@pytest.mark.slow
def test_what_is_only_suggested_changes_no_byte_that_players_get(as_gm, world):  # noqa: F811
    def story(secretive):
        def tell(voyage):
            if secretive:
                save_place(map=voyage.frame().map, name="Widow Reef", kind="danger", spot=(9, 9))
                put(voyage, (0, 190))
                port = screen(as_gm, voyage)
                assert len(port.talk) == 2
                contraband = {"goods": "Opium", "amount": "1", "price": "0", "secret": "on"}
                assert press(as_gm, voyage, port.other_goods, **contraband).status_code == 200
            yield

        return tell

    assert_same(*(world(story(it), options=Options(cargo=True, ports=True)) for it in (0, 1)))


@pytest.fixture
def after_a_stay(as_gm, voyage, map):
    save_place(map=map, name="Widow Reef", kind="danger", spot=(500, 510))
    capture(voyage, gold=70)
    port = screen(as_gm, voyage)
    components = named(port.components, "Longboat"), hers(port.components, "Ballista")
    for row in (port.work[1][1], port.talk[0], *components, port.prizes[0]):
        assert press(as_gm, voyage, row).status_code == 200
    return fresh(voyage)


def test_the_books_and_every_export_have_it(as_gm, as_stranger, link, after_a_stay):
    voyage = after_a_stay
    lines = read_books(voyage.ship, for_gm=False)[-1].lines
    assert "Sold Gull" in [line.reason for line in lines]
    assert sum(line.amount for line in lines) == state(voyage).hold.purse
    page = reverse("players-voyage", args=[link.token, voyage.pk])
    for export in EXPORTS:
        text = as_stranger.get(page + export).getvalue().decode().lower()
        assert ("widow reef" in text, "longboat" in text) == (True, True), export


def test_a_copy_has_the_same_offers_and_can_undo_the_sale(gm, as_gm, after_a_stay):
    campaign = imported(gm, file_of(after_a_stay.ship.campaign)).campaign
    copy = fresh(under_way(campaign, "Petrel"))
    theirs, ours = screen(as_gm, copy), screen(as_gm, after_a_stay)
    assert [row for _, row in theirs.work] == [row for _, row in ours.work]
    assert ([it.is_taken for it, _ in theirs.work], theirs.talk) == ([False, True, False], [])
    assert campaign.ships.get(name="Gull").fate == "sold"
    port = post(as_gm, copy, "port-undo").context["port"]
    assert [row.name for row in port.prizes] == ["Gull"]
