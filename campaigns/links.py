"""Addresses that must work on someone else's phone."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def public_url(request: HttpRequest, path: str) -> str:
    origin = settings.PUBLIC_URL or next(iter(settings.LAN_URLS), "")
    return origin + path if origin else request.build_absolute_uri(path)


def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
