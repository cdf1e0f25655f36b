"""The real settings, on a data folder that lasts for one test run."""

import atexit
import os
import shutil
import tempfile

from tests.installations import NO_DISCORD

for name in [name for name in os.environ if name.startswith("SHIPSLOG_") or name == "REDIS_URL"]:
    del os.environ[name]
os.environ["SHIPSLOG_DATA_DIR"] = tempfile.mkdtemp(prefix="shipslog-tests-")
# No test may call the real Discord. Those that post name their mock's port in place of this one.
os.environ["SHIPSLOG_DISCORD_API"] = NO_DISCORD
atexit.register(shutil.rmtree, os.environ["SHIPSLOG_DATA_DIR"], ignore_errors=True)

from shipslog.settings import *  # noqa: E402, F403
from shipslog.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # In memory, a live server's threads would share one connection and its transactions.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client lists the static files anew.
WHITENOISE_AUTOREFRESH = True
