"""The key that a request brings, and how often it may ask."""

from django.http import HttpRequest
from ninja.errors import HttpError
from ninja.security import HttpBearer
from ninja.throttling import SimpleRateThrottle

from api.models import ApiKey, working_keys
from common import measures

REQUESTS_A_MINUTE = 120


def key_of(request: HttpRequest) -> ApiKey:
    key: ApiKey = vars(request)["auth"]
    return key


class AnyKey(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> ApiKey | None:
        keys = working_keys().select_related("campaign")
        if key := keys.filter(digest=ApiKey.digest_of(token)).first():
            measures.activate(key.campaign.measures)
        return key


class GmKey(AnyKey):
    def authenticate(self, request: HttpRequest, token: str) -> ApiKey | None:
        if (key := super().authenticate(request, token)) and not key.for_gm:
            raise HttpError(403, "This key has the players’ view, and can only read.")
        return key


class RateByKey(SimpleRateThrottle):
    def get_cache_key(self, request: HttpRequest) -> str:
        return f"api/rate/{key_of(request).digest}"
