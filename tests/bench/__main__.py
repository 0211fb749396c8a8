"""Set Django up on scratch data, which must happen before any model is imported, and run."""

import os
import tempfile

import django

# Drop this shell's settings, so that the benchmark can never put load on a real site.
for name in list(os.environ):
    if name in ("DATABASE_URL", "REDIS_URL") or name.startswith("MANITA_"):
        del os.environ[name]
scratch = tempfile.TemporaryDirectory(prefix="manita-bench-")
os.environ.update(DJANGO_SETTINGS_MODULE="manita.settings", MANITA_DATA_DIR=scratch.name)
django.setup()

from .command import main  # noqa: E402

main()
