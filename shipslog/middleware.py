from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import is_valid_path

from campaigns.views.accounts import signed_out
from ships.models import Officer
from ships.readers.reading import FILE_BYTES

View = Callable[[HttpRequest], HttpResponse]

STRANGERS_BODY_BYTES = 1_000_000
# Well over the largest upload, so that a near miss gets its own form's message.
GMS_BODY_BYTES = 1_000_000_000
CHARACTER_SHEET_BODY_BYTES = 5 * FILE_BYTES


def keep_private(get_response: View) -> View:
    """Keep every page out of search engines and shared caches."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers["X-Robots-Tag"] = "noindex, nofollow"
        response.headers.setdefault("Cache-Control", "private, no-cache")
        if "HX-Request" in request.headers:
            # Back must never show a cached fragment in place of the page at the same address.
            response.headers["Cache-Control"] = "no-store"
        return response

    return middleware


def forbid_rewriting(get_response: View) -> View:
    """A tunnel would otherwise add scripts to pages, and compress them in a way that leaks."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        rules = ["no-transform", response.get("Cache-Control")]
        response["Cache-Control"] = ", ".join(filter(None, rules))
        return response

    return middleware


def mark_replies(get_response: View) -> View:
    """Let a page tell our replies from those of a tunnel that is offline, or a Wi-Fi portal."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers["Shipslog-Reply"] = "1"
        # A page sets this as it sends a plain form, and offers the form again while it lasts.
        plain_form = request.method == "POST" and "HX-Request" not in request.headers
        if plain_form and "unanswered" in request.COOKIES and response.status_code < 500:
            response.delete_cookie("unanswered", samesite="Lax")
        return response

    return middleware


def most_body_bytes(path: str, *, signed_in: bool) -> int:
    if signed_in:
        return GMS_BODY_BYTES
    match = is_valid_path(path)
    if match and match.url_name == "players-bonuses":
        link = {"link__token": match.kwargs["token"], "link__replaced": False}
        if Officer.objects.filter(**link).exists():
            return CHARACTER_SHEET_BODY_BYTES
    return STRANGERS_BODY_BYTES


def refuse_large_bodies(get_response: View) -> View:
    """Django would spool a file of any size to disk before a view could turn its sender away."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        large = length.isdecimal() and float(length) > STRANGERS_BODY_BYTES
        signed_in = large and request.user.is_authenticated
        if large and float(length) > most_body_bytes(request.path_info, signed_in=signed_in):
            if signed_in or request.path.startswith("/p/"):
                return render(request, "400.html", {"too_large": True}, status=413)
            return signed_out(request, 413)
        return get_response(request)

    return middleware
