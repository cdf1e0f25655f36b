import pytest

from tests.club.processes import is_listening, running
from tests.installations import Installation, free_port, wait_for
from tests.programs import need_program

pytestmark = pytest.mark.slow

SEND = (
    "from shipslog.celery import app; app.connection_for_write().ensure_connection(max_retries=0)"
)


@pytest.fixture(scope="module")
def redis_port(certificate, tmp_path_factory):
    port, folder = free_port(), tmp_path_factory.mktemp("redis")
    command = [need_program("redis-server"), "--bind", "127.0.0.1", "--port", 0, "--tls-port", port]
    command += ["--tls-cert-file", certificate[0], "--tls-key-file", certificate[1]]
    with running([*command, "--tls-auth-clients", "no"], folder / "log", cwd=folder):
        wait_for(lambda: is_listening(port))
        yield port


@pytest.mark.parametrize(
    ("url", "accepted"),
    [
        ("rediss://localhost:{port}/0", False),
        ("rediss://127.0.0.1:{port}/0?ssl_ca_certs={authority}", False),
        ("rediss://localhost:{port}/0?ssl_ca_certs={authority}", True),
    ],
    ids=["unknown authority", "another name", "trusted"],
)
def test_redis_must_prove_who_it_is(redis_port, certificate, tmp_path, url, accepted):
    club = Installation(tmp_path, REDIS_URL=url.format(port=redis_port, authority=certificate[0]))
    done = club.run("shell", "-c", SEND)
    assert (done.returncode == 0) is accepted, done.stderr
    assert ("certificate verify failed" in done.stderr) is not accepted
