"""The real `manita` command, run on loopback against the tests' own database."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection

from .clock import clock

ROOT = Path(__file__).parent.parent
PAUSE = 0.02  # seconds, between one look at a condition and the next


def need(program):
    """A program's path. Without it the test is skipped, except in CI, which must have it."""
    if path := shutil.which(program):
        return path
    reason = f"{program} is not installed"
    return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


def chromium():
    """The headless shell is the same engine with no window round it, at half of the CPU."""
    return shutil.which("chromium-headless-shell") or need("chromium")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=60, pause=PAUSE):
    """The first true value of `condition()`. The limit guards against a hang; it times nothing.

    The timer runs fast meanwhile, so that a server's next round or heartbeat soon comes.
    """
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, "it never happened"
        clock.tick(1 / 4)
        time.sleep(pause)
    return value


def database_url():
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


class Server:
    """Use as a context manager. `stop` and `start` keep the port, as a restart would."""

    root = ROOT
    options = {}  # for Popen

    def __init__(self, *arguments, **environment):
        self.arguments, self.port = arguments, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = Path(tempfile.mkstemp(suffix=".log", dir=settings.DATA_DIR)[1])
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "tests.settings",
            "MANITA_TEST_CLOCK": str(settings.CLOCK_FILE),
            "DATABASE_URL": database_url(),
            **environment,
        }

    def start(self):
        with self.log.open("a") as log:
            self.process = self.launch(["--port", str(self.port), *self.arguments], log)
        # A server that never speaks must fail the test, not hang it.
        watchdog = threading.Timer(60, self.process.kill)
        watchdog.start()
        self.greeting = self.process.stdout.readline().decode()
        watchdog.cancel()
        assert "http://" in self.greeting, self.log.read_text()
        return self

    def launch(self, arguments, log):
        command = [sys.executable, "-m", "manita", *arguments]
        options = {"cwd": self.root, "env": self.environment, **self.options}
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, **options)

    def stop(self, *, kill=False):
        self.process.kill() if kill else self.process.terminate()
        self.process.wait(20)
        self.process.stdout.close()

    __enter__ = start

    def __exit__(self, *exception):
        self.stop()
