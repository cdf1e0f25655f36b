"""docker-compose.yml, with no Docker engine: its meaning is checked, and its commands are run."""

import json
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


def compose_config(settings, *options):
    # The empty file stands in for any .env that a developer keeps in the checkout.
    command = [need_program("docker-compose"), "--env-file", os.devnull, *options, "config"]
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


def test_its_volumes_do_not_depend_on_the_folders_name(tmp_path):
    def volumes(**settings):
        renamed = ["--file", shutil.copy(ROOT / "docker-compose.yml", tmp_path)]
        config = yaml.safe_load(compose_config(REQUIRED | settings, *renamed).stdout)
        return {volume["name"] for volume in config["volumes"].values()}

    assert volumes() == {"shipslog_backups", "shipslog_data", "shipslog_postgres"}
    assert "old_postgres" in volumes(COMPOSE_PROJECT_NAME="old")


def test_backups_can_go_to_a_folder_of_the_host():
    web = services_with(SHIPSLOG_BACKUP_DIR="/mnt/other-disk")["web"]
    mounts = {volume["target"]: volume["source"] for volume in web["volumes"]}
    assert mounts[web["environment"]["SHIPSLOG_BACKUP_DIR"]] == "/mnt/other-disk"


def test_git_ignores_backups():
    names = ["backups/auto-1.zip", "shipslog.zip", "shipslog.dump", "shipslog-data.tar.gz"]
    command = [need_program("git"), "check-ignore", *names]
    assert subprocess.check_output(command, cwd=ROOT, text=True).split() == names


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
    """Only addresses are changed: hosts are loopback, ports free ones, and volumes folders."""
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

    (backups := tmp_path / "backups").mkdir()

    def here(text):
        if text == "/backups":
            return str(backups)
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
        processes = {}
        for name in ("postgres", "redis", "web", "worker"):
            assert not healthy(name)
            log = tmp_path / f"{name}.log"
            if name == "postgres":
                env = services[name]["environment"]
                stack.enter_context(postgres_as_its_image_starts_it(env, ports["5432"], log))
            else:
                command = map(here, services[name]["command"])
                processes[name] = stack.enter_context(running(command, log, **options(name)))
            wait_for(lambda name=name: healthy(name))

        demo = subprocess.check_output(["shipslog", "demo"], text=True, **options("web"))
        bridge = re.search(r"^GM: (\S+)", demo, re.MULTILINE)[1]
        gm = Visitor(Server(None, ports["8000"], tmp_path / "web.log")).sign_in()
        # The demo's sea is drawn, so only an upload gives the backup a picture to hold.
        chart = re.search(r"/campaigns/\d+/", gm.get(bridge).text)[0] + "charts/"
        with (ROOT / "docs/pictures/phone.png").open("rb") as picture:
            assert gm.upload(chart, do="upload", image=picture).status == 200
        assert gm.post(f"{bridge}forecast/", runs=200).status == 200
        wait_for(lambda: "Days to arrival" in gm.get(f"{bridge}forecast/").text)
        wait_for(lambda: gm.get(f"{bridge}export.pdf").body.startswith(b"%PDF"))
        stats = ["celery", "--app", "shipslog.celery", "inspect", "--timeout", "5", "stats", "-j"]
        [worker] = json.loads(subprocess.check_output(stats, **options("worker"))).values()
        assert worker["pool"]["timeouts"] == [300, 330]

        # `docker compose stop`, and then a restore into an empty database and an empty volume.
        export = gm.get(f"{bridge}export.json").body
        processes["web"].terminate()
        assert processes["web"].wait(90) == 0
        last = max(backups.glob("auto-*.zip"))
        env = options("web")["env"]
        restored = Installation(tmp_path / "restored", **env | {"SHIPSLOG_BACKUP_DIR": ""})
        restored.env["SHIPSLOG_DATA_DIR"] = str(restored.data_dir)
        assert "holds data" in restored.run("restore", "--force", last).stderr
        create = ["psql", env["DATABASE_URL"], "-c", "CREATE DATABASE shipslog_again"]
        subprocess.run(create, env=env, check=True, capture_output=True)
        restored.env["DATABASE_URL"] += "_again"
        restored.output_of("restore", last)
        assert files_in(restored.data_dir / "media") == files_in(tmp_path / "data" / "media") != {}
        with restored.serving() as gm.server:
            assert gm.get(f"{bridge}export.json").body == export

        # A dump that fails leaves the last good one as it was.
        good = last.read_bytes()
        restored.env["PGPASSWORD"] = "wrong"
        assert "authentication failed" in restored.run("backup", last).stderr
        assert last.read_bytes() == good


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.rglob("*") if file.is_file()}
