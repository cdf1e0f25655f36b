"""What the head of the bridge tells the GM of hunters and plans."""

from tests.aims.stakes import counter, plan, press
from tests.others.sea import eastward, put
from tests.others.test_orders import island
from tests.voyages.sailing import order


def notices(client, voyage):
    page = client.get(voyage.get_absolute_url()).text
    return page.split('id="notices"')[1].split("</div>")[0]


def test_the_gm_alone_is_told_who_has_the_scent(as_gm, as_stranger, link, campaign):
    voyage = eastward(campaign)
    put(voyage, (0, 90), "hunt", pace=10)
    put(voyage, (0, -90), "hunt", name="Shrike", pace=10)
    island(voyage, -40, 30, 200, 60)
    order(voyage)
    said = notices(as_gm, voyage)
    assert "Shrike had the scent" in said
    assert "Land lay between, so Marigold did not have the scent." in said
    assert "scent" not in as_stranger.get(link.get_absolute_url()).text


def test_a_plan_that_came_due_heads_the_bridge_for_its_day(as_gm, campaign):
    voyage = eastward(campaign)
    wrath = counter(voyage)
    plan(
        as_gm,
        voyage,
        when="counter",
        counter=wrath.pk,
        value=1,
        then="move",
        moves=wrath.pk,
        by=2,
        note="He is told",
    )
    order(voyage)
    press(as_gm, voyage, up=wrath)
    said = notices(as_gm, voyage)
    assert ("Your plan came due" in said, "Your note: He is told" in said) == (True, True)
    voyage.refresh_from_db()
    order(voyage)
    assert "Your" not in notices(as_gm, voyage)
