import re

import pytest
from django.urls import reverse

from campaigns.calendars import GREGORIAN
from campaigns.services import set_calendar
from hazards.engine.commands import ChosenWind, Day, Incident
from hazards.engine.dice import Dice
from hazards.engine.pauses import Answer
from hazards.engine.state import Options
from tests.voyages.sailing import hazard, mark, order, post, put_to_sea, resolve, story, whole_log
from voyages.log import colour
from voyages.log.entries import Entry
from voyages.log.gm import GmLogbook
from voyages.log.types import LogDay
from voyages.stored import FORMAT, event_from_row

WIND = {"band": "Breeze", "blows_from": "W", "point": "beam", "stormy": False}
STORM = {"name": "Storm", "hazard": "storm", "text": "", "dc": 15, "severity": ""}


def days_on(client, voyage, **query):
    page = client.get(voyage.get_absolute_url(), query).text
    return [int(day) for day in re.findall(r'<article[^>]* id="day-(\d+)"', page)]


def event(kind, figures):
    return event_from_row(kind, figures, FORMAT)


def test_a_fire_is_told_once_with_its_damage_summed(campaign):
    voyage = put_to_sea(campaign, pause="all", options=Options(repair=False, morale=False))
    order(voyage, hazard("fire"))
    for round, (die, damage, pick) in enumerate([(1, 20, 2), (1, 10, 2)], start=1):
        resolve(voyage, die)
        for key, value in {"damage": damage, "spread": 1, "pick.1": pick}.items():
            mark(voyage, answers={f"fire.{round}.{key}": Answer(value)}, settles=True)
    resolve(voyage, 20)
    told = story(voyage, 1)
    assert told.count("The fire drove the hands back") == 1
    assert told.index("They fought it for 15 minutes.") < told.index("The flames were smothered")
    entry = Entry(GmLogbook(voyage).days(1, 1)[0], "Petrel")
    assert entry.figures == "108 miles · hull −20 HP · sails −30 HP · quality now +2"


def test_quiet_days_fold_unless_something_is_written_on_one(as_gm, voyage):
    for _ in range(5):
        order(voyage)
    assert "Five quiet days, and 600 miles." in as_gm.get(whole_log(voyage)).text
    post(as_gm, voyage, "day-notes", 3, dialog=True, public="A *whale*")
    page = as_gm.get(whole_log(voyage)).text
    assert re.findall(r"Days \d–\d", page) == ["Days 4–5", "Days 1–2"]
    assert "A <em>whale</em>" in page


def test_there_are_sixty_lines_of_colour_and_none_repeats_in_a_fortnight():
    lines = [line for weather in colour.LINES.values() for line in weather]
    assert len(set(lines)) == len(lines) >= 60
    for strength in (0, 10, 20, 40):
        wind = [event("wind", {"strength": strength} | WIND)]
        told = [colour.line(LogDay(day, events=wind), "Petrel") for day in range(1, 60)]
        assert all(len(set(told[day : day + 14])) == 14 for day in range(45))


@pytest.mark.parametrize(("strength", "weather"), [(1, "calm"), (20, "fresh"), (27, "hard")])
def test_the_colour_fits_the_weather(campaign, strength, weather):
    voyage = put_to_sea(campaign, options=Options(sailing="wind"))
    order(voyage, Day(hazard="none", wind=ChosenWind(strength)))
    assert story(voyage, 1).startswith(tuple(colour.LINES[weather]))


@pytest.mark.slow
def test_the_log_is_filtered_and_loads_older_days(as_gm, campaign):
    voyage = put_to_sea(campaign, miles=9000, rules="none")
    for day in range(1, 46):
        order(voyage)
        if day == 2:
            order(voyage, Incident(title="A reef", damage=Dice.parse("20")))
        if day == 20:
            order(voyage, Incident(title="Fever", hands=-1))
    assert days_on(as_gm, voyage) == [45]
    assert days_on(as_gm, voyage, show="all") == list(range(45, 37, -1))
    assert "since=8" in as_gm.get(voyage.get_absolute_url(), {"show": "all"}).text
    assert days_on(as_gm, voyage, show="all", since=8) == list(range(45, 7, -1))
    assert days_on(as_gm, voyage, show="damage") == [2]
    assert days_on(as_gm, voyage, show="crew") == [20]
    assert days_on(as_gm, voyage, show="?", since="²") == days_on(as_gm, voyage, show="all")


def test_a_note_cannot_carry_markup_or_a_script(as_gm, link, voyage):
    text = "<img src=x onerror=alert(1)> [a](javascript:alert(1)) ![b](http://example.com/b.png)"
    post(as_gm, voyage, "day-notes", 0, dialog=True, public=text)
    page = as_gm.get(link.get_absolute_url()).text
    assert "&lt;img src=x" in page
    assert "<img" not in page
    assert 'href="javascript' not in page


def test_a_stale_note_does_not_erase_a_newer_one(as_gm, as_co_gm, voyage):
    opened = as_gm.get(reverse("day-notes", args=[voyage.pk, 0])).context["form"]["opened"].value()
    post(as_co_gm, voyage, "day-notes", 0, dialog=True, public="Theirs", gm="Their secret")
    response = post(as_gm, voyage, "day-notes", 0, dialog=True, public="Mine", opened=opened)
    assert response.status_code == 409
    assert "This has since become Theirs." in response.text
    post(as_gm, voyage, "day-notes", 0, dialog=True, **response.context["form"].data.dict())
    assert dict(voyage.notes.values_list("kind", "text")) == {
        "public": "Mine",
        "gm": "Their secret",
    }


def test_days_are_dated_by_the_campaigns_calendar(as_gm, campaign, link):
    set_calendar(campaign=campaign, calendar=GREGORIAN)
    voyage = put_to_sea(campaign, start_date=GREGORIAN.ordinal(1492, 2, 28))
    order(voyage)
    for url in (voyage.get_absolute_url(), reverse("players-voyage", args=[link.token, voyage.pk])):
        assert "Day 1 <small>29 February 1492</small>" in as_gm.get(url).text


def blow(name, amount, after=9):
    figures = {"component": name.lower(), "name": name, "type": "fire", "source": "fire"}
    return event("damage", figures | {"amount": amount, "before": after + amount, "after": after})


def fall(before, after, reason):
    return event("quality", {"amount": -1, "before": before, "after": after, "reason": reason})


def went_without(store, days):
    return event("went_without", {"store": store, "days": days})


def sailed(miles):
    flags = dict.fromkeys(("rowed", "slowed", "short_handed", "astray"), False)
    return event("sailed", {"miles": miles, "heading": "N", **flags})


def reckoned(passed):
    return event("navigation", {"officer": "Ada", "passed": passed})


@pytest.mark.parametrize(
    ("events", "told", "figures"),
    [
        (
            [blow("Hull", 20), blow("Ballista 1", 32)],
            "The hull and Ballista 1 took a terrible burning.",
            "Hull −20 HP · Ballista 1 −32 HP",
        ),
        (
            [blow("Hull", 20), blow("Ballista 1", 32), blow("Sails", 5)],
            "The hull and Ballista 1 took a terrible burning, and the sails did not escape.",
            "Hull −20 HP · Ballista 1 −32 HP · sails −5 HP",
        ),
        (
            [blow("Hull", 20, 0), blow("Sails", 20, 0), event("wrecked", {})],
            "She lost the use of the sails. Her hull gave way.",
            "Hull and sails −20 HP each",
        ),
        (
            [
                *(went_without("food", 1), fall(-1, -2, "hunger")),
                *(went_without("water", 1), fall(-2, -3, "thirst")),
            ],
            "There was no food or water to go round.",
            "Quality now −3",
        ),
        ([reckoned(True), sailed(12)], "", "12 miles"),
        (
            [reckoned(False), sailed(12)],
            "Ada had no idea where they were, and guessed right.",
            "12 miles",
        ),
        (
            [
                event("seamanship", {"officer": "Ada", "result": "critical", "hove_to": False}),
                sailed(0),
            ],
            "",
            "No way made",
        ),
    ],
)
def test_a_day_reads_as_prose(events, told, figures):
    entry = Entry(LogDay(1, events=events), "Petrel")
    assert (entry.story, entry.figures) == (told, figures)


def test_two_headlines_make_one_phrase():
    events = [event("hazard", STORM), event("wrecked", {})]
    assert Entry(LogDay(1, events=events), "Petrel").headline == "Storm and wreck"


def test_a_fire_under_way_shows_its_last_round_and_keeps_the_rest_beneath(as_gm, campaign):
    voyage = put_to_sea(campaign)
    order(voyage, hazard("fire"))
    for _ in range(2):
        resolve(voyage, 1)
    shown, _, beneath = as_gm.get(voyage.get_absolute_url()).text.partition("The rolls")
    assert re.findall(r"round (\d) \(", shown) == ["2"]
    assert re.findall(r"round (\d) \(", beneath) == ["1", "2"]


def test_the_bridge_says_why_a_ship_with_no_helm_strays(as_gm, voyage):
    assert "With no helm" not in as_gm.get(voyage.get_absolute_url()).text
    order(voyage, Incident(title="A kraken", damage=Dice.parse("60"), components=["helm"]))
    assert "With no helm she goes astray" in as_gm.get(voyage.get_absolute_url()).text


def test_a_voyage_with_no_purse_is_not_said_to_have_one():
    reward = event("rewarded", {"title": "A letter", "amount": 500, "purse": None, "secret": False})
    refit = event("refit", {"price": 600, "days": 1})
    assert Entry(LogDay(1, events=[reward, refit]), "Petrel").figures == "600 gp spent"
