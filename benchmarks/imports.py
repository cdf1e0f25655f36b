"""Play at one table while another's GM imports a very large campaign."""

import json
import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from statistics import median

from django.urls import reverse

from benchmarks import fleet
from benchmarks.figures import Figure, duration, ratio
from benchmarks.play import CLICKS, paced
from benchmarks.site import Helm, Site, serving
from voyages.models import Step
from voyages.transfer.writing import write_campaign

MEGABYTES = 100
DAYS = 200
# In the file, each voyage is those days this many times over.
LAPS = 15
SECONDS_BETWEEN_CLICKS = 0.1


def while_importing() -> Iterator[Figure]:
    """It is uploaded, previewed and saved over HTTP, while another campaign is clicked."""
    file, steps = _large_export()
    with (
        serving() as site,
        closing(HTTPConnection("127.0.0.1", site.server.port)) as line,
        ThreadPoolExecutor(1) as thread,
    ):
        helm = Helm(site, fleet.sailed_for(10, furnished=True))
        idle = paced(helm, CLICKS // 2)
        importing = thread.submit(_import, Site(site.server, line), file)
        clicks, errors = [], 0
        while not importing.done():
            time.sleep(SECONDS_BETWEEN_CLICKS)
            try:
                clicks.append(helm.next_day())
            except RuntimeError:
                errors += 1
        seconds, campaign_id = importing.result()
    if Step.objects.filter(voyage__ship__campaign=campaign_id).count() != steps:
        raise RuntimeError("The import is not whole.")
    what = f"The slowest “Next day” during an import of {len(file) / 1e6:.0f} MB, against idle"
    yield ratio(what, max(clicks), median(idle), 20)
    basis = f"{len(clicks) + errors} clicks in {duration(seconds)}"
    yield Figure("Their errors", "0", str(errors), basis, not errors)


def _import(site: Site, file: bytes) -> tuple[float, int]:
    path = reverse("campaign-import")
    seconds = site.upload(path, {}, {"file": file})
    [ticket] = re.findall(r'name="ticket" value="(\w+)"', site.body.decode())
    seconds += site.upload(path, {"ticket": ticket}, {}, status=302)
    return seconds, fleet.gm().campaigns.latest("pk").pk


def _large_export() -> tuple[bytes, int]:
    """A campaign's file, and its count of steps. Playing them all would take many minutes."""
    document = json.loads("".join(write_campaign(fleet.sailed_for(DAYS).ship.campaign)))
    [ship], [voyage] = document["ships"], document["voyages"]
    departure, *days = voyage["steps"]
    voyage["steps"] = [departure] + [
        step | {"state": step["state"] | {"day": step["state"]["day"] + lap * DAYS}}
        for lap in range(LAPS)
        for step in days
    ]
    count = -(-MEGABYTES * 10**6 // len(_compact(voyage)))
    document["ships"] = [ship] * count
    document["voyages"] = [voyage | {"ship": place} for place in range(count)]
    return _compact(document), count * len(voyage["steps"])


def _compact(document: object) -> bytes:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
