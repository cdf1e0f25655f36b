"""The GM's pages: ending a session, and writing its recap."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import gm_campaign
from common.refusals import Refusal
from recaps import queries, services, text
from recaps.draft import Draft
from recaps.forms import RecapForm
from recaps.models import Chapter
from voyages.access import gm_voyage

CHAPTERS_A_PAGE = 30


def gm_chapter(request: HttpRequest, campaign_id: int, number: int) -> Chapter:
    chapters = queries.readable(for_gm=True).select_related("campaign")
    return get_object_or_404(chapters, campaign=gm_campaign(request, campaign_id), number=number)


@require_safe
def list_chapters(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = gm_campaign(request, campaign_id)
    chapters = queries.with_spans(queries.readable(for_gm=True).filter(campaign=campaign))
    page = Paginator(chapters, CHAPTERS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "recaps/chapters.html", {"campaign": campaign, "page": page})


@require_POST
def end_session(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return redirect(services.end_session(campaign=gm_campaign(request, campaign_id)))


def edit_chapter(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    chapter = gm_chapter(request, campaign_id, number)
    wording, status = queries.wording(chapter), 200
    initial = {"title": wording.title, "recap": wording.text, "seen": chapter.version}
    initial |= {name: getattr(chapter, name) for name in ("played_on", "next_time")}
    form = RecapForm(request.POST or None, initial=initial)
    if form.is_valid():
        try:
            _save(chapter, form, wording)
        except Refusal as refusal:
            form = RecapForm(request.POST.dict() | {"seen": chapter.version})
            form.add_error(None, str(refusal))
            status = 409
        else:
            done = "Published. Players can read it." if form.publishes else "Saved, for GMs alone."
            messages.success(request, done)
            return redirect(chapter)
    elif form.errors:
        status = 422
    title = chapter.headed(wording.title)
    context = {
        "campaign": chapter.campaign,
        "chapter": chapter,
        "form": form,
        "title": title,
        "recap": wording.text,
        "message": text.for_discord(title, wording.text),
        "fits": text.fits_discord(title, wording.text),
        "is_last": not chapter.campaign.chapters.filter(number__gt=number).exists(),
    }
    return render(request, "recaps/chapter.html", context, status=status)


def _save(chapter: Chapter, form: RecapForm, shown: Draft) -> None:
    typed = form.cleaned_data
    if not (form.publishes or chapter.recap) and typed["recap"] == shown.text:
        # A draft that was not touched goes on following the log.
        typed["recap"] = ""
    services.write_recap(chapter=chapter, published=form.publishes, **typed)


@require_POST
def reopen_session(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    chapter = gm_chapter(request, campaign_id, number)
    try:
        services.reopen_session(chapter=chapter)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(chapter)
    messages.success(request, f"The session is open again, and chapter {number} is removed.")
    return redirect("campaign-chapters", campaign_id)


@require_POST
def unpin_note(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage = gm_voyage(request, voyage_id)
    services.unpin_note(campaign=voyage.ship.campaign)
    return redirect(voyage)
