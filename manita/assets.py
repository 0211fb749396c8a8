"""Static files, served compressed and without a collectstatic step."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor


def with_assets(application: Any) -> Any:
    """Serve /static/ in front of the application. Pages from before an upgrade keep theirs."""
    root = settings.DATA_DIR / "static"
    if not (root / settings.STATIC_VERSION).exists():
        _prepare(root / settings.STATIC_VERSION)
    return ServeStaticASGI(application, root=root, prefix="/static/", immutable_file_test=".")


def _prepare(folder: Path) -> None:
    folder.parent.mkdir(exist_ok=True)
    compressor = Compressor(quiet=True)
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        copy = shutil.copytree(settings.STATICFILES_DIRS[0], Path(scratch) / "static")
        for path in list(copy.rglob("*.*")):
            if compressor.should_compress(path.name):
                compressor.compress(str(path))
        with suppress(OSError):  # another process got there first
            copy.rename(folder)
