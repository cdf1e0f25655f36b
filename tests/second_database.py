"""Spares a second kind of database the tests that would ask it nothing new.

Every run notes what each test asks of its database. With `--new-sql`, a later run keeps only
enough of those tests to ask it all again: each statement, each key of stored JSON, and each size
of value. A test of which there is no note is kept too.
"""

import re
from zlib import crc32

import pytest
from django.db import connection

NOTES = "shipslog/sql"
# Their statements are ordinary, but what they prove depends on the database.
ALWAYS = (
    # Values that only one kind refuses.
    "tests/shipslog/test_huge_numbers.py",
    "tests/test_figures.py",
    "tests/voyages/transfer/test_mangled_exports.py",
    # PostgreSQL does not roll its ids back, so one that reached a player would show here.
    "tests/voyages/test_secrets.py::test_notes_plans",
    # It reorders the keys of JSON.
    "tests/voyages/transfer/test_round_trip.py",
    "tests/voyages/test_undo.py",
)
_LIST = re.compile(r"%s(?:, %s)+")
_ROWS = re.compile(r"\(%s\)(?:, \(%s\))+")
_KEY = re.compile(r'"(\w+)": ')


def asked(sql, params):
    if not sql.startswith(("SELECT", "INSERT", "UPDATE", "DELETE")):
        return
    yield _ROWS.sub("(%s)", _LIST.sub("%s", sql))
    table = sql.split('"')[1:2]
    for value in params or ():
        if isinstance(value, str) and value.startswith(("{", "[")):
            yield from (f"{table} key {key}" for key in set(_KEY.findall(value)))
        elif isinstance(value, str):
            yield f"{table} text {len(value).bit_length()} {value.isascii()}"
        elif isinstance(value, int):
            yield f"{table} number {value.bit_length() // 16} {value < 0}"


def enough(notes):
    """Tests that between them ask everything, the ones with the fewest queries preferred."""
    chosen, covered = [], set()
    for test in sorted(notes, key=lambda it: (notes[it]["queries"], it)):
        if new := set(notes[test]["asked"]) - covered:
            chosen.append((test, new))
            covered |= new
    # A dear test that must run anyway may do the work of many cheap ones.
    kept, covered = set(), set()
    for test, new in reversed(chosen):
        if not new <= covered:
            kept.add(test)
            covered.update(notes[test]["asked"])
    return kept


def _must_run(item):
    """One that commits has threads, locks or other processes, whose statements are not noted."""
    mark = item.get_closest_marker("django_db")
    commits = "transactional_db" in item.fixturenames or (mark and mark.kwargs.get("transaction"))
    return commits or item.nodeid.startswith(ALWAYS)


class SecondDatabase:
    def __init__(self, config):
        self.config, self.notes = config, {}

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        if self.config.getoption("new_sql"):
            earlier = self.config.cache.get(NOTES, {})
            notes = {it.nodeid: earlier[it.nodeid] for it in items if it.nodeid in earlier}
            spared = notes.keys() - enough(notes)
            dropped = {it for it in items if it.nodeid in spared and not _must_run(it)}
            self.config.hook.pytest_deselected(items=list(dropped))
            items[:] = [it for it in items if it not in dropped]

    @pytest.fixture(autouse=True)
    def _note_sql(self, request):
        note, found = {"queries": 0, "asked": []}, set()

        def noting(execute, sql, params, many, context):
            note["queries"] += 1
            found.update(asked(sql, () if many else params))
            return execute(sql, params, many, context)

        with connection.execute_wrapper(noting):
            yield
        if note["queries"]:
            note["asked"] = [crc32(each.encode()) for each in found]
            request.node.user_properties.append((NOTES, note))

    def pytest_runtest_logreport(self, report):
        if note := dict(report.user_properties).get(NOTES):
            self.notes[report.nodeid] = note

    def pytest_sessionfinish(self):
        is_worker = hasattr(self.config, "workerinput")
        if hasattr(self.config, "cache") and not (is_worker or self.config.getoption("new_sql")):
            self.config.cache.set(NOTES, self.notes)
