from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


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
