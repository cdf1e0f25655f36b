import pytest
from django.urls import reverse

from common.refusals import Refusal
from hazards.engine.commands import Day, Incident
from hazards.engine.dice import Dice
from ships.services import AtSea, archive, fit_out
from tests.voyages.sailing import order, put_to_sea, state
from voyages.forms.departure import SetOutForm


def suggested(ship, **typed):
    form = SetOutForm(ship=ship)
    values = {field.name: field.value() for field in form}
    return {name: value for name, value in values.items() if value not in (None, False)} | typed


def set_out(client, ship, **typed):
    return client.post(reverse("voyage-new", args=[ship.pk]), suggested(ship, **typed))


@pytest.mark.parametrize(
    ("preset", "sailing", "miles"),
    [("sailing-ship", "pace", 840), ("rowboat", "pace", 170), ("knorr", "wind", 240)],
)
def test_the_defaults_suit_the_ship(as_gm, campaign, preset, sailing, miles):
    ship = fit_out(campaign=campaign, name="Petrel", preset=preset)
    assert set_out(as_gm, ship).url == ship.voyages.get().get_absolute_url()
    began = state(ship.voyages.get())
    assert (began.options.sailing, began.route.remaining) == (sailing, miles)
    assert (began.options.morale, began.options.repair, began.hold.food) == (True, True, 0)


@pytest.mark.parametrize(
    ("field", "typed"), [("miles", "-5"), ("miles", "1e99"), ("origin", " "), ("bearing", "up")]
)
def test_a_bad_figure_is_named_and_what_was_typed_is_kept(as_gm, campaign, field, typed):
    ship = fit_out(campaign=campaign, name="Petrel", preset="cog")
    response = set_out(as_gm, ship, destination="Ærø", **{field: typed})
    assert response.status_code == 422
    assert list(response.context["form"].errors) == [field]
    assert 'value="Ærø"' in response.text
    assert not ship.voyages.exists()


def test_she_is_warned_of_short_stores_before_she_sails(as_gm, campaign):
    ship = fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")
    url = reverse("voyage-outlook", args=[ship.pk])
    assert "The water will not last" in as_gm.post(url, suggested(ship, stores=1, water=72)).text
    assert "about 7 days" in as_gm.post(url, suggested(ship, water=72)).text
    assert "will not last" not in as_gm.post(url, suggested(ship, stores=1)).text


def test_she_is_on_one_voyage_at_a_time_and_cannot_be_archived_on_it(campaign, voyage):
    with pytest.raises(Refusal, match="already on a voyage"):
        put_to_sea(campaign, ship=voyage.ship)
    with pytest.raises(AtSea):
        archive(ship=voyage.ship)


def test_damage_carries_into_the_next_voyage_which_starts_where_she_arrived(as_gm, campaign):
    first = put_to_sea(campaign, miles=100)
    order(first, Incident(title="Rammed", damage=Dice.parse("40"), hands=-3))
    order(first, Day(hazard="none"))
    set_out(as_gm, first.ship)
    second = state(first.ship.voyages.last())
    assert (second.ship.hull.hp, second.crew.hands) == (260, 27)
    assert (second.route.origin, second.route.destination) == ("Far Skerry", "Grey Quay")
    assert (round(second.route.remaining), round(second.route.course)) == (100, 180)


def test_the_suggested_stores_feed_her_passengers_too(campaign):
    ship = fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")
    ship.passengers = 4
    assert int(suggested(ship)["water"]) == (30 + 6 + 4) * 30


@pytest.mark.parametrize(("preset", "same"), [("cog", True), ("warship", False)])
def test_a_new_ship_is_offered_the_game_that_is_being_played(as_gm, campaign, preset, same):
    first = fit_out(campaign=campaign, name="Petrel", preset="knorr")
    set_out(as_gm, first, stores="on", seasons="on", hide_dcs="on")
    second = fit_out(campaign=campaign, name="Gull", preset=preset)
    set_out(as_gm, second)
    voyage = second.voyages.get()
    began = state(voyage)
    assert [began.options.seasons, voyage.hide_dcs, began.hold.food > 0] == [same] * 3
