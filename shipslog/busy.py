"""The server errors that have a true explanation: a busy database, and data that is too new."""

import sqlite3
import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from common.formats import TooNew

RETRY_SECONDS = 5


def busy_or_server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which hears of a middleware's faults as well as a view's."""
    cause = getattr(sys.exception(), "__cause__", None)
    # The low byte of an extended code is its primary one.
    if getattr(cause, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
        page = render_to_string("503.html")
        return HttpResponse(page, status=503, headers={"Retry-After": RETRY_SECONDS})
    if isinstance(refusal := sys.exception(), TooNew):
        return HttpResponse(render_to_string("too_new.html", {"refusal": refusal}), status=409)
    return defaults.server_error(request)
