"""Forms that open over the bridge, or as a page of their own without JavaScript."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from campaigns.edits import EditForm
from charts.fields import pointed_at
from common.refusals import Refusal, Stale
from hazards.engine import limits
from receipts.middleware import sent_before
from voyages import queries
from voyages.access import gm_voyage
from voyages.forms.anchor import AnchorForm
from voyages.forms.base import OrderForm, VoyageForm
from voyages.forms.notes import NotesForm
from voyages.forms.places import BridgePlaceForm
from voyages.forms.rewrites import RewriteForm
from voyages.forms.terms import AdoptForm, TableForm
from voyages.log.gm import GmLogbook
from voyages.services import anchoring, notes, places, rewrites, settings, steps
from voyages.views import bridge

F = TypeVar("F", bound=VoyageForm)

FIRST_ARRIVED = (
    "What you sent the first time did arrive, and is in the log, so this was not logged as well. "
    "To change it, press Undo on the bridge and enter it again."
)


def order(
    request: HttpRequest, voyage_id: int, form_class: type[OrderForm], **kwargs: Any
) -> HttpResponse:
    def give(form: OrderForm) -> None:
        typed = form.cleaned_data
        steps.take_step(
            voyage=form.voyage,
            revision=typed["revision"],
            command=form.command(),
            new_dice=typed.get("new_dice", False),
            times=typed.get("times") or 1,
        )

    return run_dialog(request, open_form(request, voyage_id, form_class, **kwargs), give)


def anchor(request: HttpRequest, voyage_id: int) -> HttpResponse:
    def save(form: AnchorForm) -> str:
        return anchoring.lie_at_anchor(voyage=form.voyage, **form.cleaned_data)

    return run_dialog(request, open_form(request, voyage_id, AnchorForm), save)


def table(request: HttpRequest, voyage_id: int) -> HttpResponse:
    def save(form: TableForm) -> None:
        chosen = form.table_settings(form.voyage.start_date)
        settings.set_table(voyage=form.voyage, revision=form.cleaned_data["revision"], **chosen)

    return run_dialog(request, open_form(request, voyage_id, TableForm), save)


def adopt(request: HttpRequest, voyage_id: int) -> HttpResponse:
    def save(form: AdoptForm) -> None:
        steps.adopt_rules(voyage=form.voyage, **form.cleaned_data)

    return run_dialog(request, open_form(request, voyage_id, AdoptForm), save)


def day_notes(request: HttpRequest, voyage_id: int, day: int) -> HttpResponse:
    def save(form: NotesForm) -> None:
        notes.write_notes(voyage=form.voyage, day=day, texts=form.texts())

    if day > limits.DAYS:
        raise Http404
    form = open_form(request, voyage_id, NotesForm, day=day)
    # A day may have been undone while its note was being written, or stay in the log for its words.
    if not (form.is_bound or day <= form.state.day or GmLogbook(form.voyage).days(day, day)):
        raise Http404
    return run_dialog(request, form, save)


def rewrite_day(request: HttpRequest, voyage_id: int, day: int) -> HttpResponse:
    def save(form: RewriteForm) -> None:
        rewrites.rewrite_day(voyage=form.voyage, day=day, **form.words())

    if day > limits.DAYS:
        raise Http404
    form = open_form(request, voyage_id, RewriteForm, day=day)
    if not (form.is_bound or form.entry.log.fix or form.entry.log.rewrite):
        raise Http404
    return run_dialog(request, form, save)


def place(request: HttpRequest, voyage_id: int, place_id: int = 0) -> HttpResponse:
    def save(form: BridgePlaceForm) -> None:
        places.save_place(map=form.map, place=form.place, **form.place_fields())

    return run_dialog(request, open_form(request, voyage_id, BridgePlaceForm, pk=place_id), save)


def open_form(request: HttpRequest, voyage_id: int, form_class: type[F], **kwargs: Any) -> F:
    situation = queries.situation(gm_voyage(request, voyage_id))
    data = request.POST if request.method == "POST" else None
    form = form_class(data, situation=situation, **kwargs)
    form.fill_from(request.GET.dict())
    if spot := pointed_at(request.GET):
        form.point_at(spot)
    return form


def run_dialog(request: HttpRequest, form: F, save: Callable[[F], str | None]) -> HttpResponse:
    voyage = form.voyage
    status = form.status if isinstance(form, EditForm) else 422 if form.is_bound else 200
    in_dialog = request.headers.get("HX-Target") == "sheet"
    if form.is_bound and bridge.is_htmx(request) and not in_dialog:
        # A button on the bridge itself, which sends nothing that could be mistyped.
        if not form.is_valid():
            return bridge.show(request, voyage, 409, refusal="That order no longer fits.")
        return bridge.run_service(request, voyage, lambda: save(form))
    moved_on = "revision" in form.fields and form["revision"].data != str(voyage.revision)
    if form.is_bound and moved_on and sent_before(request):
        form.add_error(None, FIRST_ARRIVED)
        form.can_be_sent, status = False, 409
    if form.is_valid():
        try:
            notice = save(form)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = 409 if isinstance(refusal, Stale) else 422
        else:
            if in_dialog and not notice:
                done = HttpResponse(status=204)
            else:
                done = bridge.show_notice(request, voyage, notice)
            return trigger_client_event(done, "moved")
    revision = voyage.revision
    if status == 409:
        # The GM has now been told, so sending it again is a fresh choice.
        revision = gm_voyage(request, voyage.pk).revision
    elif form.is_bound:
        revision = form.cleaned_data.get("revision", revision)
    template = "voyages/_dialog.html" if in_dialog else "voyages/dialog_page.html"
    context = {"voyage": voyage, "form": form, "revision": revision, "in_dialog": in_dialog}
    return render(request, template, context, status=status)
