"""Debian's Firefox and WebKitGTK, which Playwright cannot drive, behind one small WebDriver client.

WebKitGTK speaks WebDriver over HTTP. Debian has no geckodriver, so Firefox gets the same commands
through its own Marionette protocol. Each has a home folder of its own, and a proxy that refuses
everything but loopback, so neither can call its maker.
"""

import http.client
import json
import os
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

from tests.programs import need_program

PATIENCE = 90
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"

FIND = """
const [selector, name] = arguments;
const names = (it) => [it.getAttribute("aria-label"), it.labels?.[0]?.textContent, it.textContent];
return [...document.querySelectorAll(selector)].find(
  (it) => it.getClientRects().length && !it.disabled && names(it).some((n) => n?.trim() === name),
) ?? null;
"""


class DriverError(Exception):
    pass


def eventually(attempt, what):
    """The first true result. An error means "not yet", as when a page is loading."""
    deadline, last = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if last := attempt():
                return last
        except (DriverError, ConnectionError, FileNotFoundError) as error:
            last = error
        time.sleep(0.1)
    raise AssertionError(f"Gave up waiting for {what}: {last}")


class Window:
    """What a person does. `send(command, **parameters)` takes Marionette's names for commands."""

    def __init__(self, send):
        self.send = send

    def run(self, script, *args):
        return self.send("ExecuteScript", script=script, args=list(args))

    def goto(self, url):
        self.send("Navigate", url=url)
        self.wait_for("location.href === arguments[0] && document.readyState === 'complete'", url)

    def resize(self, width, height):
        self.send("SetWindowRect", width=width, height=height)

    def wait_for(self, condition, *args):
        eventually(lambda: self.run(f"return {condition}", *args), f"{condition} {args}")

    def wait_for_text(self, text):
        self.wait_for("document.body.innerText.includes(arguments[0])", text)

    def find(self, selector, name):
        return eventually(lambda: self.run(FIND, selector, name), name)[ELEMENT]

    def click(self, name):
        self.send("ElementClick", id=self.find("button, a, summary", name))

    def type(self, label, text):
        self.send("ElementSendKeys", id=self.find("input, textarea", label), text=text)

    def type_here(self, text):
        self.send(
            "ElementSendKeys", id=self.run("return document.activeElement")[ELEMENT], text=text
        )

    def press(self, selector):
        button = self.run("return document.querySelector(arguments[0])", selector)
        self.send("ElementClick", id=button[ELEMENT])

    def value(self, label):
        return self.run("return arguments[0].value", {ELEMENT: self.find("input, textarea", label)})


@contextmanager
def _running(command, home, env, **options):
    """A program and all that it starts, ended together."""
    home_only = {"PATH": os.environ["PATH"], "HOME": str(home), "XDG_RUNTIME_DIR": str(home)}
    with (home / "output.log").open("ab") as log:
        options = {"stdout": log, "stderr": log, "start_new_session": True} | options
        with subprocess.Popen(command, env=home_only | env, **options) as process:
            try:
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def _refusing_port():
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        yield never_listening.getsockname()[1]


@contextmanager
def firefox(home):
    program = need_program("firefox-esr")
    with ExitStack() as stack:
        nowhere = stack.enter_context(_refusing_port())
        preferences = {
            "marionette.port": 0,
            "network.proxy.type": 1,
            "network.proxy.http": "127.0.0.1",
            "network.proxy.http_port": nowhere,
            "network.proxy.ssl": "127.0.0.1",
            "network.proxy.ssl_port": nowhere,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.forceResolve": "127.0.0.1",
            "network.trr.mode": 5,
            "network.captive-portal-service.enabled": False,
            "network.connectivity-service.enabled": False,
            "network.manage-offline-status": False,
        }
        lines = [f'user_pref("{key}", {json.dumps(it)});' for key, it in preferences.items()]
        (home / "user.js").write_text("\n".join(lines))
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", str(home)]
        stack.enter_context(_running(command, home, {"MOZ_CRASHREPORTER_DISABLE": "1"}))
        port = eventually((home / "MarionetteActivePort").read_text, "Firefox to start")
        connection = stack.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
        stream = stack.enter_context(connection.makefile("rb"))

        def receive():
            length = b""
            while (byte := stream.read(1)) not in (b":", b""):
                length += byte
            return json.loads(stream.read(int(length)))

        def send(command, **parameters):
            message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            _, _, error, result = receive()
            if error:
                raise DriverError(error["message"])
            return result.get("value") if result else None

        receive()
        send("NewSession")
        yield Window(send)


WEBDRIVER_PATHS = {
    "ElementClick": "element/{id}/click",
    "ElementSendKeys": "element/{id}/value",
    "ExecuteScript": "execute/sync",
    "Navigate": "url",
    "SetWindowRect": "window/rect",
}


@contextmanager
def webkit(home):
    driver, xvfb = need_program("WebKitWebDriver"), need_program("Xvfb")
    with ExitStack() as stack:
        screen = [xvfb, "-displayfd", "1", "-screen", "0", "1440x1000x24", "-nolisten", "tcp"]
        display = stack.enter_context(_running(screen, home, {}, stdout=subprocess.PIPE))
        nowhere = f"http://127.0.0.1:{stack.enter_context(_refusing_port())}"
        env = {
            "DISPLAY": f":{int(display.stdout.readline())}",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
            "GST_PLUGIN_SYSTEM_PATH_1_0": str(home),
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "http_proxy": nowhere,
            "https_proxy": nowhere,
            "no_proxy": "localhost,127.0.0.1",
        }
        with _refusing_port() as port:
            command = [driver, f"--port={port}", "--host=127.0.0.1"]
        stack.enter_context(_running(command, home, env))

        def call(method, path, body=None):
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
            try:
                connection.request(method, path, json.dumps(body) if method == "POST" else None)
                reply = connection.getresponse()
                value = json.load(reply)["value"]
            finally:
                connection.close()
            if reply.status != 200:
                raise DriverError(value)
            return value

        eventually(lambda: call("GET", "/status"), "WebKitWebDriver to start")
        session = eventually(lambda: call("POST", "/session", {"capabilities": {}}), "WebKit")

        def send(command, **parameters):
            path = WEBDRIVER_PATHS[command].format(**parameters)
            return call("POST", f"/session/{session['sessionId']}/{path}", parameters)

        yield Window(send)
