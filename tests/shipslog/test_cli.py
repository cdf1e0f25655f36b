"""What every command says when it is not used as planned."""

import json
import signal
import tomllib
from functools import partial
from pathlib import Path
from subprocess import PIPE, Popen

import pytest

COG = {"ship": {"preset": "cog"}, "distance": 600}
FIT_OUT = """
from ships.services import fit_out
fit_out(campaign=Campaign.objects.get(), name="Petrel", preset="cog")
"""


def test_the_version_is_shipslogs_own(fresh):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert fresh.output_of("--version") == f"Shipslog {project['version']}\n"


@pytest.mark.parametrize(
    ("cut_short", "status"),
    [(lambda run: run.stdout.close(), 1), (lambda run: run.send_signal(signal.SIGINT), 130)],
    ids=["head", "ctrl-c"],
)
def test_a_command_that_is_cut_short_leaves_no_traceback(fresh, tmp_path, cut_short, status):
    # More lines than a pipe holds, so the command cannot finish first.
    (tmp_path / "many.json").write_text(json.dumps([COG | {"name": "x" * 500}] * 1000))
    command = [*fresh.program, "simulate", tmp_path / "many.json"]
    # Tests that are started in the background ignore Ctrl-C, and so would their children.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with Popen(command, env=fresh.env, stdout=PIPE, stderr=PIPE, preexec_fn=listen) as run:
        run.stdout.readline()
        cut_short(run)
        assert (run.communicate()[1], run.returncode) == (b"", status)


def test_an_empty_file_gets_one_line(fresh, tmp_path):
    (tmp_path / "crew.csv").touch()
    [line] = fresh.run("import", "--dry-run", tmp_path / "crew.csv").stderr.splitlines()
    assert line.endswith("The file is empty.")


def test_a_password_that_is_never_typed(in_use):
    done = in_use.run("changepassword", "gm")
    assert done.stderr.endswith("No password was typed, so nothing has changed.\n")


@pytest.mark.slow
def test_a_pipe_gets_utf8_whatever_the_systems_code_page(in_use, tmp_path):
    (tmp_path / "crew.csv").write_text("name,post,bonus\nŁabędź,captain,+3\n", "utf-8")
    in_use.output_of("shell", "-c", FIT_OUT)
    in_use.env["PYTHONIOENCODING"] = "cp1252"
    assert ": Łabędź." in in_use.output_of("import", "--ship", 1, tmp_path / "crew.csv")
