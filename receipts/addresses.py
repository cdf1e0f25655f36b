from urllib.parse import urlsplit

from django.http import HttpRequest


def sending_page(request: HttpRequest) -> str:
    """The path of the page that made a request, in a shape that cannot lead to another site."""
    address = request.headers.get("HX-Current-URL") or request.headers.get("Referer", "")
    try:
        path = urlsplit(address).path
    except ValueError:
        return ""
    return path and "/" + path.lstrip("/\\")
