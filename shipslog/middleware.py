import threading
from collections.abc import Callable
from time import monotonic

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

View = Callable[[HttpRequest], HttpResponse]

STRANGERS_BODY_BYTES = 1_000_000
RIGHT_OF_WAY_SECONDS = 0.15


def polls_give_way(get_response: View) -> View:
    """Hold polls back while somebody's click is being answered.

    A click yields the interpreter at every query, and among hundreds of polls took three times as
    long. A slow write, such as an import, keeps its right of way only for a moment.
    """
    writes: dict[int, float] = {}
    turn = threading.Condition()

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            if writes and "seen" in request.GET:
                with turn:
                    until = max(writes.values(), default=0)
                    turn.wait_for(lambda: not writes, max(0, until - monotonic()))
            return get_response(request)
        with turn:
            writes[id(request)] = monotonic() + RIGHT_OF_WAY_SECONDS
        try:
            return get_response(request)
        finally:
            with turn:
                del writes[id(request)]
                turn.notify_all()

    return middleware


def polls_trust_the_connection(get_response: View) -> View:
    """A health check would double a poll's queries, and a poll that fails is sent again."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "GET" and "seen" in request.GET:
            connection.health_check_done = True
        return get_response(request)

    return middleware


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


def mark_replies(get_response: View) -> View:
    """Let a page tell our replies from those of a tunnel that is offline, or a Wi-Fi portal."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers["Shipslog-Reply"] = "1"
        if response.status_code == 404 and "Shipslog-Sign-In" not in response.headers:
            response.headers["Shipslog-Gone"] = "1"
        return response

    return middleware


def refuse_strangers_uploads(get_response: View) -> View:
    """Django would spool a file of any size to disk before a view could turn its sender away."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        large = length.isdecimal() and float(length) > STRANGERS_BODY_BYTES
        if large and not request.user.is_authenticated:
            return render(request, "400.html", status=413)
        return get_response(request)

    return middleware
