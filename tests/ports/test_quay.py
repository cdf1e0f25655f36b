import pytest

from aims.models import Aim
from aims.queries import at_stake
from aims.services import settle_aim
from charts.models import Place
from ships.services import fit_out
from tests.company.fleet import capture, fresh, undo
from tests.others.sea import put
from tests.ports.ashore import press, screen
from tests.ports.conftest import TRADING
from tests.voyages.sailing import order, post, put_to_sea, state, story
from voyages.charts import contents
from voyages.log.lanes import heard_of
from voyages.log.places import Gazetteer
from voyages.log.players import PlayersLogbook
from voyages.services.lanes import draw_lane, tell_of_lane
from voyages.services.maps import put_on_map
from voyages.services.places import save_place


def aims(voyage):
    return at_stake(fresh(voyage).ship.campaign, for_gm=False).aims


def charted(map, name):
    return next((it for it in Gazetteer(map.campaign_id).charted(map) if it.name == name), None)


@pytest.fixture
def reef(map):
    return save_place(map=map, name="Widow Reef", kind="danger", spot=(500, 510), secret="Gold")


def test_work_is_for_known_ports_and_no_deal_changes_it(as_gm, voyage, map):
    save_place(map=map, name="Smugglers’ Hole", kind="port", spot=(510, 300))
    port = screen(as_gm, voyage)
    offers = [work for work, _ in port.work]
    assert {(it.place.name, it.miles) for it in offers} == {("Holm", 120), ("Tarn", 240)}
    assert [bool(it.goods) for it in offers] == [True, False, True]
    for it in offers:
        assert 0.6 < it.pay / (it.miles / 100 * (it.tons * 4 or 60)) < 1.45
        assert 1 <= it.days - it.miles / 120 * 1.25 < 5
    press(as_gm, voyage, port.goods[0], price="1", amount="150")
    post(as_gm, voyage, "port-stay", times=3)
    assert [work for work, _ in screen(as_gm, voyage).work] == offers


def test_freight_is_taken_on_the_gms_terms_and_one_undo_takes_it_back(as_gm, voyage):
    work, row = screen(as_gm, voyage).work[0]
    port = press(as_gm, voyage, row, tons="7", days="9", pay="1k").context["port"]
    (lot,), (aim,) = state(voyage).hold.cargo, aims(voyage)
    assert (lot.goods, lot.tons, lot.owner) == (work.goods, 7, work.client)
    assert (aim.tons, aim.last_day, aim.reward) == (7, voyage.clock_day + 9, 1000)
    assert port.deadlines == [(f"Carry 7 tons of {work.goods} to {work.place.name}", 9)]
    assert press(as_gm, voyage, row).status_code == 422
    port = post(as_gm, voyage, "port-undo").context["port"]
    assert (port.lots, aims(voyage), port.work[0][0]) == ([], [], work)


def test_freight_that_is_brought_in_time_is_landed_and_paid_for(as_gm, voyage):
    Place.objects.get(name="Tarn").delete()
    work, row = screen(as_gm, voyage).work[0]
    press(as_gm, voyage, row)
    order(voyage)
    assert "Its terms are met." in as_gm.get(voyage.get_absolute_url()).text
    settle_aim(voyage=fresh(voyage), revision=None, aim=Aim.objects.get(), status="done")
    assert (state(voyage).hold.cargo, state(voyage).hold.purse) == ([], 5000 + work.pay)


def test_work_that_one_ship_takes_is_gone_for_another(as_gm, voyage, campaign, map):
    other = put_to_sea(
        campaign, options=TRADING, ship=fit_out(campaign=campaign, name="Tern", preset="cog")
    )
    put_on_map(voyage=other, map=map)
    press(as_gm, voyage, screen(as_gm, voyage).work[0][1])
    assert [work.is_taken for work, _ in screen(as_gm, other).work] == [True, False, False]


@pytest.mark.parametrize("in_consort", [False, True])
def test_a_passenger_comes_aboard_and_lands_when_the_aim_is_done(as_gm, voyage, in_consort):
    carrier = capture(voyage) if in_consort else voyage
    work, row = screen(as_gm, carrier).work[1]
    press(as_gm, carrier, row)
    assert state(carrier).crew.officers[-1].name == work.client
    settle_aim(voyage=fresh(voyage), revision=None, aim=Aim.objects.get(), status="done")
    assert work.client not in [each.name for each in state(carrier).crew.officers]
    assert f"{work.client} went ashore." in story(carrier, 0)
    undo(voyage)
    assert fresh(carrier).ship.officers.get(name=work.client).aboard


def test_kept_talk_reaches_the_players_until_it_is_undone(as_gm, voyage, map, reef):
    (talk,) = screen(as_gm, voyage).talk
    assert "Widow Reef, some 200 miles to the south" in talk.values["text"]
    assert charted(map, "Widow Reef") is None
    port = press(as_gm, voyage, talk, text="Keep off <b>Widow Reef</b>.").context["port"]
    assert (port.talk, port.heard) == ([], ["Keep off <b>Widow Reef</b>."])
    assert "Keep off <b>Widow Reef</b>." in story(voyage, 0, PlayersLogbook)
    ring = charted(map, "Widow Reef")
    assert (ring.kind, ring.note, ring.radius) == ("", "Keep off <b>Widow Reef</b>.", 60)
    book = PlayersLogbook(voyage)
    assert len(contents.whole(book, book.condition).rings) == 2
    post(as_gm, voyage, "port-undo")
    assert charted(map, "Widow Reef") is None


def test_hiding_the_place_again_takes_the_talk_from_the_players(as_gm, voyage, map, reef):
    press(as_gm, voyage, screen(as_gm, voyage).talk[0])
    save_place(
        map=map, place=reef, name=reef.name, kind="danger", spot=reef.spot, knowledge="hidden"
    )
    assert charted(map, "Widow Reef") is None
    assert "Widow" not in story(voyage, 0, PlayersLogbook)


def test_the_gms_hearsay_is_what_is_said(as_gm, voyage, map):
    hole = {"map": map, "name": "Hole", "kind": "port", "spot": (9, 9), "hearsay": "Rum is free."}
    place = save_place(**hole, note="It is not.")
    assert screen(as_gm, voyage).talk[0].values["text"] == "Rum is free."
    save_place(**hole, place=place, note="It is not.", knowledge="rumoured")
    assert charted(map, "Hole").note == "Rum is free."


def test_talk_of_a_lane_lasts_until_the_gm_hides_it(as_gm, voyage, map):
    holm, tarn = Place.objects.filter(name__in=["Holm", "Tarn"]).order_by("name")
    lane = draw_lane(map=map, start=holm, end=tarn, knowledge="hidden")
    press(as_gm, voyage, screen(as_gm, voyage).talk[0])
    assert "between Holm and Tarn" in story(voyage, 0, PlayersLogbook)
    assert [it.rumoured for it in heard_of(Gazetteer(map.campaign_id), map)] == [True]
    tell_of_lane(lane=lane, knowledge="hidden")
    assert heard_of(Gazetteer(map.campaign_id), map) == []


def test_talk_of_a_ship_says_where_she_is_and_is_told_once(as_gm, voyage):
    put(voyage, (0, 190))
    (talk,) = screen(as_gm, voyage).talk
    assert "Marigold was lately seen some 200 miles to the north" in talk.values["text"]
    assert press(as_gm, voyage, talk).context["port"].talk == []
    assert "Marigold was lately seen" in story(voyage, 0, PlayersLogbook)
