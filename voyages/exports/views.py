from io import BytesIO

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render

from campaigns.access import player_link, signed_in_gm
from common import measures
from voyages.access import gm_voyage, players_voyage
from voyages.downloads import attachment, log_name, read_snapshot, spool
from voyages.exports import markdown, pages, pdf, players_json, spreadsheet
from voyages.exports.reading_copy import left_out
from voyages.jobs import services as jobs
from voyages.log.book import Logbook
from voyages.log.gm import GmLogbook
from voyages.log.players import PlayersLogbook
from voyages.models import Job, Voyage
from voyages.transfer.views import not_exported
from voyages.transfer.writing import Unexportable, write_voyage

WRITERS = {
    "md": (markdown.write, "text/markdown; charset=utf-8"),
    "csv": (spreadsheet.write, "text/csv; charset=utf-8"),
    "json": (players_json.write, "application/json"),
    "html": (pages.write_html, "text/html; charset=utf-8"),
    "foundry.json": (pages.write_foundry, "application/json"),
}
# Programs read these, so even their sentences are in miles and gp.
DATA = ("csv", "json")


def choose(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage = gm_voyage(request, voyage_id)
    context = {"voyage": voyage, "left_out": left_out(GmLogbook(voyage))}
    return render(request, "voyages/exports/choose.html", context)


def download(
    request: HttpRequest, voyage_id: int, extension: str, token: str | None = None
) -> HttpResponseBase:
    write, content_type = WRITERS[extension]
    if token is None:
        signed_in_gm(request)
    try:
        with read_snapshot():
            voyage, book = _voyage_and_logbook(request, voyage_id, token)
            if extension in DATA:
                measures.activate(measures.STANDARD)
            restorable = book.for_gm and extension == "json"
            file = spool(write_voyage(voyage) if restorable else write(book))
    except Unexportable as refusal:
        return not_exported(request, refusal)
    return attachment(file, log_name(book.masthead, extension), content_type)


def download_pdf(
    request: HttpRequest, voyage_id: int, token: str | None = None
) -> HttpResponseBase:
    """The file once a worker has made it, and until then a page that asks again by itself."""
    voyage, book = _voyage_and_logbook(request, voyage_id, token)
    fingerprint = pdf.fingerprint(voyage, book.for_gm)
    job = jobs.start_pdf(voyage=voyage, for_gm=book.for_gm, fingerprint=fingerprint)
    file = f"{request.path}?copy={'gm' if book.for_gm else 'players'}"
    if request.method == "POST":
        jobs.retry(job=job)
        return redirect(f"{file}&waiting")
    if job.done and "waiting" not in request.GET:
        return attachment(BytesIO(job.content), log_name(book.masthead, "pdf"), "application/pdf")
    stage = _stage(job)
    context = {
        "stage": stage,
        "fault": job.fault,
        "file": file,
        "ship": book.masthead.ship,
        "for_gm": book.for_gm,
        "for_players": token is not None,
        "home": f"/p/{token}/" if token else "/",
        "back": request.path.removesuffix("export.pdf"),
    }
    status = 200 if stage in ("ready", "failed") else 202
    response = render(request, "voyages/exports/waiting.html", context, status=status)
    # A download does not replace the page, so show "ready" first and download from there.
    if stage == "ready":
        response["Refresh"] = f"0; url={file}"
    elif stage != "failed":
        response["Refresh"] = f"{5 if stage == 'stalled' else 1}; url={file}&waiting"
    return response


def _stage(job: Job) -> str:
    if not job.running:
        return "ready" if job.done else "failed"
    return "stalled" if job.stalled else "running"


def _voyage_and_logbook(
    request: HttpRequest, voyage_id: int, token: str | None
) -> tuple[Voyage, Logbook]:
    if token is not None:
        voyage = players_voyage(player_link(token), voyage_id)
        return voyage, PlayersLogbook(voyage)
    voyage = gm_voyage(request, voyage_id)
    # Any other value gives the players' copy, so that a mistyped one leaks no secret.
    for_gm = request.GET.get("copy", "gm") == "gm"
    return voyage, GmLogbook(voyage) if for_gm else PlayersLogbook(voyage)
