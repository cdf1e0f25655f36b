"""A real `shipslog serve`, and a GM who uses it as htmx does."""

import gzip
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.test.utils import CaptureQueriesContext

from benchmarks import fleet
from benchmarks.figures import timed
from tests.installations import Installation, Server
from voyages.models import Voyage

HTMX = {"HX-Request": "true"}
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
GZIP = {"Accept-Encoding": "gzip"}
CSRF_TOKEN = "b" * 32


def installation(**more: str) -> Installation:
    return Installation(settings.DATA_DIR, DJANGO_SETTINGS_MODULE="benchmarks.settings", **more)


def hidden_fields(html: str, *names: str) -> dict[str, str]:
    return {name: re.findall(f'name="{name}" value="([^"]*)"', html)[0] for name in names}


class Site:
    def __init__(self, server: Server, line: HTTPConnection) -> None:
        self.server, self.line = server, line
        self.client = Client(SERVER_NAME="localhost")
        self.client.force_login(fleet.gm(), backend=settings.AUTHENTICATION_BACKENDS[-1])
        session = self.client.cookies[settings.SESSION_COOKIE_NAME].value
        self.cookie = {"Cookie": f"sessionid={session}; csrftoken={CSRF_TOKEN}"}
        self.body = b""

    def ask(self, path: str, headers: dict | None = None, form: str | bytes = "", status=200):
        """Seconds until the last byte of the answer, which is left in `body`."""

        def exchange() -> None:
            self.line.request(
                "POST" if form else "GET", path, form or None, self.cookie | (headers or {})
            )
            reply = self.line.getresponse()
            self.body = reply.read()
            if reply.status != status:
                raise RuntimeError(f"{path} answered {reply.status}.\n{self.server.output}")

        return timed(exchange)

    @property
    def text(self) -> str:
        zipped = self.body.startswith(b"\x1f\x8b")
        return (gzip.decompress(self.body) if zipped else self.body).decode()

    def upload(self, path: str, fields: dict, files: dict[str, bytes], status=200) -> float:
        """Posts a form as a browser does, with its token against being sent twice."""
        tokens = {"csrfmiddlewaretoken": CSRF_TOKEN, "once": secrets.token_hex(16)}
        named = {name: SimpleUploadedFile(name, data) for name, data in files.items()}
        form = encode_multipart(BOUNDARY, fields | tokens | named)
        return self.ask(path, {"Content-Type": MULTIPART_CONTENT}, form, status)

    def empty_view(self) -> float:
        return sorted(self.ask("/empty/") for _ in range(9))[4]

    def queries(self, path: str, form: dict | None = None, headers: dict | None = None) -> int:
        """Counted in this process, so that counting does not slow the server."""
        send = self.client.post if form else self.client.get
        with CaptureQueriesContext(connection) as queries:
            reply = send(path, form, headers=headers)
        if reply.status_code not in (200, 204):
            raise RuntimeError(f"{path} answered {reply.status_code}.")
        self.body = reply.content
        return len(queries)

    def _children(self) -> list[int]:
        tasks = Path(f"/proc/{self.server.process.pid}/task").iterdir()
        return [int(pid) for task in tasks for pid in (task / "children").read_text().split()]

    def processor_seconds(self) -> float:
        """Used so far by the web workers. The jobs process, which runs at nice 19, is left out."""
        workers = [pid for pid in self._children() if os.getpriority(os.PRIO_PROCESS, pid) < 19]
        stats = (Path(f"/proc/{pid}/stat").read_text().rsplit(")")[-1].split() for pid in workers)
        user_and_system = (int(ticks) for fields in stats for ticks in fields[11:13])
        return sum(user_and_system) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        """Of the largest of the server's processes. Only Linux tells."""
        statuses = (Path(f"/proc/{pid}/status").read_text() for pid in self._children())
        return max(int(re.findall(r"VmHWM:\s*(\d+)", text)[0]) for text in statuses) * 1024 / 1e6


class Helm:
    """One voyage's bridge, open in a browser."""

    def __init__(self, site: Site, voyage: Voyage) -> None:
        self.site, self.path = site, voyage.get_absolute_url()
        self.open()

    def open(self) -> float:
        seconds = self.site.ask(self.path)
        self._read()
        return seconds

    def next_day(self, headers: dict | None = None) -> float:
        form = urlencode(self.form | {"csrfmiddlewaretoken": CSRF_TOKEN})
        seconds = self.site.ask(f"{self.path}day/", HTMX | FORM | (headers or {}), form)
        self._read()
        return seconds

    def queries_for_next_day(self) -> int:
        count = self.site.queries(f"{self.path}day/", self.form, HTMX)
        self._read()
        return count

    def _read(self) -> None:
        fields = hidden_fields(self.site.text, "revision", "seen")
        self.form = fields | {"hazard": "none"}


@contextmanager
def serving(*arguments: str) -> Iterator[Site]:
    fleet.gm()
    with (
        installation().serving(*arguments) as server,
        closing(HTTPConnection("127.0.0.1", server.port)) as line,
    ):
        site = Site(server, line)
        # Each thread connects to the database, and each template is compiled, on first use.
        helm = Helm(site, fleet.sailed_for(1))
        for _ in range(20):
            helm.next_day()
            helm.open()
            site.empty_view()
        yield site
