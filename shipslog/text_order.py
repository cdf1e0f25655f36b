from django.http import HttpRequest, HttpResponse

from common.bidi import keep_order_in_html
from shipslog.middleware import View


def keep_sentences_in_order(get_response: View) -> View:
    """Done to whole pages, so that no template need remember it wherever a name may stand."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not response.streaming and response.get("Content-Type", "").startswith("text/html"):
            response.content = keep_order_in_html(response.content.decode())
        return response

    return middleware
