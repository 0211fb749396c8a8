"""Fixtures that put another database in place of the tests' usual SQLite file.

It is the database of the test's own threads, and of any `Server` that the test starts. The `site`
fixture keeps to the usual one.
"""

import os
import shutil
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

import pytest
from django.conf import settings
from django.db import ConnectionHandler, connection, connections

from games.tables import reading
from manita import environment
from manita.storage import open_database
from manita.storage.upgrade import upgrade

from .programs import Postgres, postgres_program

_numbers = count()


@contextmanager
def using(config):
    usual, ours = connections["default"], ConnectionHandler({"default": config})["default"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(connections.settings, "default", ours.settings_dict)  # for new threads
        connections["default"] = ours
        try:
            yield
        finally:
            ours.close()
            connections["default"] = usual


@contextmanager
def connected_to(url):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DATABASE_URL", url)
        with using({**environment.database(None), "OPTIONS": {}}):
            yield


@contextmanager
def new_database(postgres, template="template0"):
    """The URL of another database on that PostgreSQL, which is dropped afterwards."""
    name = f"test_{next(_numbers)}"
    postgres.run(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY file_copy")
    try:
        yield postgres.url.removesuffix("postgres") + name
    finally:
        postgres.run(f"DROP DATABASE {name} WITH (FORCE)")


def migrate():
    """Bring the database in use up to this version, as a server does when it starts."""
    with open_database() as database:
        upgrade(database)


@pytest.fixture(scope="session")
def shared_postgres():
    """One PostgreSQL for all the tests in this process, since starting one takes seconds."""
    with Postgres() as postgres:
        yield postgres


class Originals:
    """Databases that are made once and then copied, since migrating takes most of a second."""

    def __init__(self, request, folder):
        self.request, self.folder, self.made = request, folder, {}

    @contextmanager
    def copy(self, kind, steps, file):
        """Use a new database that is as those functions, in turn, would leave an empty one."""
        if steps and (kind, steps) not in self.made:
            self.made[kind, steps] = self._make(kind, steps)
        original = self.made.get((kind, steps))
        if kind == "postgres":
            with new_database(self._postgres(), original or "template0") as url, connected_to(url):
                yield url
        else:
            if original:
                shutil.copy(original, file)
            with using({"ENGINE": "django.db.backends.sqlite3", "NAME": file}):
                connection.cursor().execute("PRAGMA journal_mode=WAL")  # as every release left it
                yield file

    def _make(self, kind, steps):
        """The name of a database that stays."""
        with self.copy(kind, steps[:-1], self.folder / f"{next(_numbers)}.sqlite3"):
            steps[-1]()
            connection.close()
            name = connection.settings_dict["NAME"]
            if kind == "postgres":  # its copy is about to be dropped
                name, filled = f"original_{next(_numbers)}", name
                self._postgres().run(f"CREATE DATABASE {name} TEMPLATE {filled} STRATEGY file_copy")
        return name

    def _postgres(self):
        return self.request.getfixturevalue("shared_postgres")


@pytest.fixture(scope="session")
def originals(request, tmp_path_factory):
    return Originals(request, tmp_path_factory.mktemp("originals"))


@pytest.fixture(params=["sqlite", "postgres"])
def kind(request):
    """The test runs for each kind of database."""
    return request.param


@pytest.fixture
def use_database(originals, db, tmp_path, monkeypatch):
    """`use_database(kind, *steps)` changes to a new one, as those functions leave an empty one.

    It returns the URL of a PostgreSQL database, or the file of a SQLite one.
    """

    def use(kind, *steps):
        stack.close()
        reading._lately_read.clear()  # the releases' databases have tables of the same slugs
        if kind == "postgres":  # Debian's own pg_dump first starts Perl, to choose a version
            programs = Path(postgres_program("pg_dump")).parent
            monkeypatch.setenv("PATH", str(programs), prepend=os.pathsep)
        return stack.enter_context(originals.copy(kind, steps, tmp_path / "manita.sqlite3"))

    with ExitStack() as stack:
        yield use
    (settings.DATA_DIR / "just-restored").unlink(missing_ok=True)  # it is not the next test's


@pytest.fixture
def postgres(use_database):
    """A new PostgreSQL database with Manita's tables. Its URL is the fixture's value."""
    return use_database("postgres", migrate)


@pytest.fixture(params=["sqlite", "postgres"])
def each_database(request, transactional_db):
    """The test runs on a database of each kind, with Manita's tables. Name this before `ana`."""
    if request.param == "postgres":
        request.getfixturevalue("postgres")
