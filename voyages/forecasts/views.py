from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import retarget

from common.refusals import Refusal
from voyages.access import gm_voyage
from voyages.forecasts import services
from voyages.forecasts.forms import ForecastForm
from voyages.forecasts.question import QUESTION, TALLIES
from voyages.forecasts.report import Report
from voyages.jobs import services as jobs
from voyages.log.gm import GmLogbook
from voyages.models import Job, Voyage


@require_http_methods(["GET", "HEAD", "POST"])
def forecast(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage = gm_voyage(request, voyage_id)
    head, job, status = voyage.last_step, _job(voyage), 200
    asked = QUESTION.load(job.details) if job else None
    form = ForecastForm(
        request.POST if request.method == "POST" else None,
        initial={"runs": asked.runs, **asdict(asked.what_ifs)} if asked else None,
        pack=head.pack,
        state=head.state,
    )
    if form.is_valid():
        try:
            runs = form.cleaned_data["runs"]
            services.start_forecast(voyage=voyage, runs=runs, what_ifs=form.what_ifs())
            return redirect("voyage-forecast", voyage.pk)
        except services.TooManyRuns as refusal:
            form.add_error("runs", str(refusal))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = 409
    if status == 200 and form.errors:
        status = 422
    context = _answer(voyage, job) | {
        "form": form,
        "why_not": services.why_not(voyage),
        "busy": jobs.running_forecast(voyage.ship.campaign_id),
    }
    return render(request, "voyages/forecasts/forecast.html", context, status=status)


@require_safe
def watch(request: HttpRequest, voyage_id: int) -> HttpResponse:
    """While nothing else changes only the bar is sent, so that Cancel stays under the pointer."""
    voyage = gm_voyage(request, voyage_id)
    job = _job(voyage)
    if request.GET.get("seen") != _version(voyage, job):
        answer = render(request, "voyages/forecasts/_answer.html", _answer(voyage, job))
        return retarget(answer, "#answer")
    if job and job.running:
        return render(request, "voyages/forecasts/_progress.html", {"job": job})
    return HttpResponse(status=204)


@require_POST
def cancel(request: HttpRequest, voyage_id: int) -> HttpResponse:
    if job := _job(gm_voyage(request, voyage_id)):
        jobs.cancel(job=job)
    return redirect("voyage-forecast", voyage_id)


@require_POST
def retry(request: HttpRequest, voyage_id: int) -> HttpResponse:
    if job := _job(gm_voyage(request, voyage_id)):
        try:
            jobs.retry(job=job)
        except Refusal as refusal:
            messages.error(request, str(refusal))
    return redirect("voyage-forecast", voyage_id)


def _forecasts(voyage: Voyage) -> QuerySet[Job]:
    return voyage.jobs.filter(kind=Job.Kind.FORECAST)


def _job(voyage: Voyage) -> Job | None:
    return _forecasts(voyage).last()


def _version(voyage: Voyage, job: Job | None) -> str:
    """Changes whenever the page must be redrawn for more than its progress bar."""
    if job is None:
        return ""
    return f"{job.pk}-{job.status}-{job.stalled:d}-{voyage.revision}"


def _answer(voyage: Voyage, job: Job | None) -> dict[str, Any]:
    """The latest job, and the latest result, which is an earlier job's until this one is done."""
    context: dict[str, Any] = {"voyage": voyage, "job": job, "version": _version(voyage, job)}
    if job is None:
        return context
    context["runs"] = QUESTION.load(job.details).runs
    if finished := job if job.done else _forecasts(voyage).filter(status=Job.Status.DONE).last():
        question = QUESTION.load(finished.details)
        context["question"], context["book"] = question, GmLogbook(voyage)
        context["out_of_date"] = question.revision != voyage.revision
        context["report"] = Report(question, TALLIES.validate_json(finished.content))
    return context
