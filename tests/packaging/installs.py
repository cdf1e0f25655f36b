"""Shipslog installed as a package, and run from an empty folder.

These download packages, so they run only when named: `scripts/test tests/packaging/installs.py`.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.installations import ADMIN, Installation, Visitor, demo_paths, wait_for
from tests.programs import lacking

REPOSITORY = Path(__file__).parents[2]
UV = Path(sys.executable).with_name("uv")


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([UV, "build", "-q", "-o", folder, REPOSITORY], check=True)
    subprocess.run([UV, "venv", "-q", "--python", sys.executable, folder / "venv"], check=True)
    wheel, pins = next(folder.glob("*.whl")), REPOSITORY / "requirements.txt"
    install = [UV, "pip", "install", "-q", "--python", folder / "venv", "-c", pins, wheel]
    subprocess.run(install, check=True)
    return folder / "venv/bin"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    yield
    assert not list(Path().iterdir())


def assert_whole(installation):
    """The demo needs the rule packs, its pages the templates and styles, and its PDF a job."""
    bridge, players = demo_paths(installation)
    with installation.serving() as server:
        gm = Visitor(server).sign_in()
        pages = [gm.get("/"), gm.get(bridge), Visitor(server).get(players)]
        assert [page.status for page in pages] == [200] * 3
        assets = {path for page in pages for path in re.findall(r'"(/assets/[^"]+)"', page.text)}
        assert any(path.endswith("/css/base.css") for path in assets)
        assert {path: gm.get(path).status for path in assets} == dict.fromkeys(assets, 200)
        styles = gm.get(min(assets), headers={"Accept-Encoding": "gzip"}).headers
        assert (styles["Content-Encoding"], styles["Cache-Control"][-9:]) == ("gzip", "immutable")
        assert gm.get(f"{bridge}export.html").status == 200
        wait_for(lambda: gm.get(f"{bridge}export.pdf").body.startswith(b"%PDF"))


def test_on_a_laptop(from_wheel, tmp_path):
    assert_whole(Installation(tmp_path / "data", [from_wheel / "shipslog"], **ADMIN))


def test_with_the_readmes_one_line(tmp_path):
    line = re.search(r"^uvx .* serve$", (REPOSITORY / "README.md").read_text(), re.MULTILINE)[0]
    _, *words, _ = line.replace("URL", REPOSITORY.as_uri()).split()
    assert_whole(Installation(tmp_path / "data", [UV.with_name("uvx"), *words], **ADMIN))


def test_for_a_club(from_wheel, tmp_path):
    services = {name: os.environ.get(f"CLUB_{name}") for name in ("DATABASE_URL", "REDIS_URL")}
    if not all(services.values()):
        lacking("CLUB_DATABASE_URL and CLUB_REDIS_URL name no empty PostgreSQL and Redis")
    club = Installation(tmp_path / "data", [from_wheel / "shipslog"], **ADMIN, **services)
    club.output_of("migrate")
    command = [from_wheel / "celery", "-A", "shipslog.celery", "worker", "--concurrency", "1"]
    with subprocess.Popen(command, env=club.env) as worker:
        try:
            assert_whole(club)
        finally:
            worker.terminate()
