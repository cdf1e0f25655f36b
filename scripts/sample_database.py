"""Store this version's database, with its export, for every later version to open.

    python -m scripts.sample_database tests/fixtures/database-VERSION

Run that once for each release that adds a migration, and never over an older fixture.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.installations import ADMIN, Installation, Visitor

BUILD = """
from campaigns.accounts import first_gm
from shipslog.startup import make_ready
from tests.voyages.transfer.cruise import add_a_cruise
from tests.voyages.transfer.samples import build_campaign
from tests.voyages.transfer.world import add_a_world

make_ready()
campaign = build_campaign(first_gm())
add_a_cruise(campaign)
add_a_world(campaign)
"""


def main(target: Path) -> None:
    target.mkdir(parents=True)
    with TemporaryDirectory() as folder:
        # A key that is given as a setting stays out of the backup.
        sample = Installation(Path(folder, "data"), SHIPSLOG_SECRET_KEY="sample", **ADMIN)
        sample.output_of("shell", "-c", BUILD)
        sample.output_of("backup", target / "backup.zip")
        with sample.serving() as server:
            export = Visitor(server).sign_in().get("/campaigns/1/export.json")
    assert export.status == 200
    (target / "export.json").write_bytes(export.body)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
