"""The processes under load: the site, on data of its own, and the bare echo."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from itertools import product
from pathlib import Path

import dj_database_url
from django.conf import settings
from django.db import connections

from games.days import today
from games.practice.models import NUMBERS, DailyDeal
from tests.programs import Postgres, Program, Redis
from tests.servers import ROOT, free_port

from .hands import shuffled

LONGEST_START = 120  # seconds, which allows for an upgrade


class Site(Program):
    """`manita` with its real settings, as it stands or as it stood at a commit."""

    def __init__(self, commit=None):
        self.commit, self.name = commit, commit or "manita"
        self.root = _export(commit) if commit else ROOT
        self.folder = Path(tempfile.mkdtemp(dir=settings.DATA_DIR))
        self.log = self.folder / "server.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [sys.executable, "-m", "manita", "--port", str(self.port)]
        self.environment = {
            **os.environ,
            "MANITA_DATA_DIR": str(self.folder),
            "DATABASE_URL": f"sqlite:///{self.folder}/manita.sqlite3",
        }

    @property
    def options(self):
        return {"cwd": self.root, "env": {**self.environment, "PYTHONPATH": str(self.root)}}

    def start(self):
        """Wait for its greeting, since it listens while it is still upgrading."""
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, stdout=subprocess.PIPE, stderr=log, **self.options
            )
        watchdog = threading.Timer(LONGEST_START, self.process.kill)
        watchdog.daemon = True
        watchdog.start()
        greeting = self.process.stdout.readline()
        watchdog.cancel()
        assert b"http://" in greeting, self.log.read_text()
        return self

    __enter__ = start


class Echo(Program):
    """echo.py under daphne's own command."""

    options = {"cwd": ROOT}
    stop_signal = signal.SIGKILL

    def __init__(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [sys.executable, "-m", "daphne", "-v", "0", "-b", "127.0.0.1"]
        self.command += ["-p", str(self.port), "tests.bench.echo:app"]


@contextmanager
def running_site(options, commit=None):
    """A site on the stores that the options ask for. Reach its data with `.using(site.db)`."""
    site = Site(commit)
    with ExitStack() as stack:
        stack.callback(shutil.rmtree, site.folder)
        if options.postgres:
            site.command += ["--workers", "2"]
            site.environment["DATABASE_URL"] = stack.enter_context(Postgres(fsync="on")).url
            site.environment["REDIS_URL"] = stack.enter_context(Redis(site.folder)).url
        if options.sync_ms:
            site.environment["LD_PRELOAD"] = _slow_disk(options.sync_ms, f"{site.folder}/slow.so")
        site.db = site.folder.name
        connections.settings[site.db] = {
            **connections.settings["default"],
            "OPTIONS": {},
            **dj_database_url.parse(site.environment["DATABASE_URL"]),
        }
        stack.enter_context(site)
        stack.callback(_show_trouble, site)
        with ThreadPoolExecutor() as thread:  # Django allows no query on the loop
            thread.submit(_choose_the_days_deals, site.db).result()
        yield site


def run_benchmark_of(commit, scenario, seconds):
    """Run a scenario as another commit has it, since only that knows its pages and its models."""
    print(f"\nAt {commit}:", flush=True)
    command = [sys.executable, "-m", "tests.bench", scenario]
    command += ["--seconds", str(seconds)] if seconds else []
    benchmark = subprocess.Popen(command, cwd=_export(commit))
    try:
        if benchmark.wait():
            raise SystemExit(f"{scenario} failed at {commit}.")
    finally:
        benchmark.terminate()  # if it were killed, it would leave its servers running
        benchmark.wait()


def _choose_the_days_deals(db):
    """Store the deals of the day, or a new site would spend seconds of each run choosing them."""
    wanted = product((today(), today() + timedelta(days=1)), NUMBERS)
    deals = [DailyDeal(day=day, number=number, deck=shuffled()) for day, number in wanted]
    DailyDeal.objects.using(db).bulk_create(deals, ignore_conflicts=True)
    connections[db].close()


def _export(commit):
    folder = tempfile.mkdtemp(dir=settings.DATA_DIR)
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def _slow_disk(sync_ms, library):
    source = ROOT / "tests/bench/slow_disk.c"
    command = ["cc", "-shared", "-fPIC", f"-DSYNC_MS={sync_ms}", "-o", library, source]
    subprocess.run(command, check=True)
    return library


def _show_trouble(site):
    lines = [line for line in site.log.read_text().splitlines() if " INFO " not in line]
    if lines:
        last = "".join(f"\n    {line[:160]}" for line in lines[-3:])
        print(f"  The server logged {len(lines)} lines of trouble, ending:{last}", file=sys.stderr)
