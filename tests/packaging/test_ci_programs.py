"""Which packages CI asks for, with the real dpkg and an apt that only prints its orders."""

import subprocess
from pathlib import Path

import pytest

from tests.programs import need_program

ASK = """
set -euo pipefail
source .ci/services.sh
as_root() { echo "$@"; }
apt_install "$@"
"""


@pytest.fixture
def orders():
    need_program("dpkg-query")

    def ask(*packages):
        command = ["bash", "-c", ASK, "ci", *packages]
        return subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)

    return ask


def test_a_package_that_dpkg_has_never_heard_of_is_installed(orders):
    assert orders("dpkg", "sea-serpent").endswith("--no-install-recommends sea-serpent\n")


def test_apt_is_left_alone_when_nothing_is_missing(orders):
    assert orders("dpkg") == ""
