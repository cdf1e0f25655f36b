import pytest
from django.urls import reverse

from ships.queries import sheet
from ships.services import fit_out, repair
from tests.voyages.sailing import post, put_to_sea, state


@pytest.fixture
def ship(campaign):
    return fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")


@pytest.fixture
def send(as_gm, ship):
    return lambda **data: as_gm.post(reverse("quick-hazard", args=[ship.pk]), data)


@pytest.fixture
def storm(send):
    """Lost outright, and not yet applied."""
    begun = send(hazard="standard storm", dc="25")
    dice = {f"{row.key}:value": 1 for row in begun.context["form"].call.rows}
    return send(quick=begun.context["quick"], **dice)


def figures(ship):
    ship.refresh_from_db()
    now = sheet(ship)
    return now.crew.hands, now.crew.quality, now.ship.hull.hp


def test_nothing_changes_until_the_result_is_applied_and_then_only_once(send, ship, storm):
    assert "She sails off course today." in storm.text
    assert figures(ship) == (30, 4, 300)
    assert send(quick=storm.context["quick"]).url == ship.get_absolute_url()
    after = (27, 2, storm.context["state"].ship.hull.hp)
    assert figures(ship) == after
    assert send(quick=storm.context["quick"]).status_code == 409
    assert (figures(ship), ship.voyages.count()) == (after, 0)


def test_a_result_is_not_applied_to_a_ship_that_has_changed(send, ship, storm):
    repair(ship=ship, revision=ship.revision)
    assert "has changed since" in send(quick=storm.context["quick"]).text
    assert figures(ship) == (30, 4, 300)


def test_a_mangled_hazard_is_refused(send, storm):
    assert send(quick=storm.context["quick"][:-2]).status_code == 409


def test_a_late_press_on_the_check_does_not_apply_it(as_gm, ship, storm):
    url = reverse("quick-hazard", args=[ship.pk]) + "?do=save"
    assert "Apply it to her" in as_gm.post(url, {"quick": storm.context["quick"]}).text
    assert figures(ship) == (30, 4, 300)


def test_at_sea_the_result_is_a_step_with_an_undo(as_gm, campaign, send, ship):
    voyage = put_to_sea(campaign, ship=ship)
    begun = send(hazard="standard storm", dc="25")
    dice = {f"{row.key}:value": 1 for row in begun.context["form"].call.rows}
    send(quick=send(quick=begun.context["quick"], **dice).context["quick"])
    assert state(voyage).crew.hands == figures(ship)[0] == 27
    post(as_gm, voyage, "undo")
    assert figures(ship) == (30, 4, 300)
