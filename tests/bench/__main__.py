"""Set Django up on scratch data, which must happen before any model is imported, and run."""

import os

import django

# Drop this shell's settings, so that the benchmark can never put load on a real site.
for name in list(os.environ):
    if name in ("DATABASE_URL", "REDIS_URL") or name.startswith("MANITA_"):
        del os.environ[name]
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from .command import main  # noqa: E402

main()
