"""The manual's examples, run by curl against a real server."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.installations import ADMIN, Installation
from tests.programs import need_program

pytestmark = pytest.mark.slow

PAGE = Path(__file__).parents[2] / "docs" / "api.md"
SEED = """
from api.services import make_key
from campaigns import accounts, services
from shipslog import startup
from tests.voyages.sailing import put_to_sea

startup.make_ready()
campaign = services.create_campaign(gm=accounts.first_gm(), name="The Salt Road")
put_to_sea(campaign)
print(make_key(campaign=campaign, gm=accounts.first_gm(), name="Macro", for_gm=True))
"""


def test_the_examples_with_curl(tmp_path):
    need_program("curl")
    site = Installation(tmp_path / "data", **ADMIN)
    key = site.output_of("shell", "-c", SEED).split()[-1]
    define, *calls = re.search(r"```sh\n(.*?)```", PAGE.read_text(), re.DOTALL)[1].splitlines()
    with site.serving() as server:
        env = os.environ | {"SITE": server.url, "KEY": key}
        ships, _, scraped, undone, sailed, log = (
            json.loads(subprocess.check_output(["sh", "-c", f"{define}\n{call}"], env=env))
            for call in calls
        )
    assert undone["condition"]["ship"]["components"] == ships[0]["components"]
    assert (scraped["condition"]["day"], sailed["condition"]["day"]) == (0, 1)
    assert log["days"][-1]["notes"][0]["text"] == "A gull followed her all day."
