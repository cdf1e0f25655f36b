from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from participation import services
from participation.forms import JobsForm
from voyages.views.bridge import posted_number
from voyages.views.dialogs import open_form, run_dialog
from voyages.views.officer_link import officer_aboard, run_for_officer


def standing_jobs(request: HttpRequest, voyage_id: int) -> HttpResponse:
    def save(form: JobsForm) -> None:
        services.choose_jobs(voyage=form.voyage, jobs=form.changed_jobs())

    return run_dialog(request, open_form(request, voyage_id, JobsForm), save)


@require_POST
def choose_job(request: HttpRequest, token: str, voyage_id: int) -> HttpResponse:
    officer, voyage = officer_aboard(token, voyage_id)
    jobs = {officer.key: request.POST.get("job", "")}
    return run_for_officer(request, token, lambda: services.choose_jobs(voyage=voyage, jobs=jobs))


@require_POST
def advise(request: HttpRequest, token: str, voyage_id: int) -> HttpResponse:
    officer, voyage = officer_aboard(token, voyage_id)
    day, choice = posted_number(request, "day"), request.POST.get("choice", "")
    return run_for_officer(
        request,
        token,
        lambda: services.advise(voyage=voyage, officer=officer, day=day, choice=choice),
    )
