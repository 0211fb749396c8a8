"""Keeping Manita's files private to the server's user, even when root runs the command."""

import os
import sys
from contextlib import suppress
from pathlib import Path

SIDE_FILES = ("-wal", "-shm", "-journal", "-lock")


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
