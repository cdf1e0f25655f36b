import re
from urllib.parse import urlencode

from tests.conftest import PASSWORD
from tests.installations import Visitor


class Helm:
    """A GM's open bridge, which clicks as htmx does."""

    def __init__(self, server, bridge, password=PASSWORD):
        self.visitor, self.bridge = Visitor(server).sign_in(password), bridge
        self.reload()

    def reload(self, server=None):
        self.visitor.server = server or self.visitor.server
        self._read(self.visitor.get(self.bridge).text)

    def _read(self, page):
        self.form = {
            name: re.search(rf'name="{name}" value="(\w+)"', page)[1]
            for name in ("csrfmiddlewaretoken", "revision")
        }
        self.day = int(re.search(r"<b>Day (\d+)</b>", page)[1])

    def click(self, **more):
        headers = {"HX-Request": "true", "HX-Target": "live"}
        return self.visitor.get(f"{self.bridge}day/", urlencode(self.form | more).encode(), headers)

    def next_day(self, **more):
        reply = self.click(**more)
        if reply.status == 200:
            self._read(reply.text)
        return reply.status
