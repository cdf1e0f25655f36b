"""A bad connection: an HTTP proxy on loopback, in front of one server.

For each request it asks `choose(request)` for a fault, which is one of the functions below.
"""

import http.client
import random
import threading
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

HOP_BY_HOP = {"connection", "content-length", "keep-alive", "transfer-encoding"}


@dataclass
class Reply:
    status: int
    headers: list[tuple[str, str]]
    body: bytes
    cut_short: bool = False


@dataclass
class Request:
    method: str
    path: str
    headers: dict[str, str]
    body: bytes
    server: str

    @property
    def query(self):
        return parse_qs(urlsplit(self.path).query)

    @property
    def form(self):
        return parse_qs(self.body.decode())

    @property
    def is_poll(self):
        return "seen" in self.query

    @property
    def is_write(self):
        return self.method == "POST"

    def forward(self):
        connection = http.client.HTTPConnection(self.server, timeout=60)
        try:
            connection.request(self.method, self.path, self.body or None, self.headers)
            reply = connection.getresponse()
            return Reply(reply.status, reply.getheaders(), reply.read())
        finally:
            connection.close()


def clean(request):
    return request.forward()


def drop_request(request):
    return None


def drop_reply(request):
    request.forward()


def cut_reply(request):
    reply = request.forward()
    reply.cut_short = True
    return reply


def delay_request(request):
    time.sleep(0.6)
    return request.forward()


def delay_reply(request):
    reply = request.forward()
    time.sleep(0.6)
    return reply


def repeat(request):
    """The browser gets the answer to the second copy."""
    request.forward()
    return request.forward()


def repeat_late(request):
    """The second copy arrives after whatever was sent next."""
    reply = request.forward()
    late = threading.Timer(0.8, request.forward)
    late.name = f"late copy to {request.server}"
    late.start()
    return reply


def tunnel_offline(request):
    return Reply(404, [("Content-Type", "text/html")], b"<h1>This tunnel is offline</h1>")


def captive_portal(request):
    return Reply(200, [("Content-Type", "text/html")], b"<h1>Welcome to the inn's Wi-Fi</h1>")


FAULTS = [
    drop_request,
    drop_reply,
    cut_reply,
    delay_request,
    delay_reply,
    repeat,
    repeat_late,
    tunnel_offline,
]


class Hold:
    """A fault that keeps each request, or else its reply, until `release()`."""

    def __init__(self, reply=False):
        self.reply = reply
        self.arrived, self._released = threading.Event(), threading.Event()
        self.release = self._released.set

    def __call__(self, request):
        reply = request.forward() if self.reply else None
        self.wait()
        return reply or request.forward()

    def wait(self):
        self.arrived.set()
        self._released.wait()


class Seeded:
    """Gives half of a page's requests a fault, dealt from a shuffled pack so that each comes up.

    Writes have a pack of their own, because the number of polls depends on the machine's speed.
    """

    def __init__(self, seed):
        self.dealt = Counter()
        self._packs = {kind: self._deal(random.Random(f"{seed}/{kind}")) for kind in (False, True)}
        self._lock = threading.Lock()

    def _deal(self, dice):
        pack = FAULTS + [clean] * len(FAULTS)
        while True:
            yield from dice.sample(pack, len(pack))

    def __call__(self, request):
        if "hx-request" not in request.headers:
            return clean
        with self._lock:
            fault = next(self._packs[request.is_write])
            self.dealt[fault, request.is_write] += 1
        return fault


class Proxy(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, server_url):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.behind = urlsplit(server_url).netloc
        # Cookies go by host and not by port, so a page that is signed in there is signed in here.
        self.url = f"http://{urlsplit(server_url).hostname}:{self.server_port}"
        self.mend()
        self.requests = []
        self._holds = []
        self.busy, self.closed = set(), False

    def hold(self, **options):
        self._holds.append(hold := Hold(**options))
        return hold

    def next_write(self, fault):
        """Gives this fault to one write, and none to anything else."""
        faults = iter([fault])
        self.choose = lambda request: next(faults, clean) if request.is_write else clean
        return fault

    def every_write(self, fault):
        """For a fault that drops the connection, after which Chromium may resend by itself."""
        self.choose = lambda request: fault if request.is_write else clean

    def mend(self):
        self.choose = lambda request: clean

    def writes(self):
        return [request for request in self.requests if request.is_write]

    def wait_for_late_copies(self):
        for thread in threading.enumerate():
            if thread.name == f"late copy to {self.behind}":
                thread.join()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02]).start()
        return self

    def __exit__(self, *error):
        """Waits for all that is under way, so that nothing reaches the next test's database."""
        self.closed = True
        self.shutdown()
        for hold in self._holds:
            hold.release()
        for thread in list(self.busy):
            thread.join()
        self.server_close()
        self.wait_for_late_copies()


class _Handler(BaseHTTPRequestHandler):
    # HTTP/1.0 closes each connection. A browser resends by itself when a reused one is dropped.
    protocol_version = "HTTP/1.0"

    def do_GET(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        request = Request(self.command, self.path, headers, body, self.server.behind)
        self.server.requests.append(request)
        self.server.busy.add(threading.current_thread())
        fault = clean if self.path.startswith("/assets/") else self.server.choose(request)
        if not self.server.closed and (reply := fault(request)):
            with suppress(ConnectionError):
                self._send(reply)

    do_POST = do_GET

    def _send(self, reply):
        self.send_response_only(reply.status)
        for name, value in reply.headers:
            if name.lower() not in HOP_BY_HOP:
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(reply.body)))
        self.end_headers()
        self.wfile.write(reply.body[: len(reply.body) // 2] if reply.cut_short else reply.body)

    def log_message(self, *args):
        pass
