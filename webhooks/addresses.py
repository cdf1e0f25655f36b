"""Reading a webhook's address. Its host is checked and then dropped, so it is never called."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from common.refusals import Refusal

ID_LENGTH = 20
TOKEN_LENGTH = 200
ID = f"[0-9]{{1,{ID_LENGTH}}}"

_HOST = re.compile(r"((canary|ptb|www)\.)?discord(app)?\.com(:443)?")
_PATH = re.compile(rf"/api(?:/v[0-9]+)?/webhooks/({ID})/([A-Za-z0-9_-]{{1,{TOKEN_LENGTH}}})/?")
_WHERE = "In Discord, open Edit Channel, Integrations, Webhooks, and press Copy Webhook URL."


@dataclass(frozen=True, repr=False)
class Address:
    id: str
    token: str
    thread: str = ""


def read_address(text: str) -> Address:
    """No refusal quotes the text, which may be a real address with one slip in it."""
    text = text.strip().strip("<>\"'")
    try:
        url = urlsplit(text if "://" in text else f"https://{text}")
    except ValueError:
        raise Refusal(f"That is not a web address. {_WHERE}") from None
    host = url.netloc.lower()
    if host == "discord.gg" or (_HOST.fullmatch(host) and url.path.startswith("/invite/")):
        raise Refusal(f"That is an invitation to a server, not a webhook. {_WHERE}")
    if not _HOST.fullmatch(host):
        raise Refusal(f"That address is not at discord.com. {_WHERE}")
    if url.scheme != "https":
        raise Refusal("A webhook’s address begins with https://.")
    if url.path.startswith("/channels/"):
        raise Refusal(f"That is a link to a channel, not a webhook. {_WHERE}")
    if not (path := _PATH.fullmatch(url.path)):
        raise Refusal(
            f"A webhook’s address ends in /api/webhooks/, a number and a token, and this does not. "
            f"{_WHERE}"
        )
    thread = parse_qs(url.query).get("thread_id", [""])[-1]
    if thread and not re.fullmatch(ID, thread):
        raise Refusal("The thread_id at the end must be the thread’s number, in digits alone.")
    return Address(path[1], path[2], thread)
