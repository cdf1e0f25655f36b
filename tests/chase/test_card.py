"""From a sail to a prize, as the GM and the players press it."""

from dataclasses import replace

import pytest
from django.urls import reverse

from hazards.engine import commands as do
from hazards.engine.cargo import Lot
from hazards.engine.dice import Dice
from hazards.engine.pauses import Answer
from hazards.engine.rules.convoy import sailer
from others.roster import Roster
from tests.chase.sails import MARIGOLD
from tests.company import fleet
from tests.voyages.sailing import mark, order, pending, post, resolve, state, story
from tests.voyages.test_seat import Player
from tests.voyages.transfer.trips import file_of, imported, under_way
from voyages.log.players import PlayersLogbook
from voyages.models import Voyage

FIGHT = {"headline": "Boarded her", "fight": "on"}


def give_chase(voyage, **changes):
    order(voyage, do.Meet(ship=replace(MARIGOLD, **changes), response="chase"))


def alongside(voyage, **changes):
    give_chase(voyage, **changes)
    order(voyage, do.EndChase(outcome="alongside"))


def roll_round(voyage, ours, theirs):
    us, them = pending(voyage).call.rows
    mark(voyage, answers={us.key: Answer(ours), them.key: Answer(theirs)}, settles=True)


def log(client, voyage, **typed):
    return post(client, voyage, "order-incident", dialog=True, **FIGHT | typed)


def as_opened(client, voyage, route):
    form = client.get(reverse(route, args=[voyage.pk])).context["form"]
    return {it.name: it.value() for it in form if it.value() and it.name != "revision"}


def test_a_trader_is_run_down_fought_and_taken_and_all_of_it_is_undone(as_gm, voyage):
    before = state(voyage)
    give_chase(voyage)
    assert "34.2%" in as_gm.get(voyage.get_absolute_url()).text
    assert "A chase is on" in post(as_gm, voyage, "order-day").text
    for dice in ((20, 1), (11, 10)):
        post(as_gm, voyage, "order-round")
        roll_round(voyage, *dice)
    assert "Alongside Marigold" in as_gm.get(voyage.get_absolute_url()).text

    hers = {"their_fate": "struck", "their_damage_hull": "40", "their_hp_sails": "-30"}
    hers |= {"their_hands": "2", "their_gold": "100", "their_tons_1": "all", "their_tons_2": "5"}
    assert log(as_gm, voyage, damage="25", each_fate_cook="hurt", **hers).status_code == 204
    now = state(voyage)
    assert (now.ship.hull.hp, now.crew.officer("cook").state) == (275, "hurt")
    assert now.hold.purse == before.hold.purse + 100
    assert now.hold.cargo == [Lot("Brandy", 6), Lot("Wool", 5)]

    filled = as_opened(as_gm, voyage, "take-prize")
    assert post(as_gm, voyage, "take-prize", dialog=True, **filled).status_code == 204
    prize = state(Voyage.objects.get(ship__name="Marigold"))
    hurt = {it.kind: it.max_hp - it.hp for it in prize.ship.components if it.hp < it.max_hp}
    assert hurt == {"hull": 40, "sails": 30}
    assert (prize.hold.purse, prize.hold.cargo) == (320, [Lot("Wool", 15)])
    assert prize.crew.hands + state(voyage).crew.hands == before.crew.hands + 10 - 1
    assert state(voyage).stopped_for is None

    post(as_gm, voyage, "undo", confirmed="on")
    assert state(voyage) == now
    while fleet.fresh(voyage).last_step.number or pending(voyage):
        assert post(as_gm, voyage, "undo").status_code == 200
    assert state(voyage) == before


def test_a_player_tries_their_own_gambit_and_rolls_it(as_gm, as_stranger, voyage):
    give_chase(voyage)
    link = Player(as_stranger, voyage, "bosun").token
    page = as_stranger.get(f"/p/{link}/").text
    assert ("Crowd on sail" in page, "Drive the crew" in page) == (True, False)

    def attempt(gambit):
        url = reverse("players-gambit", args=[link, voyage.pk])
        return as_stranger.post(url, {"round": 1, "gambit": gambit}, headers={"HX-Request": "true"})

    assert "not yours to try" in attempt("drive").text
    assert "Your roll" in attempt("crowd_sail").text
    assert attempt("ruse").status_code == 409
    voyage.refresh_from_db()
    resolve(voyage, 20)
    roll_round(voyage, 10, 14)
    assert (state(voyage).chase.gap, state(voyage).chase.tried) == (2, ("crowd_sail",))
    page = as_stranger.get(f"/p/{link}/").text
    assert "Crowd on sail" not in page
    for each in (page, as_gm.get(voyage.get_absolute_url()).text):
        assert "19 against 18: the gap closed to 2." in each


def test_the_screen_shows_the_track(as_stranger, link, voyage):
    give_chase(voyage)
    assert "gap 3 · round 1 of 6" in as_stranger.get(f"{link.get_absolute_url()}screen/").text


def test_a_ruling_ends_it_and_she_sails_on(as_gm, voyage):
    give_chase(voyage)
    post(as_gm, voyage, "order-end-chase", dialog=True, outcome="escaped", reason="Fog came down")
    assert "clean away. Fog came down." in story(voyage, 0, PlayersLogbook)
    order(voyage)
    assert voyage.day == 1


def test_a_stranger_is_named_only_when_the_gm_says(as_gm, voyage):
    alongside(voyage, known=False)
    assert "A+fight+with+a+strange+sail" in as_gm.get(voyage.get_absolute_url()).text
    assert "Marigold" not in story(voyage, 0, PlayersLogbook)
    post(as_gm, voyage, "order-speak", word="recognised")
    told = story(voyage, 0, PlayersLogbook)
    assert "Marigold" not in told.removesuffix("The stranger proved to be Marigold.")
    assert [each.ship.known for each in Roster.of(fleet.fresh(voyage)).everyone] == [True]
    assert state(voyage).terms == "alongside"


def test_the_gms_own_words_are_the_story_of_a_fight(as_gm, voyage):
    alongside(voyage)
    log(as_gm, voyage, fight="", text="We swarmed over her rail", damage="25")
    assert "We swarmed over her rail." in story(voyage, 0, PlayersLogbook)


def test_all_who_are_left_of_a_sunk_ship_are_taken_aboard(as_gm, voyage):
    alongside(voyage)
    hands = state(voyage).crew.hands
    log(as_gm, voyage, their_fate="sunk", their_hands="5", survivors="all")
    assert (state(voyage).crew.hands, state(voyage).stopped_for) == (hands + 7, None)


def test_what_she_gives_up_goes_to_the_other_ship(as_gm, voyage):
    order(voyage, do.Buy(goods="Rum", tons=10))
    alongside(voyage)
    log(as_gm, voyage, each_lost_1="50%")
    assert state(voyage).hold.cargo == [Lot("Rum", 5)]
    assert Lot("Rum", 5) in state(voyage).stopped_for.cargo


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ({"their_damage_hull": "9000"}, "That sinks Marigold"),
        ({"their_damage_hull": "9", "their_hp_hull": "9"}, "but not both"),
        ({"their_hands": "5", "survivors": "8"}, "Only 7 of her hands are left"),
        ({"their_tons_1": "7"}, "to 6."),
    ],
)
def test_a_half_that_cannot_be_is_refused(as_gm, voyage, typed, says):
    alongside(voyage)
    before = state(voyage)
    assert says in log(as_gm, voyage, **typed).text
    assert state(voyage) == before


def test_a_link_fills_the_sheet_in(as_gm, voyage):
    query = {"headline": "A wreck", "damage": "2d6", "each_loot_1": "Tea", "each_tons_1": "2"}
    form = as_gm.get(reverse("order-incident", args=[voyage.pk]), query).context["form"]
    assert {name: form[name].value() for name in query} == query
    assert form.moves_cargo()


def test_a_company_waits_for_a_consorts_chase(as_gm, voyage):
    gull = fleet.fresh(fleet.capture(voyage))
    give_chase(gull)
    assert "Gull is in a chase" in post(as_gm, voyage, "order-day").text


def test_survivors_of_a_consort_are_taken_aboard(as_gm, voyage):
    gull = fleet.capture(voyage)
    fleet.order(gull, do.Incident(title="Holed", damage=Dice.parse("900")))
    fleet.order(gull, do.EndWreck(outcome="lost"))
    before, left = state(voyage).crew, state(gull).crew
    assert "Pick up the survivors" in as_gm.get(gull.get_absolute_url()).text
    filled = as_opened(as_gm, gull, "survivors") | {"rescuer": voyage.pk}
    assert post(as_gm, gull, "survivors", dialog=True, **filled).status_code == 204
    assert state(voyage).crew.hands == before.hands + left.hands > before.hands
    assert len(state(voyage).crew.officers) == len(before.officers) + 1
    post(as_gm, voyage, "undo", confirmed="on")
    assert (state(voyage).crew, state(gull).crew.hands) == (before, left.hands)


def test_a_chase_is_exported_in_mid_round_and_played_on(as_gm, gm, voyage):
    give_chase(voyage)
    post(as_gm, voyage, "order-round", gambit="drive")
    copy = under_way(imported(gm, file_of(voyage.ship.campaign)).campaign, "Petrel")
    for each in (voyage, copy):
        resolve(each, 1)
        roll_round(each, 20, 1)
    assert state(copy).chase == state(voyage).chase
    assert state(copy).chase.gap == 1


def test_a_gambit_is_told_while_its_round_is_still_to_roll(as_gm, as_stranger, link, voyage):
    give_chase(voyage)
    post(as_gm, voyage, "order-round", gambit="crowd_sail")
    resolve(voyage, 20)
    for page in (as_gm.get(voyage.get_absolute_url()), as_stranger.get(link.get_absolute_url())):
        assert "crowded on sail, and it held." in page.text


def test_a_player_aboard_a_prize_watches_the_flagships_chase(as_stranger, voyage):
    bosun = Player(as_stranger, voyage, "bosun")
    fleet.capture(voyage, master=state(voyage).crew.officer("bosun"))
    give_chase(fleet.fresh(voyage), known=False)
    page = as_stranger.get(f"/p/{bosun.token}/").text
    assert "gap 3 · round 1 of 6" in page
    assert "Marigold" not in page
    assert "my-gambit" not in page


def test_a_new_prize_is_reckoned_with_her_damage_and_her_crew(voyage):
    gull = fleet.capture(voyage, preset="sailing-ship", hands=20, damage={"sails": 30})
    assert state(voyage).company.consorts == (sailer(voyage.last_step.pack, state(gull)),)
    assert state(voyage).company.consorts[0].sails == 108
