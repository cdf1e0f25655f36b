from django.http import HttpRequest, HttpResponse

from voyages.forms.company import CompanyForm
from voyages.forms.crossing import PassForm, SurvivorsForm
from voyages.forms.prize import PrizeForm
from voyages.services.crossing import pass_across, take_off_survivors
from voyages.services.prizes import take_prize
from voyages.services.regrouping import regroup
from voyages.views.bridge import is_htmx
from voyages.views.dialogs import open_form, run_dialog


def prize(request: HttpRequest, voyage_id: int) -> HttpResponse:
    def save(form: PrizeForm) -> None:
        take_prize(
            voyage=form.voyage,
            revision=form.cleaned_data["revision"],
            prize=form.prize,
            crew=form.crew,
            master=form.master_chosen(),
        )

    form = open_form(request, voyage_id, PrizeForm, files=request.FILES or None)
    return run_dialog(request, form, save)


def crossing(request: HttpRequest, voyage_id: int) -> HttpResponse:
    def save(form: PassForm) -> None:
        pass_across(
            voyage=form.voyage,
            revision=form.cleaned_data["revision"],
            sender=form.source,
            receiver=form.ships[form.cleaned_data["receiver"]],
            load=form.load(),
        )

    form = open_form(request, voyage_id, PassForm, sender=request.GET.get("from", ""))
    form.in_dialog = is_htmx(request)
    return run_dialog(request, form, save)


def survivors(request: HttpRequest, voyage_id: int) -> HttpResponse:
    def save(form: SurvivorsForm) -> None:
        take_off_survivors(
            voyage=form.voyage,
            revision=form.cleaned_data["revision"],
            rescuer=form.ships[form.cleaned_data["rescuer"]],
            hands=form.cleaned_data["hands"] or 0,
            people=form.leaving(),
        )

    return run_dialog(request, open_form(request, voyage_id, SurvivorsForm), save)


def company(request: HttpRequest, voyage_id: int) -> HttpResponse:
    def save(form: CompanyForm) -> None:
        regroup(
            voyage=form.voyage,
            revision=form.cleaned_data["revision"],
            flagship=form.leader,
            consorts=form.consorts,
            pausing=form.chosen("pausing"),
        )

    return run_dialog(request, open_form(request, voyage_id, CompanyForm), save)
