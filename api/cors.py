from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

PREFIX = "/api/"


class AllowAnyOrigin(MiddlewareMixin):
    """A tabletop's macro calls from its own site. That is safe, as the API reads no cookie."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.method != "OPTIONS" or not request.path_info.startswith(PREFIX):
            return None
        allowed = "Authorization, Content-Type, Idempotency-Key"
        return HttpResponse(status=204, headers={"Access-Control-Allow-Headers": allowed})

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.path_info.startswith(PREFIX):
            response["Access-Control-Allow-Origin"] = "*"
        return response
