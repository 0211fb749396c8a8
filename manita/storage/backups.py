"""Writing a backup, and restoring one.

A backup is named for the time and the start of its SHA-256: manita-2030-01-31-213000-1a2b3c4d.
"""

import hashlib
import re
import time
from collections.abc import Callable
from pathlib import Path

from .database import Database
from .faults import Fault
from .files import drafts_in, make_folder, make_private, move_into_place

CHECKSUM_IN_NAME = re.compile(r"-\d{6}-([0-9a-f]{8})\.")
IN_USE = "a server or another program is using the database. Stop it, and try again"


def back_up(database: Database, folder: Path) -> Path:
    if not (contents := database.contents()).is_manitas:
        raise Fault("Manita has stored nothing there. Check MANITA_DATA_DIR and DATABASE_URL")
    contents.check_version()
    with drafts_in(folder) as drafts:
        database.write_backup(draft := drafts / "draft")
        ending = f"{_checksum(draft)}{database.suffix}"
        while (file := folder / f"manita-{_now()}-{ending}").exists():
            time.sleep(0.1)
        move_into_place(draft, file)
    return file


def restore(database: Database, backup: Path) -> Path | None:
    """Returns the copy of what was replaced, if there was anything."""
    if backup.is_dir():
        raise Fault("it is a folder. Name one of the backups in it")
    checksum, expected = _checksum(backup), CHECKSUM_IN_NAME.search(backup.name)
    if expected and checksum != expected[1]:
        raise Fault("it is damaged, since it no longer matches the checksum in its name")
    with database.locked(_refuse_while_in_use), database.checked(backup) as replace:
        database.check_unused(IN_USE)
        kept = keep_copy(database, "before-restore", database.write_copy)
        restored_mark(database).touch()  # first, so that nothing can fail after the replacing
        make_private(restored_mark(database), like=database.home)
        replace()
    return kept


def restored_mark(database: Database) -> Path:
    """A file that tells the next start of a restore. The rows stay as the backup had them."""
    return database.home.with_name("just-restored")


def keep_copy(database: Database, label: str, write: Callable[[Path], None]) -> Path | None:
    """Call this with the lock held. However often it is tried, the same copy is kept only once."""
    make_folder(copies := database.home.with_name("backups"), like=database.home)
    with drafts_in(copies, label) as drafts:
        write(draft := drafts / "draft")
        if not draft.exists():
            return None
        checksum = _checksum(draft)
        earlier = copies.glob(f"manita-{label}-*-{checksum}{database.suffix}")
        new = copies / f"manita-{label}-{_now()}-{checksum}{database.suffix}"
        file = next(earlier, new)
        for part in list(drafts.iterdir()):  # a damaged database's copy may be in several parts
            make_private(part, like=database.home)
            move_into_place(part, file.with_name(part.name.replace(draft.name, file.name)))
    return file


def _refuse_while_in_use() -> None:
    raise Fault(IN_USE)


def _checksum(file: Path) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()[:8]


def _now() -> str:
    return time.strftime("%Y-%m-%d-%H%M%S", time.gmtime())
