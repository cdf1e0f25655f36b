"""A campaign with some of everything that Shipslog stores, paused in the middle of a fire.

    python -m scripts.sample_campaign tests/fixtures/campaign-v2.json
    python -m scripts.sample_campaign tests/fixtures/demo-v2.json --demo

The demo adds places, cargo, a prize and a recap. Run each once for each new version of the JSON
format, and never over an older fixture.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory


def main(target: Path, *, demo: bool) -> None:
    import django
    from django.core.management import call_command

    django.setup()
    call_command("migrate", verbosity=0)

    from django.contrib.auth.models import User

    from shipslog.demo import make_demo
    from tests.voyages.transfer.samples import build_campaign
    from voyages.transfer.writing import write_campaign

    gm = User.objects.create_user("gm")
    campaign = make_demo(gm=gm, keep_prize=True).ship.campaign if demo else build_campaign(gm)
    with target.open("xb") as file:
        file.writelines(piece.encode() for piece in write_campaign(campaign))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(SHIPSLOG_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="shipslog.settings")
        main(Path(sys.argv[1]), demo="--demo" in sys.argv)
