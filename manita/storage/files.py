"""Writing files so that a kill or a power cut leaves none half made."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .ownership import make_folder

PREFIX = ".unfinished-"


@contextmanager
def drafts_in(folder: Path, name: str) -> Iterator[Path]:
    """A private, temporary folder inside `folder`, which is made if need be.

    Whatever a killed process left under the same name is cleared away first.
    """
    drafts = folder / f"{PREFIX}{name}"
    shutil.rmtree(drafts, ignore_errors=True)
    make_folder(folder)
    drafts.mkdir(mode=0o700)
    try:
        yield drafts
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def clear_old_drafts(folder: Path) -> None:
    """Remove what a killed process left more than a day ago, under any name."""
    for drafts in folder.glob(f"{PREFIX}*"):
        # Another process may have just finished with it, or it may be another user's.
        with suppress(OSError):
            if time.time() - drafts.stat().st_mtime > 24 * 3600:
                shutil.rmtree(drafts)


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
