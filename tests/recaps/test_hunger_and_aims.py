from hazards.engine.commands import Steer
from hazards.engine.state import Options
from tests.aims.stakes import aim, press
from tests.recaps.test_draft import lines, recap
from tests.voyages.sailing import order, put_to_sea, story


def test_an_aim_that_was_done_is_not_crowded_out_by_changes_of_course(as_gm, campaign):
    voyage = put_to_sea(campaign, miles=9000, options=Options(route=True))
    order(voyage)
    press(as_gm, voyage, done=aim(voyage))
    voyage.refresh_from_db()
    for heading in range(10, 80, 10):
        order(voyage)
        order(voyage, Steer(heading=heading))
    assert "“Bring the bark” was done." in lines(recap(campaign).text)["Day 1"]


def test_days_of_hunger_are_told_as_that(campaign):
    loaded = {"food": 0, "water": 900}
    voyage = put_to_sea(campaign, options=Options(stores=True), loaded=loaded, pause="never")
    for _ in range(3):
        order(voyage)
    told = lines(recap(campaign).text)["Days 1–3"]
    assert told
    assert told in story(voyage, 3)
