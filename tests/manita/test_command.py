"""The `manita` command, as someone who has just installed it meets it."""

import os
import shutil
import socket
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from types import SimpleNamespace

import psutil
from django.conf import settings

from games.tables.models import TableRow
from manita.server import network
from tests.servers import ROOT, free_port, need

from .commands import as_the_usual_one, share_assets_with, start
from .forks import ForkedServer, full_disk
from .installed import play_the_computer, running
from .visitors import fetch, is_healthy, plain_environment, seek_at_once


def test_what_cannot_work_is_refused_in_plain_words(db, tmp_path):
    (tmp_path / "file").write_text("not a folder, nor a database" * 10)
    nowhere = f"manita:hunter2@127.0.0.1:{free_port()}"
    taken = socket.create_server(("127.0.0.1", 0))
    no_psycopg = [partial(exec, "import sys; sys.modules['psycopg'] = None", {})]
    cases = [
        (f"--port {taken.getsockname()[1]}", {}, "already in use"),
        ("--port 70000", {}, "from 0 to 65535"),
        ("--host no..where", {}, "an address of this machine"),
        ("--workers 0", {}, "1 or more"),
        ("--workers 2", {}, "Set REDIS_URL"),
        ("", {"DATABASE_URL": "hunter2"}, "DATABASE_URL must look like"),
        ("", {"DATABASE_URL": f"mysql://{nowhere}/manita"}, "DATABASE_URL must look like"),
        ("", {"DATABASE_URL": f"postgres://{nowhere}/manita"}, "Connection refused"),
        ("", {"DATABASE_URL": f"postgres://{nowhere}/m", "first": no_psycopg}, "needs psycopg"),
        ("", {"DATABASE_URL": f"sqlite:///{tmp_path}/file"}, "not a database"),
        ("", {"REDIS_URL": f"redis://{nowhere}"}, "Cannot use the Redis"),
        ("", {"MANITA_DATA_DIR": f"{tmp_path}/file"}, "Cannot write in"),
        ("", {"MANITA_URL": "manita.example"}, "MANITA_URL must look like"),
        ("", {"MANITA_TRUSTED_PROXIES": "nginx"}, "addresses or networks"),
    ]
    with taken:
        for arguments, options, words in cases:
            ended = start("--port", "0", *arguments.split(), **options).finished()
            assert words in ended.stderr
            assert ended.returncode
            assert not ended.stdout
            assert "Traceback" not in ended.stderr
            assert "hunter2" not in ended.stderr


def test_first_starts_fail_on_a_full_disk_and_then_succeed_together(db, tmp_path):
    def fail_with(room):
        ended = start("--port", "0", first=[full_disk(room)], **new).finished()
        [line] = ended.stderr.splitlines()
        assert (ended.returncode, line[:7], str(tmp_path) in line) == (1, "Cannot ", True)
        return line

    new = {"MANITA_DATA_DIR": str(tmp_path), "DATABASE_URL": ""}
    fail_with(room=0)
    assert not (tmp_path / "secret-key").exists()
    fail_with(room=4096)
    assert not list(tmp_path.glob("static/*"))
    share_assets_with(tmp_path)
    assert "Cannot use the database" in fail_with(room=40_000)

    sites = [ForkedServer(first=[partial(os.umask, 0)], **new) for _ in range(2)]
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        list(threads.map(stack.enter_context, sites))  # they must migrate in turn
        assert all(map(is_healthy, sites))
        assert sorted(Counter(seek_at_once(sites, 12)).values()) == [2] * 6
        files = [*tmp_path.glob("*.sqlite3*"), tmp_path / "secret-key"]  # -wal, -shm and -lock too
        assert [file.stat().st_mode & 0o777 for file in files] == [0o600] * 5


def test_all_interfaces_are_announced_by_addresses_that_open(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "wifi": "192.168.1.7",
        "cable": "10.0.0.2",
        "usb": "169.254.1.1",
    }
    stats = {name: SimpleNamespace(isup=name != "cable") for name in addresses}
    found = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in addresses.items()
    }
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    assert network.urls("0.0.0.0", 80) == ["http://127.0.0.1:80/", "http://192.168.1.7:80/"]
    assert network.urls("::1", 80) == ["http://[::1]:80/"]


def test_it_runs_the_same_site_once_installed(use_database, tmp_path):
    """The wheel is built from what Git would keep, as it is when pip installs from Git."""
    project, target = tmp_path / "project", tmp_path / "installed"
    for name in ("manita", "games", "lobby", "templates", "static"):
        shutil.copytree(ROOT / name, project / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, project)

    def do(*command):
        subprocess.run(command, cwd=project, check=True, stdout=subprocess.DEVNULL)

    do(need("git"), "init", "-q")
    do("git", "clean", "-Xdfq")
    do(sys.executable, "-m", "hatchling", "build", "-t", "wheel")
    offline = "-m uv pip install --quiet --offline --no-cache --no-deps --python"
    do(
        sys.executable,
        *offline.split(),
        sys.executable,
        "--target",
        target,
        *project.glob("dist/*.whl"),
    )
    shutil.rmtree(project)

    use_database("sqlite", as_the_usual_one)  # which it would refuse if it lacked a migration
    share_assets_with(tmp_path)
    low_file_limit = ["sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh"]
    environment = plain_environment(tmp_path, PYTHONPATH=str(target), MANITA_DATA_DIR=str(tmp_path))
    with running([*low_file_limit, target / "bin/manita"], tmp_path, environment) as site:
        home = fetch(site, "/?lang=es").text
        assert "Cómo se juega" in home
        style = home.partition('rel="stylesheet" href="')[2].partition('"')[0]
        assert style.startswith(settings.STATIC_URL)
        assert fetch(site, style).status == 200
        assert play_the_computer(site) >= 3
        assert list(target.glob("games/bots/weights/*.npz"))
        if sys.platform == "linux":
            assert psutil.Process(site.process.pid).rlimit(psutil.RLIMIT_NOFILE)[0] > 256
    assert TableRow.objects.exists()
