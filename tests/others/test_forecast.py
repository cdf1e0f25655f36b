"""The chance of meeting each other ship."""

from django.urls import reverse

from hazards.engine.forecasts.simulation import forecast
from hazards.engine.others import OtherShip, Stint
from hazards.engine.state import Options
from tests.others.sea import eastward, put
from tests.voyages.jobs.inline_worker import run_jobs
from tests.voyages.sailing import order, pending, resolve
from voyages.forecasts.services import start_forecast


def test_it_names_those_that_she_meets_and_when(as_gm, campaign):
    voyage = eastward(campaign)
    put(voyage, (100, 0), name="Astern")
    order(voyage)
    resolve(voyage)
    put(voyage, (600, 5), name="Hulk")
    put(voyage, (840, 90), "hunt", name="Wolf", pace=130)
    put(voyage, (300, 0), "sail", (300, 900), name="Gone")
    start_forecast(voyage=voyage, runs=100)
    run_jobs()
    page = as_gm.get(reverse("voyage-forecast", args=[voyage.pk]))
    foretold = [(it.ship, it.share, it.usual_day) for it in page.context["report"].meetings]
    assert "<b>Hulk</b> in <b>100%</b> of runs, usually on day 5." in page.text

    met = {}
    while not voyage.ended:
        order(voyage)
        while waiting := pending(voyage):
            met.setdefault(waiting.call.name, voyage.day + 1)
            resolve(voyage)
    assert foretold == [(name, 1, day) for name, day in met.items()]
    assert list(met) == ["Hulk", "Wolf"]


def test_a_ship_that_leaves_is_met_only_by_the_runs_that_come_in_time(campaign):
    head = eastward(campaign, options=Options(sailing="wind")).last_step
    hulk = OtherShip(id="hulk", name="Hulk", pace=1, at=(300, 0))

    def days_met(ends):
        tally = forecast(head.pack, head.state, 40, "seed", stints=(Stint(hulk, 1, ends),))
        return tally.met["hulk"]

    always = days_met(None)
    last = sorted(always)[len(always) // 2]
    assert len(always) > 2
    assert days_met(last + 1) == {day: runs for day, runs in always.items() if day <= last}
