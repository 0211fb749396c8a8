"""A throw-away PostgreSQL and Redis on loopback, each as it comes, durability included."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.servers import eventually, free_port

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@contextmanager
def postgres():
    """Yields its DATABASE_URL."""
    initdb = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    programs, port = Path(initdb or _installed("initdb")).parent, str(free_port())
    with tempfile.TemporaryDirectory(prefix="manita-postgres-") as folder:
        options = {"cwd": folder, **QUIET}
        if os.geteuid() == 0:  # it refuses to run as root
            options["user"] = "nobody"
            shutil.chown(folder, "nobody")
        create = [programs / "initdb", "-D", folder, "-U", "manita", "-A", "trust", "-E", "UTF8"]
        subprocess.run([*create, "--no-sync"], check=True, **options)
        where = ["-h", "127.0.0.1", "-p", port]
        serve = [programs / "postgres", "-D", folder, "-k", folder, *where]
        with _running(serve, ready=[programs / "pg_isready", *where], **options):
            yield f"postgres://manita@127.0.0.1:{port}/postgres"


@contextmanager
def redis():
    """Yields its REDIS_URL."""
    port = str(free_port())
    serve = [_installed("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with _running(serve, ready=[_installed("redis-cli"), "-p", port, "ping"], **QUIET):
        yield f"redis://127.0.0.1:{port}"


@contextmanager
def _running(command, ready, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            eventually(lambda: subprocess.run(ready, **QUIET).returncode == 0)
            yield
        finally:
            process.send_signal(signal.SIGINT)  # PostgreSQL would otherwise wait for its clients


def _installed(program):
    if path := shutil.which(program):
        return path
    raise SystemExit(f"--postgres needs {program}, which is not installed.")
