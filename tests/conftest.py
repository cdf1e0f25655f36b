"""The cast: a GM, a co-GM, the GM of another table, a player's link and a stranger."""

import gc
import os
import sys

import pytest
from django.contrib.auth.models import User
from django.core.cache import cache
from django.test import Client

from campaigns.services import create_campaign
from tests.second_database import SecondDatabase

PASSWORD = "a fair wind home"

# These tests drive a browser or start other processes. Others are marked slow one by one.
SLOW = (
    "tests/browser/",
    "tests/club/",
    "tests/endurance/",
    "tests/shipslog/test_backups.py",
    "tests/shipslog/test_cli.py",
    "tests/shipslog/test_old_databases.py",
    "tests/shipslog/test_serve.py",
)
# The slow tests here use the database, but a second kind would tell nothing more: they are about
# browsers and sockets, or play the rules at length through queries that quicker tests make too.
ONE_DATABASE = (
    "tests/browser/",
    "tests/cargo/test_books.py",
    "tests/endurance/test_stalled_phones.py",
    "tests/people/test_suspects.py",
    "tests/company/test_crossing.py",
    "tests/company/test_walk.py",
    "tests/voyages/test_measures.py",
    "tests/voyages/test_secrets.py",
)
EACH_DATABASE = (
    # Several browsers write at once.
    "tests/browser/test_table.py",
    # PostgreSQL does not roll its ids back, so one that reached a player would show here.
    "tests/voyages/test_secrets.py::test_notes_plans",
)


def pytest_addoption(parser):
    parser.addoption("--new-sql", action="store_true", help="See tests/second_database.py.")


def pytest_configure(config):
    config.pluginmanager.register(SecondDatabase(config))
    config.addinivalue_line("markers", "database: worth running on each kind of database")


def bears_on_the_database(item):
    if item.nodeid.startswith(ONE_DATABASE) and item.get_closest_marker("slow"):
        return item.nodeid.startswith(EACH_DATABASE)
    return {"db", "transactional_db"} & {*item.fixturenames} or item.get_closest_marker("django_db")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW):
            item.add_marker(pytest.mark.slow)
        if bears_on_the_database(item):
            item.add_marker(pytest.mark.database)


def pytest_sessionstart():
    # Programs that a test starts must run as they would for a user.
    os.environ["DJANGO_SETTINGS_MODULE"] = "shipslog.settings"
    # Python's images set this, and each of those programs would then compile Shipslog anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False


def pytest_collection_finish():
    # What has been imported lasts for the whole run, so the collector need not keep walking it.
    gc.freeze()


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


def signed_in(user):
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def gm(db):
    return User.objects.create_user("gm", password=PASSWORD)


@pytest.fixture
def campaign(gm):
    return create_campaign(gm=gm, name="The Salt Road")


@pytest.fixture
def co_gm(campaign):
    user = User.objects.create_user("co-gm", password=PASSWORD)
    campaign.gms.add(user)
    return user


@pytest.fixture
def other_gm(db):
    user = User.objects.create_user("other-gm", password=PASSWORD)
    create_campaign(gm=user, name="Another Table")
    return user


@pytest.fixture
def link(campaign):
    return campaign.shared_link


@pytest.fixture
def as_gm(gm):
    return signed_in(gm)


@pytest.fixture
def as_co_gm(co_gm):
    return signed_in(co_gm)


@pytest.fixture
def as_other_gm(other_gm):
    return signed_in(other_gm)


@pytest.fixture
def as_stranger(db):
    return Client()
