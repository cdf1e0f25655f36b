import subprocess

import pytest

from tests.programs import need_program


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """The files of a self-signed certificate for localhost, and of its key."""
    folder = tmp_path_factory.mktemp("certificate")
    order = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -out site.pem -keyout site.key"
    command = [need_program("openssl"), *order.split(), "-addext", "subjectAltName=DNS:localhost"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "site.pem", folder / "site.key"
