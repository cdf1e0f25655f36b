from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI

from api import reads, writes
from api.auth import REQUESTS_A_MINUTE, AnyKey, RateByKey
from common.refusals import Refusal

api = NinjaAPI(
    title="Shipslog",
    version="1",
    description=f"A key is for one campaign, and may make {REQUESTS_A_MINUTE} requests a minute.",
    urls_namespace="api",
    # Its page of documentation would load scripts from another site.
    docs_url=None,
    auth=AnyKey(),
    throttle=RateByKey(f"{REQUESTS_A_MINUTE}/m"),
)
api.add_router("", reads.router)
api.add_router("", writes.router)


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return api.create_response(request, {"detail": str(refusal)}, status=409)
