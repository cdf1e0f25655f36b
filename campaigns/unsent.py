"""A form that a GM sent while signed out. It rides in the sign-in form, and then in the session."""

from typing import TypedDict

from django.core import signing
from django.http import HttpRequest

from receipts import tokens

_SALT = "campaigns.unsent"
_DRAWN_AFRESH = ("csrfmiddlewaretoken", tokens.FIELD)


class Unsent(TypedDict):
    action: str
    fields: list[tuple[str, list[str]]]


def seal(request: HttpRequest) -> str:
    """Empty unless the request is a form that can be sent again whole. No password is kept."""
    secret = hasattr(request, "sensitive_post_parameters")
    if request.method != "POST" or request.FILES or secret:
        return ""
    fields = [field for field in request.POST.lists() if field[0] not in _DRAWN_AFRESH]
    unsent = Unsent(action=request.get_full_path(), fields=fields)
    return signing.dumps(unsent, salt=_SALT, compress=True)


def unseal(sealed: str) -> Unsent | None:
    try:
        unsent: Unsent = signing.loads(sealed, salt=_SALT)
    except signing.BadSignature:
        return None
    return unsent
