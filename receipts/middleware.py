import threading
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from django.core.cache import cache
from django.db import connection
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from receipts import replies
from receipts.models import RECEIPT_LASTS, Receipt
from receipts.tokens import FIELD, form_key, from_live_page, receipt_key
from receipts.writing import AlreadyWritten, ReceiptWriter

# A receipt that has had no reply for this long is from a process that died after the write.
REPLY_TAKES = timedelta(seconds=5)
PRUNE_EVERY_SECONDS = 60 * 60

_turns: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_turns_lock = threading.Lock()


class WriteOnce(MiddlewareMixin):
    """Calls the view of a form that has a token, unless that same sending has taken effect.

    It must be the last middleware: it calls the view itself, after the CSRF check.
    """

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: Any
    ) -> HttpResponseBase | None:
        if request.method != "POST" or not request.POST.get(FIELD):
            return None
        key = receipt_key(request)
        with _turns_lock:
            turn = _turns.setdefault(form_key(request), threading.Lock())
        # Twins in one process take turns. Between processes, the receipt's primary key decides.
        with turn:
            call_view = partial(view, request, *args, **kwargs)
            return _repeat(request, key) or _first(request, key, call_view)


def sent_before(request: HttpRequest) -> bool:
    """Whether this form has taken effect with other content: mended after a lost reply, say."""
    earlier = Receipt.objects.filter(form=form_key(request)).exclude(key=receipt_key(request))
    return bool(request.POST.get(FIELD)) and earlier.exists()


def _repeat(request: HttpRequest, key: str) -> HttpResponseBase | None:
    while receipt := Receipt.objects.filter(key=key).first():
        overdue = abs(timezone.now() - receipt.made) > REPLY_TAKES
        if receipt.reply or overdue or from_live_page(request):
            return replies.replay(request, receipt.reply)
        time.sleep(0.05)
    return None


def _first(
    request: HttpRequest, key: str, call_view: Callable[[], HttpResponseBase]
) -> HttpResponseBase:
    writer, receipt = ReceiptWriter(key, form_key(request)), Receipt.objects.filter(key=key)
    old_session = request.session.session_key
    try:
        with connection.execute_wrapper(writer):
            response = call_view()
    except AlreadyWritten:
        return _repeat(request, key) or replies.replay(request, None)
    except Http404:
        if writer.written:
            receipt.delete()
        elif repeat := _repeat(request, key):
            return repeat
        raise
    if not writer.written:
        # It may have been refused only because its twin had got there first.
        return _repeat(request, key) or response
    if 400 <= response.status_code < 500:
        # What it wrote was beside the point, such as the count of failed sign-ins.
        receipt.delete()
    elif not from_live_page(request):
        # A live page's repeat is drawn afresh, which spares each click a second commit.
        new_session = request.session.session_key not in (None, old_session)
        receipt.update(reply=replies.record(request, response, new_session=new_session))
    prune()
    return response


def prune() -> None:
    if cache.add("receipts/pruned", True, PRUNE_EVERY_SECONDS):
        Receipt.objects.filter(made__lt=timezone.now() - RECEIPT_LASTS).delete()
