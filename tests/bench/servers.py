"""The processes under load: the site, on data of its own, and the bare echo."""

import os
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from itertools import product

import dj_database_url
from django.conf import settings
from django.db import connections

from games.models import DailyDeal
from games.practice.daily.deals import NUMBERS, today
from tests.programs import Postgres, Redis
from tests.servers import ROOT, Server, eventually, free_port

from .hands import shuffled


@contextmanager
def running_site(options, commit=None):
    """`manita` with its real settings, as it stands or as it stood at a commit.

    The benchmark reaches its data with `.using(site.db)`.
    """
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(dir=settings.DATA_DIR))
        database_url, redis_url = f"sqlite:///{folder}/manita.sqlite3", ""
        if options.postgres:
            database_url = stack.enter_context(Postgres(fsync="on")).url
            redis_url = stack.enter_context(Redis(folder)).url
        site = Server(
            *(["--workers", str(options.workers)] if options.workers > 1 else []),
            DJANGO_SETTINGS_MODULE="manita.settings",
            MANITA_DATA_DIR=folder,
            DATABASE_URL=database_url,
            REDIS_URL=redis_url,
        )
        site.db, site.commit, site.name = folder, commit, commit or "manita"
        if commit:
            site.root = site.environment["PYTHONPATH"] = _export(commit, f"{folder}/source")
        if options.sync_ms:
            site.environment["LD_PRELOAD"] = _slow_disk(options.sync_ms, f"{folder}/slow_disk.so")
        connections.settings[site.db] = {
            **connections.settings["default"],
            "OPTIONS": {},
            **dj_database_url.parse(database_url),
        }
        stack.callback(_show_trouble, site)
        stack.enter_context(site)
        with ThreadPoolExecutor() as thread:  # Django allows no query on the loop
            thread.submit(_choose_the_days_deals, site.db).result()
        yield site


def _choose_the_days_deals(db):
    """Store the deals of the day, or a new site would spend seconds of each run choosing them."""
    if DailyDeal._meta.db_table in connections[db].introspection.table_names():
        wanted = product((today(), today() + timedelta(days=1)), NUMBERS)
        deals = [DailyDeal(day=day, number=number, deck=shuffled()) for day, number in wanted]
        DailyDeal.objects.using(db).bulk_create(deals, ignore_conflicts=True)
    connections[db].close()


def _export(commit, folder):
    os.mkdir(folder)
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


class Echo:
    """echo.py under daphne's own command. Use as a context manager."""

    def __enter__(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        arguments = ["-v", "0", "-b", "127.0.0.1", "-p", str(self.port), "tests.bench.echo:app"]
        self.process = subprocess.Popen([sys.executable, "-m", "daphne", *arguments], cwd=ROOT)
        try:
            eventually(self._listening, seconds=60)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()

    def _listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
