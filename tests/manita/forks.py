"""`manita` in a process of its own, at a fifth of the cost of starting Python.

Most of a start goes on importing libraries. So one idle process imports them, and each `manita` is
a fork of that, which reads its own environment and sets Django up as any other does.
"""

import gc
import multiprocessing
import os
import resource
import runpy
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from itertools import count
from multiprocessing.connection import Connection
from pkgutil import resolve_name
from unittest.mock import patch

import psycopg

from tests.programs import listens
from tests.servers import PAUSE, Server

# None of these reads a setting, or installs Twisted's reactor.
IMPORTED_ONCE = """
    games.bots games.conquian manita.command manita.environment tests.manita.forks
    PIL.ImageDraw autobahn.twisted.websocket channels.generic.websocket channels.routing
    channels_redis.pubsub django.contrib.messages.storage.cookie django.contrib.sitemaps.views
    django.contrib.staticfiles.finders django.core.asgi django.db.backends.postgresql.psycopg_any
    django.db.backends.sqlite3.base django.db.migrations.executor django.templatetags.i18n
    psycopg_pool redis rustworkx segno twisted.internet.endpoints twisted.web.http uvloop
"""
_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(IMPORTED_ONCE.split())


class Fork:
    """It calls each step in turn. From outside, it is like a Popen with its output in pipes."""

    def __init__(self, steps, environment, log=None):
        (out, to_out), (errors, to_errors) = os.pipe(), os.pipe()
        self.stdout, self.stderr = os.fdopen(out, "rb"), os.fdopen(errors, "rb")
        if log:
            os.dup2(log.fileno(), to_errors)
            self.stderr.close()
        with Connection(to_out) as to_out, Connection(to_errors) as to_errors:
            process = _forks.Process(target=_run, args=(steps, environment, to_out, to_errors))
            process.start()
        self._process, self.pid = process, process.pid
        self.terminate, self.kill = process.terminate, process.kill

    @property
    def returncode(self):
        return self._process.exitcode

    def wait(self, timeout=120):
        self._process.join(timeout)
        if self.returncode is None:
            self.kill()
            raise TimeoutError("it did not end")
        return self.returncode

    def finished(self):
        """What `subprocess.run` would return. It must say no more than a pipe holds."""
        with self.stdout as out, self.stderr as errors:
            code = self.wait()
            return subprocess.CompletedProcess(
                "manita", code, out.read().decode(), errors.read().decode()
            )


class ForkedServer(Server):
    """`first` are steps for it to take before it starts. They must import no model."""

    def __init__(self, *arguments, first=(), **environment):
        super().__init__(*arguments, **environment)
        self.first = first

    def launch(self, arguments, log):
        return Fork([*self.first, partial(run_manita, *arguments)], self.environment, log)


def run_manita(*arguments):
    sys.argv = ["manita", *map(str, arguments)]
    runpy.run_module("manita", run_name="__main__", alter_sys=True)


def replace(name, value):
    """A step that sets something, by its dotted name, for the rest of the fork's life."""
    return partial(_replace, name, value)


def full_disk(room):
    """A step after which no file can grow past so many bytes."""
    return partial(_limit_files, room)


def killed_at(name, call=1):
    """A step after which the fork is killed as it makes that call of the function, by number."""
    return partial(_kill_at, name, call)


def held_at(name, until):
    """A step after which the function waits for the file `until` to exist, before it returns."""
    return partial(_hold, name, until)


def impatient_while_away(port):
    """A step after which nothing waits for a connection while no PostgreSQL has that port."""
    return partial(_be_impatient, port)


def _be_impatient(port):
    def get(pool, timeout=None):
        while listens(port):
            with suppress(psycopg.OperationalError):
                return getconn(pool, PAUSE)
        return getconn(pool, PAUSE)

    getconn = resolve_name(name := "psycopg_pool.ConnectionPool.getconn")
    _replace(name, get)


def _limit_files(room):
    sys.dont_write_bytecode = True  # Python would leave a file that is cut short
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))


def _replace(name, value):
    patch(name, value).start()


def _kill_at(name, call):
    def kill_or_go_on(*arguments):
        if next(calls) == call:
            os.kill(os.getpid(), signal.SIGKILL)
        return function(*arguments)

    function, calls = resolve_name(name), count(1)
    _replace(name, kill_or_go_on)


def _hold(name, until):
    def call_and_wait(*arguments):
        function(*arguments)
        while not until.exists():
            time.sleep(PAUSE)

    function = resolve_name(name)
    _replace(name, call_and_wait)


def _run(steps, environment, out, errors):
    gc.freeze()  # or the collector would touch, and so copy, all the memory that forks share
    gc.set_threshold(20_000, 10, 100)
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(out.fileno(), 1)
    os.dup2(errors.fileno(), 2)
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    try:
        for step in steps:
            step()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)  # so that its coverage can be saved
