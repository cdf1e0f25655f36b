"""Recaps and their pictures, for those who may read them."""

from django.core.cache import cache
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from campaigns.access import player_link
from campaigns.models import Campaign
from recaps import pictures, queries, text
from recaps.models import Chapter
from recaps.views.chapters import gm_chapter
from voyages.access import gm_voyage, players_voyage
from voyages.log.caching import until_changed

RECAPS_A_PAGE = 10
PICTURE_SECONDS = 600


@require_safe
def list_recaps(request: HttpRequest, token: str) -> HttpResponse:
    campaign = player_link(token).campaign
    chapters = queries.readable(for_gm=False).filter(campaign=campaign).reverse()
    page = Paginator(chapters, RECAPS_A_PAGE).get_page(request.GET.get("page"))
    page.object_list = queries.as_read(page.object_list)
    context = {"token": token, "campaign_name": campaign.name, "page": page}
    return render(request, "recaps/recaps.html", context)


@require_safe
def recap_markdown(request: HttpRequest, voyage_id: int, token: str | None = None) -> HttpResponse:
    """Until there is a recap that the reader may see, it sums up the voyage so far."""
    if token is None:
        voyage, for_gm = gm_voyage(request, voyage_id), request.GET.get("copy", "gm") == "gm"
    else:
        voyage, for_gm = players_voyage(player_link(token), voyage_id), False
    if chapter := queries.latest(voyage, for_gm=for_gm):
        wording = queries.wording(chapter)
        title = chapter.headed(wording.title) + " (not published)" * (not chapter.published)
        body = queries.with_notice(chapter, wording.text)
    else:
        title = "The voyage so far"
        body = until_changed(voyage, "so-far", lambda: queries.so_far(voyage))
    return HttpResponse(text.as_markdown(title, body), "text/markdown; charset=utf-8")


@require_safe
def picture(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    chapter = gm_chapter(request, campaign_id, number)
    return _svg(chapter.campaign, chapter)


@require_safe
def players_picture(request: HttpRequest, token: str, number: int) -> HttpResponse:
    campaign = player_link(token).campaign
    return _svg(campaign, get_object_or_404(campaign.chapters, number=number, published=True))


@require_safe
def download_picture(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    if (png := pictures.png(gm_chapter(request, campaign_id, number))) is None:
        raise Http404
    disposition = f'attachment; filename="chapter-{number}.png"'
    return HttpResponse(png, "image/png", headers={"Content-Disposition": disposition})


def _svg(campaign: Campaign, chapter: Chapter) -> HttpResponse:
    """It shows only what players see, and any change to that raises their counter."""
    key = f"recap-picture/{chapter.pk}/{campaign.player_changes}"
    if (svg := cache.get_or_set(key, lambda: pictures.svg(chapter), PICTURE_SECONDS)) is None:
        raise Http404
    return HttpResponse(svg, "image/svg+xml")
