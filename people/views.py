from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from people import deeds, services
from people.forms.company import NameAHandForm, PersonForm
from people.forms.jobs import JobsForm
from people.forms.suspects import SuspectsForm
from people.jobs import services as jobs
from ships.crew_lists import crew_list
from ships.duties import ship_duties
from ships.models import Officer, Ship
from ships.views.access import gm_ship
from voyages.log.entries import Entry
from voyages.log.gm import GmLogbook
from voyages.log.several import chosen_days, open_books
from voyages.models import Voyage
from voyages.views.dialogs import open_form, run_dialog
from voyages.views.officer_link import officer_aboard, run_for_officer

VOYAGES_A_PAGE = 5


@gm_ship
def person(request: HttpRequest, ship: Ship, officer_id: int) -> HttpResponse:
    # They may have crossed to another ship since the link was made.
    row = get_object_or_404(Officer, ship__campaign=ship.campaign_id, pk=officer_id).record
    listed = crew_list([row], ship_duties(row.ship)).aboard
    days = deeds.days_naming(row)
    voyages = Voyage.objects.filter(pk__in=days).select_related("ship__campaign", "head")
    page = Paginator(voyages.order_by("-pk"), VOYAGES_A_PAGE).get_page(request.GET.get("page"))
    shown = list(page)[::-1]
    books = open_books(GmLogbook, shown)
    read = chosen_days({book: days[book.voyage_id] for book in books})
    context = {
        "campaign": ship.campaign,
        "ship": row.ship,
        "person": row,
        "posts": listed[0].posts if listed else "",
        "page": page,
        "voyages": [
            (each, [Entry(day, each.ship.name) for day in read[book]])
            for each, book in zip(shown, books, strict=True)
        ],
    }
    return render(request, "people/person.html", context)


def change_person(request: HttpRequest, voyage_id: int, key: str) -> HttpResponse:
    def save(form: PersonForm) -> None:
        revision = form.cleaned_data["revision"]
        services.change_person(
            voyage=form.voyage, revision=revision, edit=form.command(), secrets=form.secrets()
        )

    return run_dialog(request, open_form(request, voyage_id, PersonForm, key=key), save)


def name_a_hand(request: HttpRequest, voyage_id: int) -> HttpResponse:
    def save(form: NameAHandForm) -> None:
        typed = {name: form.cleaned_data[name] for name in ("revision", "name", "note")}
        services.name_a_hand(voyage=form.voyage, title=form.cleaned_data["job_title"], **typed)

    return run_dialog(request, open_form(request, voyage_id, NameAHandForm), save)


def suspects(request: HttpRequest, voyage_id: int, day: int) -> HttpResponse:
    def save(form: SuspectsForm) -> None:
        typed = {name: form.cleaned_data[name] for name in ("revision", "reveal")}
        services.override(voyage=form.voyage, day=day, chosen=form.chosen(), **typed)

    return run_dialog(request, open_form(request, voyage_id, SuspectsForm, day=day), save)


def standing_jobs(request: HttpRequest, voyage_id: int) -> HttpResponse:
    def save(form: JobsForm) -> None:
        jobs.choose_jobs(voyage=form.voyage, jobs=form.changed_jobs())

    return run_dialog(request, open_form(request, voyage_id, JobsForm), save)


@require_POST
def choose_job(request: HttpRequest, token: str, voyage_id: int) -> HttpResponse:
    officer, voyage = officer_aboard(token, voyage_id)
    job = {officer.key: request.POST.get("job", "")}
    return run_for_officer(request, token, lambda: jobs.choose_jobs(voyage=voyage, jobs=job))
