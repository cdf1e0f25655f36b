"""Static files at addresses that change with their content, so that browsers keep them for good.

One digest covers them all and stands in the path, where a script's relative imports inherit it.
WhiteNoise serves them, and goes on serving `/static/NAME`.
"""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponseBase
from django.utils.encoding import filepath_to_uri

ADDRESS = re.compile(r"/assets/(?P<digest>[0-9a-f]+)/(?P<name>.+)")
FOR_GOOD = "public, max-age=31536000, immutable"


@cache
def digest() -> str:
    files = [found for finder in finders.get_finders() for found in finder.list([])]
    whole = hashlib.sha256()
    for name, storage in sorted(files, key=lambda found: found[0]):
        whole.update(name.encode() + Path(storage.path(name)).read_bytes())
    return whole.hexdigest()[:12]


class DigestStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        if settings.DEBUG:
            return super().url(name)
        return f"/assets/{digest()}/{filepath_to_uri(name)}"


def cache_by_content(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not (asset := ADDRESS.fullmatch(request.path_info)):
            return get_response(request)
        request.path_info = settings.STATIC_URL + asset["name"]
        response = get_response(request)
        # A page from before an upgrade gets today's file, which must not be kept as the old one.
        if asset["digest"] == digest() and response.status_code in (200, 304):
            response["Cache-Control"] = FOR_GOOD
        return response

    return middleware
