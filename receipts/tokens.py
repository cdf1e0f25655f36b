"""The token that a drawn form carries, and the key that it gives to what is sent with it."""

import hashlib
import json
import secrets

from django import template
from django.http import HttpRequest
from django.template.defaulttags import CsrfTokenNode
from django.utils.crypto import salted_hmac
from django.utils.html import format_html

FIELD = "once"
# What a live page adds to every request, to say what it is showing. An update changes these.
VIEW_FIELDS = ("seen", "show", "since")

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Stands in for Django's tag of this name, so that no form can lack a token.

    A page whose bytes must not vary gives its own token, as `once` in its context.
    """
    return format_html(
        '{}<input type="hidden" name="{}" value="{}">',
        CsrfTokenNode().render(context),
        FIELD,
        context.get(FIELD) or secrets.token_hex(16),
    )


def _names_its_view(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers and "seen" in request.POST


def from_live_page(request: HttpRequest) -> bool:
    """The page as it now is would answer it. Not so for a dialog, which would be filled with it."""
    return _names_its_view(request) and request.headers.get("HX-Target", "live") == "live"


def receipt_key(request: HttpRequest) -> str:
    """Equal for two requests that have the same token, address, fields and files."""
    ignored = {"csrfmiddlewaretoken", *(VIEW_FIELDS if _names_its_view(request) else ())}
    fields = sorted(field for field in request.POST.lists() if field[0] not in ignored)
    files = []
    for name, uploads in sorted(request.FILES.lists()):
        for upload in uploads:
            digest = hashlib.sha256()
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
            files.append((name, upload.name, digest.hexdigest()))
    content = json.dumps([request.get_full_path(), fields, files])
    return salted_hmac("shipslog.receipts", content, algorithm="sha256").hexdigest()


def form_key(request: HttpRequest) -> str:
    """Equal for two sendings of one drawn form, whatever was typed in each."""
    drawn = json.dumps([request.path, request.POST.get(FIELD)])
    return salted_hmac("shipslog.receipts.form", drawn, algorithm="sha256").hexdigest()
