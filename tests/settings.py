"""The real settings, in a scratch folder and with a computer that does not pause."""

import atexit
import os
import shutil
import tempfile

if os.environ.get("MANITA_TEST_SERVER") is None:
    os.environ["MANITA_DATA_DIR"] = tempfile.mkdtemp(prefix="manita-tests-")
    atexit.register(shutil.rmtree, os.environ["MANITA_DATA_DIR"], ignore_errors=True)

from manita.settings import *  # noqa: F403
from manita.settings import DATA_DIR, DATABASES

COMPUTER_PAUSE = float(os.environ.get("MANITA_TEST_PAUSE", 0))

# A file and not memory, so that the tests and the servers that they start share one database.
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
