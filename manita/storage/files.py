"""Writing Manita's files, so that none is left half made and only the server's user can read them.

That holds after a kill or a power cut, and when root runs the command.
"""

import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PREFIX = ".unfinished-"
SIDE_FILES = ("-wal", "-shm", "-journal", "-lock")


@contextmanager
def drafts_in(folder: Path, name: str = "") -> Iterator[Path]:
    """A private, temporary folder inside `folder`, which is made if need be.

    Whatever a killed process left is cleared away first, if it has the same name or is a day old.
    Give no name where several processes may write at once.
    """
    for left in folder.glob(f"{PREFIX}*"):
        # Another process may have just finished with it, or it may be another user's.
        with suppress(OSError):
            if left.name == PREFIX + name or time.time() - left.stat().st_mtime > 24 * 3600:
                shutil.rmtree(left)
    make_folder(folder)
    (drafts := folder / f"{PREFIX}{name or secrets.token_hex(4)}").mkdir(mode=0o700)
    try:
        yield drafts
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def move_into_place(draft: Path, file: Path) -> None:
    """Give a finished draft its name. Both are on the disk when this returns."""
    with suppress(OSError):  # some disks have no modes, as a USB stick has none
        draft.chmod(0o600)
    _sync(draft)
    draft.replace(file)
    with suppress(OSError):  # Windows cannot open a folder, and some disks cannot sync one
        _sync(file.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def make_folder(folder: Path, like: Path | None = None) -> None:
    """Make a private folder, and any that are missing above it."""
    if not folder.exists():
        make_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
        make_private(folder, like or folder.parent)


def keep_private(file: Path) -> None:
    """Mend the mode and owner of a file, of its side files and of the copies kept beside it."""
    real = file.resolve()
    sides = [Path(f"{path}{ending}") for path in (file, real) for ending in SIDE_FILES]
    for path in (real, *sides, *real.parent.glob("backups/manita-*")):
        if path.is_file() and not path.is_symlink():  # a mistaken URL may name a folder
            make_private(path, like=real)


def make_private(path: Path, like: Path) -> None:
    """Close it to other users. If it is root's, give it to the owner of `like` or of its folder."""
    with suppress(OSError):  # it may be absent, or on a disk with no modes, such as a USB stick
        path.chmod(path.stat().st_mode & 0o700)
        if sys.platform != "win32" and os.geteuid() == path.stat().st_uid == 0:
            models = (each.stat() for each in (like, like.parent) if each.exists())
            if owner := next((model for model in models if model.st_uid), None):
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
