"""Backups and locks for a database that is one SQLite file."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import connection

from .database import Database
from .faults import Fault
from .files import drafts_in, move_into_place

IS_MANITAS = "SELECT count(*) FROM sqlite_master WHERE name = 'games_table'"
DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


class SQLite(Database):
    suffix = ".sqlite3"
    room_to_upgrade = 5  # a copy is kept, and tables are rebuilt: see docs/performance.md

    def __init__(self) -> None:
        name = connection.settings_dict["NAME"]
        self.path = Path(name).resolve()
        self.copies = self.path.parent / "backups"
        self.lock_file = f"{name}-lock"
        self.lock: sqlite3.Connection | None = None
        self.connection: sqlite3.Connection | None = None

    def try_lock(self) -> bool:
        self.lock = self.lock or sqlite3.connect(self.lock_file, timeout=0)
        return _can_lock(self.lock)

    def unlock(self) -> None:
        if self.lock:
            self.lock.close()
            self.lock = None

    def stay_connected(self) -> None:
        self.connection = sqlite3.connect(self.path)
        self.connection.execute(IS_MANITAS).fetchall()  # it opens the file at its first reading

    def close(self) -> None:
        self.unlock()
        if self.connection:
            self.connection.close()

    def is_in_use(self) -> bool:
        if not self.path.exists():
            return False
        with closing(sqlite3.connect(self.path, timeout=0)) as probe:
            try:
                # With a write-ahead log, even an idle connection blocks this kind of lock.
                probe.execute("PRAGMA locking_mode = EXCLUSIVE")
                return not _can_lock(probe)
            except sqlite3.DatabaseError as fault:
                if fault.sqlite_errorname not in DAMAGE:
                    raise
            except UnicodeDecodeError:  # SQLite's complaint quoted the damaged bytes
                pass
        return False

    def is_manitas(self) -> bool:
        return self.path.exists() and bool(_ask(self.path, IS_MANITAS))

    def size(self) -> int:
        return sum(file.stat().st_size for file in (self.path, _log_of(self.path)) if file.exists())

    def free_space(self) -> int:
        return shutil.disk_usage(self.path.parent).free

    def write_backup(self, file: Path) -> None:
        with closing(sqlite3.connect(self.path, timeout=30)) as source:
            source.execute("VACUUM INTO ?", [str(file)])
        _check(file)

    def write_copy(self, file: Path) -> None:
        if self.path.exists():
            _copy(self.path, file)

    @contextmanager
    def checked(self, backup: Path) -> Iterator[Path]:
        with drafts_in(self.path.parent, f"{self.path.name}-restore") as drafts:
            _copy(backup, draft := drafts / "checked")
            _check(draft)  # closing it folds any log into the file
            yield draft

    def replace_with(self, checked: Path) -> None:
        # SQLite would apply the old log to the new file. `is_in_use` has folded it into the old.
        for ending in ("-wal", "-shm"):
            Path(f"{self.path}{ending}").unlink(missing_ok=True)
        move_into_place(checked, self.path)


def _can_lock(database: sqlite3.Connection) -> bool:
    try:
        database.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as fault:
        if not fault.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise
        return False
    return True


def _ask(file: Path, question: str) -> object:
    with closing(sqlite3.connect(file, timeout=30)) as database:
        return database.execute(question).fetchone()[0]


def _check(file: Path) -> None:
    try:
        if _ask(file, IS_MANITAS) and _ask(file, "PRAGMA integrity_check(1)") == "ok":
            return
    except sqlite3.DatabaseError as fault:
        if not fault.sqlite_errorname.startswith(DAMAGE):
            raise
    except UnicodeDecodeError:  # SQLite's complaint quoted the damaged bytes
        pass
    raise Fault("it is damaged, or is not a SQLite database of Manita's")


def _log_of(file: Path) -> Path:
    return Path(f"{file}-wal")


def _copy(file: Path, to: Path) -> None:
    """Copy a database that nobody has open. After a kill, its latest moves are in its log."""
    shutil.copyfile(file, to)
    if _log_of(file).exists():
        shutil.copyfile(_log_of(file), _log_of(to))
