"""docker-compose.yml, with no Docker engine: its meaning is checked, and its commands are run."""

import os
import re
import secrets
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import tomllib
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
import yaml

from tests.club.processes import running
from tests.installations import ADMIN, MANAGE, Installation, Server, Visitor, free_port, wait_for
from tests.programs import need_program

ROOT = Path(__file__).parents[2]
REQUIRED = {
    "SHIPSLOG_PUBLIC_URL": "https://ships.example.org",
    "SHIPSLOG_SECRET_KEY": secrets.token_urlsafe(50),
    "POSTGRES_PASSWORD": "p@ss/word:#%",
}


def compose_config(settings):
    # The empty file stands in for any .env that a developer keeps in the checkout.
    command = [need_program("docker-compose"), "--env-file", os.devnull, "config"]
    env = {"PATH": os.environ["PATH"], **settings}
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


def services_with(**settings):
    config = compose_config(REQUIRED | settings)
    assert config.returncode == 0, config.stderr
    # It prints a compose file, in which a dollar sign is still doubled.
    return yaml.safe_load(config.stdout.replace("$$", "$"))["services"]


@pytest.mark.parametrize("name", REQUIRED)
def test_no_secret_has_a_default(name):
    config = compose_config(REQUIRED | {name: ""})
    assert config.returncode
    assert name in config.stderr


def test_the_four_services():
    services = services_with()
    assert services.keys() == {"web", "worker", "postgres", "redis"}
    assert all(service["healthcheck"]["test"] for service in services.values())
    assert all(services[name]["volumes"] for name in ("web", "worker", "postgres"))
    assert [name for name, service in services.items() if "ports" in service] == ["web"]
    assert "127.0.0.1" in str(services["web"]["ports"])
    assert services["worker"]["depends_on"]["web"]["condition"] == "service_healthy"
    image_user = re.findall(r"^USER (\S+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)[-1]
    users = {service.get("user", image_user) for service in services.values()}
    assert users == {"shipslog", "postgres", "redis"}


def test_the_image_is_given_all_that_the_wheel_is_built_from():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {*wheel["packages"], *wheel["force-include"], *project["project"]["license-files"]}
    needed |= {project["project"]["readme"], "pyproject.toml", "requirements.txt"}
    assert set(re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)) == needed


def test_its_settings_are_fit_to_deploy(tmp_path):
    web = Installation(tmp_path, **services_with()["web"]["environment"])
    assert "no issues" in web.output_of("check", "--deploy", "--fail-level", "WARNING")


@contextmanager
def postgres_as_its_image_starts_it(env, port, log):
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        options = {"user": user, "cwd": folder}
        if user:
            shutil.chown(folder, user)
        Path(folder, "password").write_text(env["POSTGRES_PASSWORD"])
        Path(folder, "password").chmod(0o644)
        initdb = [need_program("initdb"), "-D", "data", "-U", env["POSTGRES_USER"], "-E", "UTF8"]
        initdb += ["--auth", "scram-sha-256", "--pwfile", "password", "--no-sync", "--locale", "C"]
        subprocess.run(initdb, check=True, capture_output=True, **options)
        postgres = str(Path(initdb[0]).resolve().with_name("postgres"))
        subprocess.run(
            [postgres, "--single", "-D", "data", "postgres"],
            input=f"CREATE DATABASE {env['POSTGRES_DB']}".encode(),
            check=True,
            capture_output=True,
            **options,
        )
        command = [postgres, "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", folder]
        with running(command, log, **options) as process:
            try:
                yield
            finally:
                process.send_signal(signal.SIGQUIT)
                process.wait()


def test_its_very_commands_run_a_club(tmp_path, monkeypatch):
    """Only addresses are changed: every host is loopback, and every port a free one."""
    debians = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    path = [str(tmp_path), str(Path(sys.executable).parent), os.environ["PATH"], *debians]
    monkeypatch.setenv("PATH", os.pathsep.join(path))
    # The image has the package installed; here the checkout stands in for it.
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    (tmp_path / "shipslog").write_text(f'#!/bin/sh\nexec {shlex.join(MANAGE)} "$@"\n')
    (tmp_path / "shipslog").chmod(0o755)
    need_program("redis-server")
    ports = {inside: str(free_port()) for inside in ("8000", "5432", "6379")}
    services = services_with(**ADMIN, SHIPSLOG_PUBLIC_URL="http://127.0.0.1:8000")

    def here(text):
        text = re.sub(r"(?<=[@/])(postgres|redis)(?=:\d)", "127.0.0.1", text)
        return re.sub(r"\b(8000|5432|6379)\b", lambda port: ports[port[0]], text)

    def options(name):
        given = {key: here(text) for key, text in services[name].get("environment", {}).items()}
        return {"env": Installation(tmp_path / "data", **given).env, "cwd": tmp_path}

    def healthy(name):
        form, *words = map(here, services[name]["healthcheck"]["test"])
        command = words if form == "CMD" else ["sh", "-c", *words]
        return not subprocess.run(command, capture_output=True, **options(name)).returncode

    with ExitStack() as stack:
        for name in ("postgres", "redis", "web", "worker"):
            assert not healthy(name)
            log = tmp_path / f"{name}.log"
            if name == "postgres":
                env = services[name]["environment"]
                stack.enter_context(postgres_as_its_image_starts_it(env, ports["5432"], log))
            else:
                command = map(here, services[name]["command"])
                stack.enter_context(running(command, log, **options(name)))
            wait_for(lambda name=name: healthy(name))

        demo = subprocess.check_output(["shipslog", "demo"], text=True, **options("web"))
        bridge = re.search(r"^GM: (\S+)", demo, re.MULTILINE)[1]
        gm = Visitor(Server(None, ports["8000"], tmp_path / "web.log")).sign_in()
        assert gm.post(f"{bridge}forecast/", runs=200).status == 200
        wait_for(lambda: "Days to arrival" in gm.get(f"{bridge}forecast/").text)
        wait_for(lambda: gm.get(f"{bridge}export.pdf").body.startswith(b"%PDF"))
