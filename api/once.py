"""A write that is sent again with its `Idempotency-Key` gets the first reply, and does nothing."""

import hashlib
from collections.abc import Callable
from typing import Annotated

from django.http import HttpRequest, JsonResponse
from ninja import Header
from ninja.errors import HttpError
from pydantic import BaseModel

from api.auth import key_of
from campaigns.visibility import one_change
from receipts.middleware import prune
from receipts.models import Receipt

IdempotencyKey = Annotated[
    str,
    Header(
        alias="Idempotency-Key",
        min_length=1,
        max_length=200,
        description="Any text that is new for each write, and the same when that write is retried.",
    ),
]


def once(request: HttpRequest, token: str, write: Callable[[], BaseModel]) -> JsonResponse:
    """The receipt goes in with the write, so a refusal leaves none and a twin waits for it."""
    key = hashlib.sha256(f"{key_of(request).digest} {token}".encode()).hexdigest()
    sent = hashlib.sha256(request.path.encode() + b" " + request.body).hexdigest()
    with one_change():
        receipt, is_first = Receipt.objects.get_or_create(key=key, defaults={"form": sent})
        if is_first:
            receipt.reply = write().model_dump(mode="json")
            receipt.save(update_fields=["reply"])
    if receipt.form != sent:
        raise HttpError(422, "That Idempotency-Key was used for a different request.")
    prune()
    return JsonResponse(receipt.reply)
