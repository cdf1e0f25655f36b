from tests.voyages.forecasts.test_page import answered, page
from tests.voyages.jobs.inline_worker import run_jobs
from tests.voyages.sailing import put_to_sea
from voyages.models import Job


def test_the_last_result_stays_until_a_new_forecast_has_one(as_gm, campaign):
    voyage = put_to_sea(campaign, miles=200)
    answered(as_gm, voyage, runs=100)
    running = as_gm.post(page(voyage), {"runs": 120}, follow=True).text
    assert "Sailing her 120 times" in running
    assert "100 runs" in running
    cancelled = as_gm.post(page(voyage, "forecast-cancel"), follow=True).text
    assert "was cancelled" in cancelled
    assert "100 runs" in cancelled
    as_gm.post(page(voyage), {"runs": 140})
    run_jobs()
    assert "140 runs" in as_gm.get(page(voyage)).text
    assert Job.objects.get().done
