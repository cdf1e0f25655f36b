from dataclasses import replace
from types import SimpleNamespace

import pytest

from hazards.engine.commands import ChosenWind, Day, Incident, SetOptions
from hazards.engine.dice import Dice
from hazards.engine.events import hazards, people, port, sailing, ship
from hazards.engine.packs import built_in
from hazards.engine.packs.files import pack_data, pack_from
from hazards.engine.pauses import Answer
from hazards.engine.state import Options
from tests.voyages.sailing import hazard, mark, order, pending, put_to_sea, resolve
from voyages.log.entries import Entry
from voyages.log.gm import GmLogbook
from voyages.log.importance import Importance
from voyages.log.players import PlayersLogbook
from voyages.log.sentences import sentence
from voyages.log.telling import Telling
from voyages.log.types import LogDay
from voyages.templatetags.log_words import left_aboard

STANDARD = built_in("standard")


def entry(voyage, day, book=GmLogbook):
    voyage.refresh_from_db()
    return Entry(book(voyage).days(day, day)[0], voyage.ship.name)


def told(*events, day=1, pack=STANDARD):
    telling = Telling(day, "Petrel", list(events), pack)
    return Entry(LogDay(day, events=list(events), telling=telling), "Petrel")


def arose(kind, dc, pack=STANDARD):
    it = pack.hazards[kind]
    severity = it.severity_at(dc).text
    return hazards.HazardArose(hazard=kind, name=it.name, text=it.opening, dc=dc, severity=severity)


def blow(component, name, amount, source):
    figures = {"amount": amount, "before": 100, "after": 100 - amount}
    return ship.Damaged(component=component, name=name, type="fire", source=source, **figures)


def fire_round(round, result):
    figures = {"round": round, "minutes": 5 * round, "dc": 10, "passes": 1, "failures": 4}
    return hazards.HazardFaced(hazard="fire", name="Fire", result=result, text="So.", **figures)


def test_a_day_has_a_weight_and_a_line_of_figures(campaign):
    voyage = put_to_sea(campaign)
    order(voyage)
    order(voyage)
    order(voyage, Incident(title="Pirates", damage=Dice.parse("20"), hands=-4))
    order(voyage, hazard("conflict", 20))
    resolve(voyage, 1)
    days = [entry(voyage, day) for day in (1, 2, 3)]
    assert [day.importance for day in days] == [
        Importance.ROUTINE,
        Importance.GRAVE,
        Importance.CRISIS,
    ]
    assert days[1].figures == "120 miles · hull −20 HP · 26 hands aboard"
    assert days[1].opening == "Pirates."


@pytest.mark.parametrize("kind", STANDARD.hazards)
def test_each_severity_has_several_happenings_and_none_is_a_choice(kind):
    for row in STANDARD.hazards[kind].severity.rows:
        stories = {told(arose(kind, row.dc), day=day).story for day in range(40)}
        assert len(stories) >= 4
        assert not [each for each in stories if ", or " in each or "{" in each]


def test_an_older_pack_gains_happenings_only_where_it_kept_the_standard_words():
    data = pack_data(STANDARD)
    for each in data["hazards"].values():
        for table in (each, *each["severity"]["rows"]):
            del table["happenings"]
    assert pack_from(dict(data)) == STANDARD
    data["hazards"]["fog"]["severity"]["rows"][0]["text"] = "green mist, or {ash}"
    pack = pack_from(data)
    assert {told(arose("fog", 10, pack), day=day, pack=pack).story for day in (1, 2)} == {
        "Fog closed in: green mist.",
        "Fog closed in: {ash}.",
    }


def test_a_revealed_quarrel_names_its_parties():
    quarrel = people.Quarrel(
        name="", text="", first="Wick", second="Old Hesk", first_id="a", second_id="b"
    )
    stories = [told(arose("conflict", 20), quarrel, day=day).story for day in range(4)]
    assert any(each.startswith("Wick and Old Hesk came to blows over a") for each in stories)
    assert all(each.count("Wick") == each.count("Old Hesk") == 1 for each in stories)


def test_the_gm_reads_the_players_words_and_they_tell_no_hidden_dc_or_seed(campaign):
    stories = set()
    for dc, seed in ((10, "one"), (20, "two")):
        voyage = put_to_sea(campaign, hide_dcs=True, seed=seed)
        order(voyage, hazard("fog", dc))
        resolve(voyage, 1)
        stories |= {entry(voyage, 1, book).opening for book in (GmLogbook, PlayersLogbook)}
        assert entry(voyage, 1).story == entry(voyage, 1, PlayersLogbook).story
    assert len(stories) == 1
    assert stories < set(STANDARD.hazards["fog"].happenings)


def test_a_changed_option_is_told_to_the_gm_alone(as_gm, link, voyage):
    before = entry(voyage, 0).story
    order(voyage, SetOptions(options=replace(voyage.last_step.state.options, stores=True)))
    assert entry(voyage, 0).story == before
    assert "Food and water are now counted." in as_gm.get(voyage.get_absolute_url()).text
    assert "now counted" not in as_gm.get(link.get_absolute_url()).text
    assert entry(voyage, 0, PlayersLogbook).log.events[-1].kind == "option"


def test_an_incident_in_mid_fire_keeps_its_own_damage():
    day = told(
        fire_round(1, "failure"),
        blow("sails", "Sails", 20, "Fire"),
        hazards.IncidentLogged(title="A ram"),
        blow("hull", "Hull", 20, "Incident"),
        fire_round(2, "success"),
        blow("helm", "Helm", 20, "Fire"),
    )
    fire, _, ram = day.story.lower().partition("a ram.")
    assert ("the sails and the helm" in fire, "hull" in fire) == (True, False)
    assert ("the hull" in ram, "helm" in ram) == (True, False)
    assert day.account[2] == "Meanwhile: A ram."


def test_two_components_of_one_name_are_told_apart():
    day = told(blow("a", "Cannon", 20, "Fire"), blow("b", "Cannon", 30, "Fire"))
    assert "the cannon and another cannon" in day.story.lower()
    assert day.figures == "Cannon −20 HP · another cannon −30 HP"


@pytest.mark.parametrize("beyond", [0, 1])
def test_armour_that_soaks_damage_is_told(campaign, beyond):
    options = Options(sailing="wind", wind_damage="any_failure")
    voyage = put_to_sea(campaign, options=options, rules="none", pause="all")
    armour = voyage.last_step.state.ship.armour
    order(voyage, Day(wind=ChosenWind(20)))
    typed = {"seamanship": Answer(90), "wind.damage": Answer(total=armour + beyond)}
    while waiting := pending(voyage):
        answers = {row.key: typed[row.key] for row in waiting.call.rows if row.key in typed}
        mark(voyage, answers=answers, settles=True)
    day = entry(voyage, 1, PlayersLogbook)
    assert "armour" in day.story
    stopped = f"{armour} of {armour + beyond}" if beyond else f"all {armour}"
    assert f"Her armour stopped {stopped} damage." in day.account


def test_weather_goes_beneath_what_mattered():
    wind = sailing.WindFound(
        strength=17, band="Light wind", blows_from="SW", point="quarter", stormy=False
    )
    day = told(wind, sailing.Arrived(place="Far Skerry"))
    assert (day.story, day.figures) == ("She arrived at Far Skerry.", "Light wind SW")


def test_nothing_is_told_as_none_of_something():
    refit = port.RefitOrdered(days=0, price=20)
    assert sentence(refit) == "The yard put her to rights on the spot, for 20 gp."
    assert told(refit).story == "The yard put her to rights on the spot."
    assert left_aboard(SimpleNamespace(food_days=0, water_days=1)) == "water for 1 day but no food"


def test_a_waypoint_with_no_name_is_not_read_aloud_by_its_number():
    bare, cape = (sailing.PassedWaypoint(place=name) for name in ("Waypoint 2", "North Bank"))
    assert told(bare).story == "She began a new leg of her course."
    assert told(bare, cape).story == "She passed North Bank."
    assert told(sailing.Arrived(place="Waypoint 3")).story == "She arrived at a point on the chart."


def test_waypoints_are_told_together_where_she_passed_the_last():
    capes = [sailing.PassedWaypoint(place=name) for name in ("The Sisters", "North Bank")]
    assert told(*capes).story == "She passed The Sisters and North Bank."
    day = told(capes[0], arose("fog", 10), capes[1])
    assert day.story.endswith(" She passed The Sisters and North Bank.")
