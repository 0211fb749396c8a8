"""Backups and locks for a database that is one SQLite file."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.db import connection

from .contents import RECORD, Contents
from .database import Database
from .faults import Fault
from .files import drafts_in, make_private, move_into_place

TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


class SQLite(Database):
    suffix = ".sqlite3"
    room_to_upgrade = 5  # a copy is kept, and tables are rebuilt: see docs/performance.md

    def __init__(self) -> None:
        name = connection.settings_dict["NAME"]
        self.path = self.home = Path(name).resolve()
        self.lock_file = Path(f"{name}-lock")
        self.lock: sqlite3.Connection | None = None
        self.connection: sqlite3.Connection | None = None

    def try_lock(self) -> bool:
        if not self.lock:
            # SQLite would make them readable by all. The log takes the database's mode and owner.
            for file in (self.path, self.lock_file):
                if not file.exists():
                    file.touch(mode=0o600)
                    make_private(file, like=self.path)
            self.lock = sqlite3.connect(self.lock_file, timeout=0)
        return _can_lock(self.lock)

    def unlock(self) -> None:
        if self.lock:
            self.lock.close()
            self.lock = None

    def stay_connected(self) -> None:
        self.connection = sqlite3.connect(self.path)
        self.connection.execute(TABLES).fetchall()  # it opens the file at its first reading

    def disconnect_django(self) -> None:
        connection.close()

    def close(self) -> None:
        self.unlock()
        if self.connection:
            self.connection.close()

    def is_in_use(self) -> bool:
        with closing(sqlite3.connect(self.path, timeout=0)) as probe, _despite_damage():
            # With a write-ahead log, even an idle connection blocks this kind of lock.
            probe.execute("PRAGMA locking_mode = EXCLUSIVE")
            return not _can_lock(probe)
        return False

    def contents(self) -> Contents:
        if not self.path.exists():
            return Contents(set(), set())
        with closing(sqlite3.connect(self.path, timeout=30)) as database:
            return _contents(database)

    def size(self) -> int:
        return sum(file.stat().st_size for file in (self.path, _log_of(self.path)) if file.exists())

    def free_space(self) -> int:
        return shutil.disk_usage(self.path.parent).free

    def write_backup(self, file: Path) -> None:
        with closing(sqlite3.connect(self.path.as_uri(), timeout=30, uri=True)) as source:
            source.execute("VACUUM INTO ?", [unlocked := f"{file.as_uri()}?nolock=1"])
        _check(unlocked)  # nobody else has the draft, and some network disks refuse locks

    def write_copy(self, file: Path) -> None:
        with _despite_damage():
            if not (found := self.contents()).tables:
                return
            if others := found.tables - (found.own_tables if found.is_manitas else {RECORD}):
                raise Fault(
                    f"the database holds another program's tables, such as {min(others)}. "
                    "Check DATABASE_URL, or move that file away"
                )
        _copy(self.path, file)

    @contextmanager
    def checked(self, backup: Path) -> Iterator[Callable[[], None]]:
        def replace() -> None:
            make_private(draft, like=self.path)
            # SQLite would apply the old log to the new file. The copy of the old file includes it.
            for ending in ("-wal", "-shm", "-journal"):
                Path(f"{self.path}{ending}").unlink(missing_ok=True)
            move_into_place(draft, self.path)

        with drafts_in(self.path.parent, f"{self.path.name}-restore") as drafts:
            _copy(backup, draft := drafts / "checked")
            _check(draft.as_uri())  # closing it folds any log into the file
            yield replace


def _can_lock(database: sqlite3.Connection) -> bool:
    try:
        database.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as fault:
        if not fault.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise
        return False
    return True


def _contents(database: sqlite3.Connection) -> Contents:
    tables = {name for [name] in database.execute(TABLES)}
    migrations = database.execute(f"SELECT app, name FROM {RECORD}") if RECORD in tables else []
    return Contents(tables, set(migrations))


def _check(uri: str) -> None:
    with closing(sqlite3.connect(uri, uri=True)) as database, _despite_damage():
        if database.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",):
            _contents(database).check_restorable()
            return
    raise Fault("it is damaged, or is not a SQLite database")


@contextmanager
def _despite_damage() -> Iterator[None]:
    try:
        with suppress(UnicodeDecodeError):  # SQLite's complaint quoted the damaged bytes
            yield
    except sqlite3.DatabaseError as fault:
        if not fault.sqlite_errorname.startswith(DAMAGE):
            raise


def _log_of(file: Path) -> Path:
    return Path(f"{file}-wal")


def _copy(file: Path, to: Path) -> None:
    """Copy a database that nobody has open. After a kill, its latest moves are in its log."""
    shutil.copyfile(file, to)
    if _log_of(file).exists():
        shutil.copyfile(_log_of(file), _log_of(to))
