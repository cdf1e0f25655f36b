"""The GM asks the table, and decides."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from voyages.access import gm_voyage
from voyages.forms.asking import AskForm
from voyages.services import steps, table
from voyages.views.bridge import posted_number, run_service
from voyages.views.dialogs import open_form, run_dialog


def ask(request: HttpRequest, voyage_id: int) -> HttpResponse:
    def save(form: AskForm) -> None:
        voyage, typed = form.voyage, form.cleaned_data
        if typed["kind"] == "skill":
            steps.take_step(voyage=voyage, revision=typed["revision"], command=form.command())
        else:
            lapses = typed["kind"] == "dawn"
            revision = typed["revision"] if lapses else None
            table.ask(voyage=voyage, revision=revision, question=form.question(), lapses=lapses)

    return run_dialog(request, open_form(request, voyage_id, AskForm), save)


@require_POST
def decide(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage, ticket = gm_voyage(request, voyage_id), posted_number(request, "ticket")
    if "withdraw" in request.POST:
        return run_service(request, voyage, lambda: table.withdraw(voyage=voyage, ticket=ticket))
    option, is_told = posted_number(request, "option"), "tell" in request.POST
    return run_service(
        request,
        voyage,
        lambda: table.decide(voyage=voyage, ticket=ticket, option=option, is_told=is_told),
    )
