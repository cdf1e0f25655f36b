"""Shipslog as a user runs it: real processes on a data folder of their own."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.cookiejar import CookieJar
from pathlib import Path
from urllib import request
from urllib.error import HTTPError
from urllib.parse import urlencode

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

MANAGE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]
ADMIN = {"SHIPSLOG_ADMIN_USER": "gm", "SHIPSLOG_ADMIN_PASSWORD": "$ a fair wind home"}
# Nothing can listen on port 0.
NO_DISCORD = "http://127.0.0.1:0/api"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting after {seconds} s."
        time.sleep(0.1)
    return found


@dataclass
class Server:
    process: subprocess.Popen
    port: int
    log: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return self.log.read_text()


class Installation:
    def __init__(self, data_dir, program=MANAGE, **settings):
        self.data_dir, self.program = data_dir, program
        ours = ("SHIPSLOG_", "DATABASE_URL", "REDIS_URL", "DJANGO_")
        inherited = {name: text for name, text in os.environ.items() if not name.startswith(ours)}
        self.env = inherited | {"SHIPSLOG_DATA_DIR": str(data_dir)} | settings
        self.env["SHIPSLOG_DISCORD_API"] = settings.get("SHIPSLOG_DISCORD_API") or NO_DISCORD

    def run(self, *arguments, typed=""):
        return subprocess.run(
            [*self.program, *map(str, arguments)],
            env=self.env,
            input=typed,
            capture_output=True,
            text=True,
            timeout=180,
            # With no terminal, a password prompt reads what is typed here.
            start_new_session=True,
        )

    def output_of(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    @contextmanager
    def serving(self, *arguments):
        port = free_port()
        log = self.data_dir.with_name(f"serve-{port}.log")
        with log.open("w") as output:
            process = subprocess.Popen(
                [*self.program, "serve", "--no-browser", "--port", str(port), *arguments],
                env=self.env,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        server = Server(process, port, log)
        try:
            wait_for(lambda: "Shipslog is at" in server.output or process.poll() is not None)
            assert process.poll() is None, server.output
            yield server
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


@dataclass
class Reply:
    status: int
    headers: object
    body: bytes
    url: str

    @property
    def text(self):
        return self.body.decode()


class Visitor:
    """Just enough of a browser: cookies, redirects and the CSRF token."""

    def __init__(self, server):
        self.server = server
        self.cookies = CookieJar()
        self.opener = request.build_opener(
            request.ProxyHandler({}), request.HTTPCookieProcessor(self.cookies)
        )

    def get(self, path, data=None, headers=None):
        try:
            reply = self.opener.open(request.Request(self.server.url + path, data, headers or {}))
        except HTTPError as refusal:
            reply = refusal
        with reply:
            return Reply(reply.status, reply.headers, reply.read(), reply.url)

    def post(self, path, **fields):
        return self.get(path, urlencode(self._with_token(fields)).encode())

    def upload(self, path, **fields):
        form = encode_multipart(BOUNDARY, self._with_token(fields))
        return self.get(path, form, {"Content-Type": MULTIPART_CONTENT})

    def _with_token(self, fields):
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', self.get("/").text)[1]
        return {"csrfmiddlewaretoken": token, **fields}

    def sign_in(self, password=ADMIN["SHIPSLOG_ADMIN_PASSWORD"]):
        reply = self.post("/login/", username=ADMIN["SHIPSLOG_ADMIN_USER"], password=password)
        assert "Sign out" in reply.text, reply.status
        return self


def demo_paths(installation):
    """Make the demo campaign, and return the paths of its bridge and its players' page."""
    said = installation.output_of("demo")
    return [re.search(rf"^{who}: (\S+)", said, re.MULTILINE)[1] for who in ("GM", "Players")]
