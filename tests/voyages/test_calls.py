"""A day that pauses, answered by the GM."""

import pytest

from hazards.engine.commands import Appoint, ChosenWind, Day, Incident
from hazards.engine.dice import Dice
from hazards.engine.state import Options
from tests.voyages.sailing import (
    hazard,
    holder,
    order,
    pending,
    post,
    put_to_sea,
    resolve,
    state,
    story,
)
from voyages.log.gm import GmLogbook


def answer(client, voyage, do="resolve", key="", **fields):
    """Fields are named like `captain_value`, for the waiting call."""
    call = pending(voyage).call
    typed = {}
    for name, value in fields.items():
        post_name, _, field = name.partition("__")
        row = call.id if call.kind != "group" else f"{call.id}.{post_name}"
        typed[f"{row}:{field}" if field else name] = value
    return post(client, voyage, "mark-call", query=f"?do={do}&key={key}", call=call.id, **typed)


def rolls(voyage, day=1):
    return {roll.key: roll for roll in GmLogbook(voyage).days(day, day)[0].rolls}


@pytest.fixture
def fire(voyage):
    order(voyage, hazard("fire"))
    return voyage


def test_a_waiting_day_is_not_in_the_history_and_blocks_the_next(as_gm, fire):
    assert (fire.day, fire.steps.count()) == (0, 1)
    assert "a roll to finish first" in post(as_gm, fire, "order-day").text


def test_a_row_takes_a_die_or_a_total_and_the_app_rolls_the_rest(as_gm, voyage):
    order(voyage, hazard("storm", 1))
    typed = {"captain__value": " +5 ", "first_mate__total": "19", "first_mate__modifier": "−2"}
    answer(as_gm, voyage, **typed, bosun__edge="advantage")
    made = rolls(voyage)
    assert (made["storm.1.captain"].total, made["storm.1.captain"].typed) == (9, True)
    assert made["storm.1.first_mate"].total == 17
    bosun = made["storm.1.bosun"]
    assert (bosun.typed, len(bosun.faces), bosun.value) == (False, 2, max(bosun.faces))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"captain__value": "21"}, "A d20 shows 1 to 20, not 21."),
        ({"captain__value": "twelve"}, "Type the number"),
        ({"captain__value": "12", "captain__total": "16"}, "not both"),
    ],
)
def test_a_bad_die_is_named_beside_its_row_and_kept(as_gm, fire, typed, message):
    response = answer(as_gm, fire, bosun__value="7", **typed)
    assert response.status_code == 422
    assert message in response.text
    assert f'value="{typed["captain__value"]}"' in response.text
    assert 'value="7"' in response.text
    assert pending(fire).call.round == 1


def test_the_odds_follow_the_dice_and_saving_makes_nobody_stale(as_gm, voyage):
    order(voyage, hazard("fog"))
    revision = voyage.revision
    assert dict(pending(voyage).call.odds)["total_success"] == 0.5**3
    response = answer(as_gm, voyage, "save", captain__value=20, quartermaster__edge="advantage")
    assert dict(pending(voyage).call.odds)["total_success"] == 0.75 * 0.5
    assert "37.5%" in response.text
    assert voyage.revision == revision


def test_a_changed_dc_holds_and_a_hopeless_check_is_flagged(as_gm, fire):
    assert "cannot be won" in answer(as_gm, fire, "save", dc=30).text
    answer(as_gm, fire, dc=30)
    assert (pending(fire).call.round, pending(fire).call.dc) == (2, 30)


def test_a_second_click_on_resolve_does_not_settle_the_next_round(as_gm, fire):
    resolve(fire, 1)
    response = post(as_gm, fire, "mark-call", call="fire.1")
    assert (response.status_code, pending(fire).call.round) == (409, 2)
    assert "Fire, round 1 (5 minutes in): total failure" in response.text


def test_a_ruling_ends_it(as_gm, fire):
    answer(as_gm, fire, "end", reason="The druid called down rain")
    assert "The fire was brought to an end. The druid called down rain." in story(fire, 1)
    assert state(fire).ship.damage == 0


def test_rolling_on_stops_to_ask_when_the_hull_falls_below_half(as_gm, voyage):
    order(voyage, hazard("fire", 100))
    assert "hull has fallen below half" in answer(as_gm, voyage, "roll_on").text
    events = pending(voyage).played.events
    hull = [e.figures for e in events if e.kind == "damage" and e.figures["component"] == "hull"]
    assert hull[-1]["before"] >= 150 > hull[-1]["after"]


def test_a_vacant_post_fails_until_somebody_stands_in_or_fills_it(as_gm, voyage):
    order(voyage, Appoint(post="surgeon", former_leaves=True))
    order(voyage, hazard("fire"))
    assert "The post is vacant." in as_gm.get(voyage.get_absolute_url()).text
    cook = holder(voyage, "cook")
    answer(as_gm, voyage, "save", surgeon__stand_in=cook.key)
    assert pending(voyage).call.rows[3].officer_name == cook.name
    answer(as_gm, voyage, "save", captain__value=20)
    post(as_gm, voyage, "order-appoint", dialog=True, post="surgeon", name="Doc", bonus=9)
    captain, *_, surgeon, _ = pending(voyage).call.rows
    assert (captain.value, surgeon.officer_name, surgeon.bonus) == (20, "Doc", 9)
    resolve(voyage, 20)
    assert voyage.ship.officers.get(name="Doc").posts == ["surgeon"]


def test_nobody_stands_in_for_the_captain(as_gm, fire):
    answer(as_gm, fire, "save", captain__stand_in=holder(fire, "cook").key)
    assert pending(fire).call.rows[0].officer == holder(fire, "captain").key


def test_volunteers_are_chosen_and_counted(as_gm, campaign):
    voyage = put_to_sea(campaign, rules="open-muster")
    order(voyage, hazard("conflict"))
    five = ["captain", "first_mate", "bosun", "surgeon", "cook"]
    assert "At most 4" in answer(as_gm, voyage, "save", volunteers=five).text
    answer(as_gm, voyage, "save", volunteers=["surgeon"])
    assert [row.post for row in pending(voyage).call.rows] == ["surgeon", "crew"]


def test_an_incident_joins_the_day_where_it_stands(fire):
    resolve(fire, 1)
    order(fire, Incident(title="The powder went up", damage=Dice.parse("999")))
    assert (pending(fire), fire.status, fire.day) == (None, "wrecked", 1)
    kinds = [event.kind for event in GmLogbook(fire).days(1, 1)[0].events]
    assert kinds.index("check") < kinds.index("incident")


def test_a_roll_can_be_taken_back_and_a_round_gone_back_to(as_gm, fire):
    answer(as_gm, fire, "roll", "fire.1.bosun")
    assert pending(fire).call.rows[2].value is not None
    answer(as_gm, fire, "take_back", "fire.1.bosun")
    assert pending(fire).call.rows[2].value is None
    resolve(fire, 2)
    post(as_gm, fire, "step-back")
    assert [row.value for row in pending(fire).call.rows] == [2] * 5
    assert pending(fire).played.state.ship.damage == 0


@pytest.mark.parametrize(
    ("pause", "calls"),
    [
        ("never", []),
        ("checks", ["fog.1"]),
        ("officers", ["fog.1", "seamanship"]),
        ("all", ["wind.band", "wind.from", "wind.strength", "fog.1", "seamanship"]),
    ],
)
@pytest.mark.slow
def test_each_pause_setting_stops_where_it_says(as_gm, campaign, pause, calls):
    def sail(pause):
        voyage, seen = put_to_sea(campaign, options=Options(sailing="wind"), pause=pause), []
        order(voyage, hazard("fog", 14))
        while waiting := pending(voyage):
            seen.append(waiting.call.id)
            assert as_gm.get(voyage.get_absolute_url()).status_code == 200
            answer(as_gm, voyage)
        return seen, state(voyage)

    seen, after = sail(pause)
    assert [call for call in seen if not call.startswith(("fog.1.", "course"))] == calls
    assert after == sail("never")[1]


def test_00_on_a_d100_is_a_hundred(as_gm, campaign):
    voyage = put_to_sea(campaign, options=Options(sailing="wind"), pause="officers")
    order(voyage, Day(hazard="none", wind=ChosenWind(20)))
    assert dict(pending(voyage).call.odds) == {
        "critical": 0.03,
        "success": 0.47,
        "failure": 0.47,
        "fumble": 0.03,
    }
    answer(as_gm, voyage, "save", captain__value="00")
    assert dict(pending(voyage).call.odds)["fumble"] == 1


def test_each_incident_of_a_day_has_its_own_dice(voyage):
    pirates = Incident(title="Pirates", damage=Dice.parse("1d6"))
    order(voyage, pirates)
    order(voyage, hazard("fire"))
    order(voyage, pirates)
    order(voyage, pirates)
    resolve(voyage, 20)
    order(voyage, pirates)
    assert [key for key in rolls(voyage) if key.startswith("incident")] == [
        f"incident.{number}.damage" for number in (1, 2, 3)
    ]


@pytest.mark.parametrize(("kind", "shown"), [("fog", True), ("storm", False)])
def test_seamanship_odds_are_shown_only_on_a_day_when_it_is_rolled(as_gm, campaign, kind, shown):
    voyage = put_to_sea(campaign, options=Options(sailing="wind"))
    order(voyage, hazard(kind))
    assert ("Seamanship in this wind" in as_gm.get(voyage.get_absolute_url()).text) == shown
