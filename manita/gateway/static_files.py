"""Static files: collected into the data folder, and served in front of Django.

Each version of them has a folder there, which is STATIC_ROOT. A file's URL has a hash of its
content, so browsers keep it for good, and after an upgrade fetch only what has changed.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.management.commands import collectstatic
from django.core.management import call_command
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

from manita.storage.faults import explained
from manita.storage.files import drafts_in

VERSIONS_KEPT = 2  # a page that was open before an upgrade still asks for the last version's files


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """It collects the files before its first use, so that nobody has to run `collectstatic`."""

    def __init__(self) -> None:
        collect()
        super().__init__()


def with_static_files(application: Any) -> Any:
    collect()
    files = ServeStaticASGI(application)
    for folder in _versions():
        # A folder with no manifest is from Manita 1.2 or earlier, whose URLs had its name in them.
        name = "" if (folder / Storage.manifest_name).exists() else folder.name
        files.add_files(folder, prefix=settings.STATIC_URL + name)
    return files


def collect() -> None:
    """Run `collectstatic` if this version has no folder yet. A failure leaves none half made."""
    if (folder := settings.STATIC_ROOT).exists():
        return
    with explained(f"Cannot write in {settings.DATA_DIR}"), drafts_in(settings.DATA_DIR) as drafts:
        command: Any = collectstatic.Command()
        command.storage = CompressedManifestStaticFilesStorage(location=drafts / "static")
        call_command(command, interactive=False, verbosity=0)
        folder.parent.mkdir(exist_ok=True)
        try:
            (drafts / "static").rename(folder)
        except OSError:
            if not folder.exists():  # else another process got there first
                raise


def remove_old_versions() -> None:
    """Keep this version's folder and that of the version which ran before it.

    Call this with the database's lock held, so that servers which start together take turns.
    """
    with suppress(OSError):  # it may be another user's
        os.utime(settings.STATIC_ROOT)
    for folder in _versions()[:-VERSIONS_KEPT]:
        shutil.rmtree(folder, ignore_errors=True)


def _versions() -> list[Path]:
    """The folder of each version, in the order in which they last ran. This version's is last."""
    others = set(settings.STATIC_ROOT.parent.glob("*/")) - {settings.STATIC_ROOT}
    return [*sorted(others, key=lambda folder: folder.stat().st_mtime), settings.STATIC_ROOT]
