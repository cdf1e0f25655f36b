"""A real nginx, on the configuration that docs/hosting.md gives."""

import re
import ssl
from contextlib import closing, contextmanager
from http.client import HTTPSConnection
from pathlib import Path

from tests.club.processes import is_listening, running
from tests.installations import free_port, wait_for
from tests.programs import need_program

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
HOST = "ships.example.org"
FRAME = """
daemon off;
master_process off;
pid nginx.pid;
error_log stderr;
events {{}}
http {{
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    access_log access.log;
    {site}
}}
"""


@contextmanager
def nginx_before(upstream_port, certificate, folder):
    """Gives a function that asks for a path through the proxy. Every log is in `folder`."""
    port, site = free_port(), re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    for documented, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{upstream_port}",
        f"/etc/ssl/{HOST}.pem": certificate[0],
        f"/etc/ssl/private/{HOST}.key": certificate[1],
    }.items():
        assert documented in site
        site = site.replace(documented, str(ours))
    (folder / "nginx.conf").write_text(FRAME.format(site=site))
    trust = ssl.create_default_context(cafile=certificate[0])

    def ask(path, body=None, **headers):
        with closing(HTTPSConnection("localhost", port, context=trust, timeout=90)) as line:
            line.request("POST" if body else "GET", path, body, {"Host": HOST, **headers})
            reply = line.getresponse()
            return reply.status, reply.read()

    nginx = need_program("nginx", "/usr/sbin/nginx")
    with running([nginx, "-e", "stderr", "-p", folder, "-c", "nginx.conf"], folder / "error.log"):
        wait_for(lambda: is_listening(port))
        yield ask
