"""What a write was answered, and answering its repeat alike.

No page or fragment is kept: by the time of the repeat it could be out of date.
"""

from typing import TypedDict
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django_htmx.http import HttpResponseClientRefresh

from receipts.addresses import sending_page
from receipts.tokens import VIEW_FIELDS, from_live_page

DONE_ALREADY = "That had been done already, so it was not done again."


class RecordedReply(TypedDict):
    status: int
    # Those that send the browser onward. With none, the reply was a page or a fragment.
    headers: dict[str, str]
    messages: list[tuple[int, str]]
    # The session that the write began, for a browser that never got its cookie.
    session: str | None


def record(request: HttpRequest, response: HttpResponseBase, *, new_session: bool) -> RecordedReply:
    if new_session:
        # The session middleware would save it only after a repeat might have asked for it.
        request.session.save()
    said = _take_messages(request)
    _add_messages(request, said)
    has_body = not isinstance(response, HttpResponse) or response.content
    onward = {name: value for name, value in response.items() if name.startswith(("Loc", "HX-"))}
    return {
        "status": response.status_code,
        "headers": {} if has_body else onward,
        "messages": said,
        "session": request.session.session_key if new_session else None,
    }


def replay(request: HttpRequest, reply: RecordedReply | None) -> HttpResponse:
    # Whatever the view had to say of the repeat, such as that it was stale, is not true.
    _take_messages(request)
    if reply and reply["session"]:
        request.session = type(request.session)(reply["session"])
        request.session.modified = True
    if reply and (reply["headers"] or reply["status"] == 204):
        _add_messages(request, reply["messages"])
        return HttpResponse(status=reply["status"], headers=reply["headers"])
    if from_live_page(request) and (page := sending_page(request)):
        view = {it: request.POST[it] for it in VIEW_FIELDS if it != "seen" and it in request.POST}
        return HttpResponseRedirect(f"{page}?{urlencode(view)}", status=303)
    messages.info(request, DONE_ALREADY)
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    return HttpResponseRedirect(sending_page(request) or "/", status=303)


def _take_messages(request: HttpRequest) -> list[tuple[int, str]]:
    return [(message.level, str(message)) for message in messages.get_messages(request)]


def _add_messages(request: HttpRequest, said: list[tuple[int, str]]) -> None:
    for level, text in said:
        messages.add_message(request, level, text)
