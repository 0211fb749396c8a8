"""What the site asks of the machine that it is installed on."""

import re
import sqlite3
import sys
import tomllib
from contextlib import closing
from importlib.metadata import packages_distributions

import pytest
from django.db import ConnectionHandler, transaction

from manita import environment
from manita.gateway.page_queue import PAGES_AT_ONCE
from tests.databases import using
from tests.servers import ROOT

IMPORT = r"^ *(?:import (\w+)[\w.]*(?: as \w+)?(?:  #.*)?$|from (\w+)[\w.]* import )"
OURS = ("manita", "lobby", "games")


def test_a_commit_waits_for_the_disk(tmp_path, monkeypatch, django_db_blocker):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    database = ConnectionHandler({"default": environment.database(tmp_path)})["default"]
    with django_db_blocker.unblock(), database.cursor() as cursor:
        asked = ("journal_mode", "synchronous", "fullfsync")
        assert [cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in asked] == ["wal", 2, 1]
    database.close()


def test_a_transaction_on_sqlite_takes_the_write_lock_as_it_begins(db, tmp_path, monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    with using(config := environment.database(tmp_path)), transaction.atomic():
        other = sqlite3.connect(config["NAME"], timeout=0)
        with closing(other), pytest.raises(sqlite3.OperationalError, match="locked"):
            other.execute("BEGIN IMMEDIATE")
    assert config["OPTIONS"]["timeout"] >= 20  # in a rush, one writer may wait for all the others


def test_nobody_waits_long_for_a_postgresql_that_is_away(tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://manita@127.0.0.1/manita")
    options = environment.database(tmp_path)["OPTIONS"]
    assert max(options["pool"]["timeout"], options["connect_timeout"]) <= 5
    assert options["pool"]["reconnect_timeout"] <= 5
    assert options["pool"]["max_size"] > PAGES_AT_ONCE  # the sockets need one too


def test_a_library_whose_internals_are_overridden_has_an_upper_bound():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    for name in ("autobahn", "daphne", "twisted"):
        assert any(re.fullmatch(rf"{name}>=[\d.]+,<[\d.]+", line) for line in needed), name


def imported_by(path):
    lines = re.findall(IMPORT, path.read_text(), re.MULTILINE)
    return [plain or part for plain, part in lines]


def test_all_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    extras = project["optional-dependencies"].values()
    optional = {re.match(r"[\w-]+", line)[0] for extra in extras for line in extra}
    providers = packages_distributions()
    for path in (path for folder in (*OURS, "tests") for path in (ROOT / folder).rglob("*.py")):
        # The deck is drawn by whoever changes it, and the site only serves the result.
        is_a_tool = path.is_relative_to(ROOT / "tests") or path.is_relative_to(ROOT / "games/deck")
        # What is written for PostgreSQL is imported only where it is used.
        is_optional = is_a_tool or path.is_relative_to(ROOT / "manita/storage")
        declared = needed | optional if is_optional else needed
        for name in set(imported_by(path)) - {*OURS, "tests", *sys.stdlib_module_names}:
            packages = {package.lower().replace("_", "-") for package in providers[name]}
            assert packages & declared, f"{path} imports {name}"
