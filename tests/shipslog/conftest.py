import shutil

import pytest

from tests.installations import ADMIN, Installation

SEED = """
from django.conf import settings
from campaigns import accounts, services
from shipslog import startup

startup.make_ready()
services.create_campaign(gm=accounts.first_gm(), name="The Salt Road")
(settings.MEDIA_ROOT / "maps").mkdir(parents=True)
(settings.MEDIA_ROOT / "maps" / "isles.png").write_bytes(b"a map")
"""


@pytest.fixture(scope="session")
def seeded_folder(tmp_path_factory):
    seeded = Installation(tmp_path_factory.mktemp("seeded") / "data", **ADMIN)
    seeded.output_of("shell", "-c", SEED)
    return seeded.data_dir


@pytest.fixture
def fresh(tmp_path):
    return Installation(tmp_path / "fresh")


@pytest.fixture
def in_use(seeded_folder, tmp_path):
    """An installation with an account, a campaign and an uploaded file."""
    return Installation(shutil.copytree(seeded_folder, tmp_path / "in-use"))
