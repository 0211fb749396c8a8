"""The real settings, in a scratch folder, on the tests' clock, with a computer that is quick."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from games.runtime import background

from .clock import clock

# A server that a test has started is handed that test's folder, database and clock.
if not (is_a_server := "MANITA_TEST_CLOCK" in os.environ):
    scratch = os.environ["MANITA_DATA_DIR"] = tempfile.mkdtemp(prefix="manita-tests-")
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    for name in ("DATABASE_URL", "REDIS_URL"):  # a test that needs either starts its own
        os.environ.pop(name, None)
CLOCK_FILE = Path(os.environ["MANITA_TEST_CLOCK"] if is_a_server else f"{scratch}/clock")
clock.install(CLOCK_FILE, is_a_server=is_a_server)

from manita.settings import *  # noqa: E402, F403
from manita.settings import DATA_DIR, DATABASES  # noqa: E402

COMPUTER_PAUSE = float(os.environ.get("MANITA_TEST_PAUSE", 0))

if (database := DATABASES["default"])["ENGINE"].endswith("sqlite3"):
    # A file and not memory, so that the tests and the servers that they start share one database.
    database["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"  # no test cuts the power


def start_without_slow_jobs(jobs, start=background.start):
    """These two think for seconds on behalf of no page. Their own tests call them."""
    slow = ("review_hands", "choose_ahead")
    start({job: pause for job, pause in jobs.items() if getattr(job, "__name__", "") not in slow})


background.start = start_without_slow_jobs
