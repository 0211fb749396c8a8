"""Settings under which an upgrade stands still for as long as the test keeps a named pipe open."""

import os
from pathlib import Path

from manita.storage.progress import Progress
from tests.settings import *  # noqa: F403


def wait_once(progress):
    if gate := os.environ.pop("MANITA_TEST_GATE", None):
        Path(gate).read_bytes()


Progress.step = wait_once
