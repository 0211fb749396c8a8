"""Static files, served compressed and without a collectstatic step."""

import shutil
from typing import Any

from django.conf import settings
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from manita.environment import scratch_folder


def with_assets(application: Any) -> Any:
    """Serve /static/ in front of the application.

    Earlier versions' files are served too, for pages that were opened before an upgrade.
    """
    prepare()
    root = settings.DATA_DIR / "static"
    return ServeStaticASGI(application, root=root, prefix="/static/", immutable_file_test=".")


def prepare() -> None:
    """Put this version's files in the data folder, each beside a compressed copy."""
    folder = settings.DATA_DIR / "static" / settings.STATIC_VERSION
    if folder.exists():
        return
    compressor = Compressor(quiet=True)
    with scratch_folder(settings.DATA_DIR) as scratch:
        folder.parent.mkdir(exist_ok=True)
        copy = shutil.copytree(settings.STATICFILES_DIRS[0], scratch / "static")
        for path in list(copy.rglob("*.*")):
            if compressor.should_compress(path.name):
                compressor.compress(str(path))
        try:
            copy.rename(folder)
        except OSError:
            if not folder.exists():  # else another process got there first
                raise
