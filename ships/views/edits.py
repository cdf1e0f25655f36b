"""The forms that change a ship."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from common.refusals import Refusal, Stale
from hazards.engine.crew import Person
from hazards.engine.ship import ShipPart
from ships import logs, queries, services
from ships.duties import ship_duties
from ships.forms.harbour import HarbourForm
from ships.forms.officers import OfficerForm
from ships.forms.people import SECRETS
from ships.forms.ships import ComponentForm, ShipForm
from ships.models import Ship
from ships.views.access import gm_ship


@gm_ship
def figures(request: HttpRequest, ship: Ship) -> HttpResponse:
    form = ShipForm(_posted(request), ship=ship, sheet=queries.sheet(ship))

    def save() -> str:
        services.edit_ship(ship=ship, **form.figures())
        return ship.name

    return _edit(request, ship, form, save, "ships/figures.html")


@gm_ship
def component(request: HttpRequest, ship: Ship, component_id: int | None = None) -> HttpResponse:
    row = None if component_id is None else get_object_or_404(ship.components, pk=component_id)
    blank = ShipPart("", "", "weapon", max_hp=50, hp=50)
    if request.GET.get("kind") == "sails":
        blank.name = "Sails"
        blank.kind = "sails"
    value = queries.component_value(row) if row else blank
    form = ComponentForm(_posted(request), ship=ship, component=value)

    def save() -> str:
        part = form.component()
        services.save_component(ship=ship, revision=form.cleaned_data["revision"], component=part)
        return part.name

    return _edit(request, ship, form, save, "ships/component.html", component=row)


@gm_ship
def officer(request: HttpRequest, ship: Ship, officer_id: int | None = None) -> HttpResponse:
    row = None if officer_id is None else get_object_or_404(ship.officers, pk=officer_id)
    duties = ship_duties(ship)
    wanted = [post for post in request.GET.getlist("post") if post in duties.posts]
    form = OfficerForm(
        _posted(request),
        revision=ship.revision,
        officer=queries.officer_value(row) if row else Person("", "", wanted),
        crew=queries.sheet(ship).crew,
        duties=duties,
        secrets={name: getattr(row.record, name) for name in SECRETS} if row else None,
    )

    def save() -> str:
        person = form.officer()
        services.save_officer(
            ship=ship, revision=form.cleaned_data["revision"], officer=person, **form.secrets()
        )
        return person.name

    deletable = row is not None and not logs.has_officer(row)
    return _edit(request, ship, form, save, "ships/officer.html", officer=row, deletable=deletable)


def _posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def _edit(
    request: HttpRequest,
    ship: Ship,
    form: HarbourForm,
    save: Callable[[], str],
    template: str,
    **context: object,
) -> HttpResponse:
    status = form.status
    if form.is_valid():
        try:
            messages.success(request, f"{save()} is saved.")
            return redirect(ship)
        except Stale as refusal:
            status = 409
            advice = "What you typed is kept, and the rest is up to date. Check it and save again."
            form.add_error(None, f"{refusal} Nothing was saved. {advice}")
        except Refusal as refusal:
            status = 409 if isinstance(refusal, services.AtSea) else 422
            form.add_error(None, str(refusal))
    if status == 409:
        form.catch_up()
    context |= {"campaign": ship.campaign, "ship": ship, "form": form}
    return render(request, template, context, status=status)
