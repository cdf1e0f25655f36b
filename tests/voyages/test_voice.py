from hazards.engine.commands import Incident
from hazards.engine.dice import Dice
from tests.voyages.sailing import hazard, order, put_to_sea, resolve
from voyages.log.entries import Entry
from voyages.log.gm import GmLogbook
from voyages.log.weight import Weight


def entry(voyage, day, book=GmLogbook):
    voyage.refresh_from_db()
    return Entry(book(voyage).days(day, day)[0], voyage.ship.name)


def test_a_day_has_a_weight_and_a_line_of_figures(campaign):
    voyage = put_to_sea(campaign)
    order(voyage)
    order(voyage)
    order(voyage, Incident(title="Pirates", damage=Dice.parse("20"), hands=-4))
    order(voyage, hazard("conflict", 20))
    resolve(voyage, 1)
    days = [entry(voyage, day) for day in (1, 2, 3)]
    assert [day.weight for day in days] == [Weight.ROUTINE, Weight.GRAVE, Weight.CRISIS]
    assert days[1].figures == "120 miles · hull −20 HP · 26 hands aboard"
    assert days[1].story.startswith(days[1].opening)
