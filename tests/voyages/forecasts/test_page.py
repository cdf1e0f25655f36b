import re
from collections import Counter
from html import unescape

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from hazards.engine import commands as do
from hazards.engine.route import TypedLeg
from hazards.engine.state import Options
from tests.voyages.jobs.inline_worker import let_time_pass, run_jobs
from tests.voyages.sailing import hazard, order, put_to_sea, resolve
from voyages.forecasts import histogram, services
from voyages.forecasts.question import QUESTION, TALLIES
from voyages.jobs import worker
from voyages.models import Job, Voyage
from voyages.templatetags.forecast_figures import chance, margin, points


@pytest.fixture
def voyage(campaign):
    return put_to_sea(campaign, preset="knorr", miles=400, options=Options(sailing="wind"))


def page(voyage, name="voyage-forecast"):
    return reverse(name, args=[voyage.pk])


def answered(client, voyage, **asked):
    assert client.post(page(voyage), {"runs": 100} | asked).status_code == 302
    run_jobs()
    return client.get(page(voyage)).text


def watching(response):
    return unescape(re.search(r'hx-get="([^"]*watch[^"]*)"', response.text)[1])


def test_before_she_sails(as_gm, voyage):
    assert 'value="2000"' in as_gm.get(page(voyage)).text
    text = answered(as_gm, voyage)
    (tally,) = TALLIES.validate_json(Job.objects.get().content)
    for outcome in ("arrived", "mutiny", "swamped", "wrecked"):
        shown = f"{chance(tally.chance(outcome))} <small>{margin(tally.margin(outcome))}</small>"
        assert re.search(f'<div class="{outcome}"><dt>\\w+</dt><dd>{shown}', text)
    for heading in ("Before she sails", "Days to arrival", "Likely damage", "most harm", "assumes"):
        assert heading in text
    assert "Stores" not in text
    assert "Out of date" not in text


def test_what_ifs_stand_side_by_side(as_gm, voyage):
    assert not {"fill", "repairs", "stores"} & as_gm.get(page(voyage)).context["form"].fields.keys()
    order(voyage, do.Appoint(post="bosun"))
    order(voyage, do.Incident(title="A reef", seaworthiness=-20))
    asked = {"fill": "bosun", "captain": "on", "bonus": "+3", "seamanship": "30%"}
    text = answered(as_gm, voyage, **asked, climate="trades", repairs="on", runs="300")
    assert re.findall(r'<th scope="row">([^<]+) <small>([^<]*)', text) == [
        ("As she stands", ""),
        ("Bosun’s post filled", "at +4"),
        ("A better captain", "bonuses +3, Seamanship +30"),
        ("Another climate", "Trades"),
        ("Repairs first", "20 days and 2,000 gp in a yard"),
    ]
    assert 'class="badge good">+' in text
    assert '<option value="trades" selected>' in text


def test_the_stores_that_she_needs(as_gm, campaign):
    legs = [TypedLeg("Midway", 120, port=True), TypedLeg("<b>Skerry", 300)]
    options, loaded = Options(route=True, ports=True, stores=True), {"food": 28, "water": 20}
    voyage = put_to_sea(
        campaign, preset="knorr", legs=legs, rules="none", options=options, loaded=loaded
    )
    text = answered(as_gm, voyage, stores="on")
    assert "goes without in 100% of runs" in text
    assert "28<small>enough aboard" in text
    assert "28<small><b>8 short" in text
    assert "Then to &lt;b&gt;Skerry" in text
    assert "<b>Skerry" not in text


def test_a_forecast_changes_nothing_and_tells_the_players_nothing(as_gm, voyage, campaign):
    def standing():
        campaign.refresh_from_db()
        return campaign.player_changes, Voyage.objects.values().get()

    before = standing()
    answered(as_gm, voyage)
    assert standing() == before
    assert QUESTION.load(Job.objects.get().details).seed != voyage.seed


@pytest.mark.slow
def test_the_page_follows_its_job(as_gm, voyage):
    watch = watching(as_gm.post(page(voyage), {"runs": 2000}, follow=True))
    worker.work()
    bar = as_gm.get(watch)
    assert f'value="{Job.objects.get().percent}"' in bar.text
    assert "HX-Retarget" not in bar
    run_jobs()
    answer = as_gm.get(watch)
    assert answer["HX-Retarget"] == "#answer"
    assert "Days to arrival" in answer.text
    assert as_gm.get(watching(answer)).status_code == 204
    order(voyage)
    assert "Out of date" in as_gm.get(watching(answer)).text
    assert "From day 1" in answered(as_gm, voyage)


def test_cancelling_failing_and_trying_again(as_gm, voyage):
    as_gm.post(page(voyage), {"runs": 100})
    assert "was cancelled" in as_gm.post(page(voyage, "forecast-cancel"), follow=True).text
    as_gm.post(page(voyage, "forecast-retry"))
    while worker.take_chunk():
        let_time_pass()
    text = as_gm.get(page(voyage)).text
    assert "The forecast failed" in text
    assert "Try again" in text
    as_gm.post(page(voyage, "forecast-retry"))
    run_jobs()
    assert "Days to arrival" in as_gm.get(page(voyage)).text


def test_a_second_forecast_is_refused_with_the_way_to_the_first(as_gm, voyage, campaign):
    as_gm.post(page(voyage), {"runs": 100})
    refused = as_gm.post(page(put_to_sea(campaign)), {"runs": 100})
    assert refused.status_code == 409
    assert "one forecast at a time" in refused.text
    assert f'href="{page(voyage)}"' in refused.text


@pytest.mark.parametrize("runs", ["0", "-5", "100,001", "many", "2.5", ""])
def test_bad_runs(as_gm, voyage, runs):
    refused = as_gm.post(page(voyage), {"runs": runs, "captain": "on", "bonus": "7"})
    assert refused.status_code == 422
    assert list(refused.context["form"].errors) == ["runs"]
    assert 'value="7"' in refused.text
    assert not Job.objects.exists()


def test_a_bonus_without_its_tick_is_not_ignored(as_gm, voyage):
    refused = as_gm.post(page(voyage), {"runs": 100, "bonus": "7"})
    assert (refused.status_code, list(refused.context["form"].errors)) == (422, ["bonus"])
    assert "Tick “She had a better captain”" in refused.text


def test_the_cap_on_days_says_how_many_runs_would_do(as_gm, campaign):
    voyage = put_to_sea(campaign, miles=48_000)
    refused = as_gm.post(page(voyage), {"runs": "100,000"})
    assert refused.status_code == 422
    assert "ask for 31,250 runs or fewer" in refused.text
    assert as_gm.post(page(voyage), {"runs": "31,250"}).status_code == 302
    question = QUESTION.load(Job.objects.get().details)
    assert question.runs * question.most_days <= services.DAYS_IN_ALL


def test_a_waiting_roll_is_owned_up_to_and_a_mutiny_must_end_first(as_gm, voyage):
    order(voyage, hazard("conflict", 25))
    assert "A roll was waiting" in answered(as_gm, voyage)
    resolve(voyage, die=1)
    refused = as_gm.post(page(voyage), {"runs": 100})
    assert refused.status_code == 409
    assert "waiting for your word" in refused.text
    order(voyage, do.EndMutiny(outcome="seized"))
    assert "nothing left to forecast" in as_gm.get(page(voyage)).text


@pytest.mark.slow
def test_when_no_run_arrives(as_gm, campaign):
    voyage = put_to_sea(campaign, preset="rowboat", miles=30_000, rules="none")
    text = answered(as_gm, voyage)
    assert "She made Far Skerry in no run." in text
    assert "still out after 1,000 days" in text


@pytest.mark.parametrize("name", ["voyage-forecast", "forecast-cancel", "forecast-retry"])
def test_only_her_gms_may_ask(as_other_gm, as_stranger, voyage, name):
    for client in (as_other_gm, as_stranger):
        assert client.post(page(voyage, name), {"runs": 100}).status_code == 404
        assert client.get(page(voyage, "forecast-watch")).status_code == 404


@pytest.mark.parametrize(
    "arrivals", [{1: 9}, {7: 5, 8: 1}, dict.fromkeys(range(3, 1001), 1), {20: 500, 21: 9, 900: 1}]
)
def test_the_histogram_holds_every_arrival_inside_its_frame(arrivals):
    picture = histogram.histogram(Counter(arrivals))
    assert sum(bar.share for bar in picture.bars) == pytest.approx(1)
    assert all(0 <= bar.x < bar.x + bar.width <= histogram.WIDTH for bar in picture.bars)
    assert len(picture.bars) <= histogram.MOST_BARS
    assert 2 <= len(picture.labels) <= histogram.MOST_LABELS


def test_rounding_hides_neither_a_rare_loss_nor_a_margin():
    shares = [0, 0.0002, 0.5, 0.9998, 1]
    assert list(map(chance, shares)) == ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]
    assert (margin(0.00004), points(-0.05)) == ("±0.1", "−5.0")


def test_from_an_anchorage_with_no_destination(as_gm, voyage):
    order(voyage, do.Steer(heading=270))
    order(voyage, do.Anchor())
    text = answered(as_gm, voyage, miles=200, reef="on", coast="on")
    assert "makes a point 200 miles west" in text
    Campaign.objects.update(unit="leagues")
    assert "a point 67 leagues west" in as_gm.get(reverse("voyage-forecast", args=[voyage.pk])).text
    assert "Reefing and coasting" in text
    assert all(
        tally.chance("arrived") > 0.5 for tally in TALLIES.validate_json(Job.objects.get().content)
    )
