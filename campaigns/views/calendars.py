from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import access, services
from campaigns.calendars import GREGORIAN, edition_of
from campaigns.forms.calendars import STARTER, CalendarForm
from campaigns.models import Campaign
from common.refusals import Refusal

CHOICES = {"gregorian": GREGORIAN, "none": None}


def edit(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = access.gm_campaign(request, campaign_id)
    if request.method != "POST":
        shown = campaign.world_calendar or (STARTER if "own" in request.GET else None)
        edition = edition_of(campaign.world_calendar)
        return page(request, campaign, CalendarForm.of(shown, edition) if shown else None)

    form = CalendarForm.posted(request.POST)
    if "move" in request.POST:
        return page(request, campaign, form.rearranged(request.POST["move"]))
    # The page sends "ask", and its answer to the question sends the choice as "confirmed".
    choice = request.POST.get("confirmed") or request.POST.get("use", "own")
    edition = request.POST.get("edition", "")
    if choice in CHOICES:
        calendar, names = CHOICES[choice], {}
    elif form.is_valid():
        calendar, names = form.calendar, form.names()
    else:
        return page(request, campaign, form, status=422)
    try:
        services.set_calendar(
            campaign=campaign,
            calendar=calendar,
            replacing=edition,
            names=names,
            ask_first="ask" in request.POST and "confirmed" not in request.POST,
        )
    except services.WouldLose as refusal:
        form = form.as_typed(edition=edition)
        return page(request, campaign, form, choice=choice, losses=refusal.losses)
    except Refusal as refusal:
        messages.warning(request, str(refusal))
        campaign.refresh_from_db()
        edition = edition_of(campaign.world_calendar)
        if choice in CHOICES:
            form = CalendarForm.of(calendar or campaign.world_calendar or STARTER, edition)
        else:
            form = form.as_typed(edition=edition)
        return page(request, campaign, form, status=409)
    messages.success(request, "The calendar is saved." if calendar else "The calendar is removed.")
    return redirect("campaign-calendar", campaign_id=campaign_id)


def page(
    request: HttpRequest,
    campaign: Campaign,
    form: CalendarForm | None,
    status: int = 200,
    **question: object,
) -> HttpResponse:
    calendar = campaign.world_calendar
    context = {
        "campaign": campaign,
        "calendar": calendar,
        "is_gregorian": calendar == GREGORIAN,
        "form": form,
    }
    return render(request, "campaigns/calendar.html", context | question, status=status)
