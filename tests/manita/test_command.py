"""The `manita` command, as someone who has just installed it meets it."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest

from manita.server import network
from tests.programs import listens
from tests.servers import ROOT, Server, eventually, free_port, need

from .installed import play_the_computer, running
from .visitors import fetch, health, plain_environment

MANITA = [sys.executable, "-m", "manita", "--port", "0"]


def run(command, environment):
    return subprocess.run(
        command, env=environment, cwd=ROOT, capture_output=True, text=True, timeout=120
    )


def test_what_cannot_work_is_refused_in_plain_words(tmp_path):
    (tmp_path / "file").write_text("not a folder, nor a database" * 10)
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['psycopg'] = None")
    nowhere = f"manita:hunter2@127.0.0.1:{free_port()}"
    taken = socket.create_server(("127.0.0.1", 0))
    cases = [
        (f"--port {taken.getsockname()[1]}", {}, "already in use"),
        ("--port 70000", {}, "from 0 to 65535"),
        ("--host no..where", {}, "an address of this machine"),
        ("--workers 0", {}, "1 or more"),
        ("--workers 2", {}, "Set REDIS_URL"),
        ("", {"DATABASE_URL": "hunter2"}, "DATABASE_URL must look like"),
        ("", {"DATABASE_URL": f"mysql://{nowhere}/manita"}, "DATABASE_URL must look like"),
        ("", {"DATABASE_URL": f"postgres://{nowhere}/manita"}, "Connection refused"),
        ("", {"DATABASE_URL": f"postgres://{nowhere}/m", "PYTHONPATH": str(tmp_path)}, "psycopg"),
        ("", {"DATABASE_URL": f"sqlite:///{tmp_path}/file"}, "not a database"),
        ("", {"REDIS_URL": f"redis://{nowhere}"}, "Cannot use the Redis"),
        ("", {"MANITA_DATA_DIR": f"{tmp_path}/file"}, "Cannot write in"),
        ("", {"MANITA_URL": "manita.example"}, "MANITA_URL must look like"),
        ("", {"MANITA_TRUSTED_PROXIES": "nginx"}, "addresses or networks"),
    ]

    def attempt(case):
        return run([*MANITA, *case[0].split()], plain_environment(tmp_path, **case[1]))

    with taken, ThreadPoolExecutor(3) as threads:
        for (_, _, words), ended in zip(cases, threads.map(attempt, cases), strict=True):
            assert words in ended.stderr
            assert ended.returncode
            assert not ended.stdout
            assert "Traceback" not in ended.stderr
            assert "hunter2" not in ended.stderr


@pytest.mark.parametrize("blocks", [0, 8, 300])  # too few for the key, the assets, the database
def test_a_first_start_on_a_full_disk_says_so_in_one_line(tmp_path, blocks):
    full_disk = ["sh", "-c", f'ulimit -f {blocks} && exec "$@"', "sh"]
    ended = run([*full_disk, *MANITA], plain_environment(tmp_path, PYTHONDONTWRITEBYTECODE="1"))
    [line] = ended.stderr.splitlines()
    assert line.startswith("Cannot ")
    assert str(tmp_path) in line
    assert ended.returncode == 1
    with running(MANITA, ROOT, plain_environment(tmp_path)) as site:  # nothing was left half made
        assert fetch(site, "/play/friend/", {}).status == 302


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


def have_ended(processes):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(has_ended, processes))


def test_workers_are_replaced_and_never_outlive_the_command(transactional_db, redis):
    def workers():
        children = psutil.Process(site.process.pid).children()
        return [child for child in children if "spawn_main" in " ".join(child.cmdline())]

    with Server("--workers", "2", REDIS_URL=redis.url) as site:
        first = workers()
        assert len(first) == 2
        for worker in first:
            worker.kill()
        assert health(site)[0] == 200  # it waits in the shared socket for a new worker
        eventually(lambda: site.log.read_text().count("is ready") == 2, 60)
        family = psutil.Process(site.process.pid).children(recursive=True)
        site.stop()
        assert site.process.returncode == 0
        assert site.log.read_text().count("Stopped") == 2
        eventually(lambda: have_ended(family))

        site.start()
        family = psutil.Process(site.process.pid).children(recursive=True)
        site.stop(kill=True)
        eventually(lambda: have_ended(family))
        assert not listens(site.port)
    assert "Traceback" not in site.log.read_text()


def in_a_terminal(site, *, hangup):
    """Give it a group of processes of its own, which a closing terminal signals all at once."""
    site.options = {"process_group": 0, "preexec_fn": lambda: signal.signal(signal.SIGHUP, hangup)}
    return site


@pytest.mark.parametrize("workers", [1, 2])
def test_closing_the_terminal_stops_it_cleanly(transactional_db, redis, workers):
    site = Server("--workers", str(workers), REDIS_URL=redis.url)
    with in_a_terminal(site, hangup=signal.SIG_DFL):
        family = psutil.Process(site.process.pid).children(recursive=True)
        os.killpg(site.process.pid, signal.SIGHUP)
        assert site.process.wait(60) == 0
    eventually(lambda: have_ended(family))
    assert (
        site.log.read_text().count("Stopped") == len(site.log.read_text().splitlines()) == workers
    )


def test_under_nohup_it_outlives_the_terminal(transactional_db):
    with in_a_terminal(Server(), hangup=signal.SIG_IGN) as site:
        os.killpg(site.process.pid, signal.SIGHUP)
        assert [health(site)[0] for _ in range(5)] == [200] * 5
        assert "Stopped" not in site.log.read_text()


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_servers_that_start_together_migrate_in_turn(transactional_db, database, request, tmp_path):
    empty = {"DATABASE_URL": f"sqlite:///{tmp_path}/new.sqlite3"}
    if database == "postgres":
        empty = {"DATABASE_URL": request.getfixturevalue("postgres").url}
    sites = [Server(**empty) for _ in range(3)]
    try:
        with ThreadPoolExecutor() as threads:
            list(threads.map(Server.start, sites))
        assert [health(site)[0] for site in sites] == [200] * 3
    finally:
        for site in sites:
            site.stop()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_runs_the_same_site_once_installed(source, tmp_path):
    project, target = tmp_path / "project", tmp_path / "installed"
    for name in ("manita", "games", "lobby", "templates", "static"):
        shutil.copytree(ROOT / name, project / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, project)

    def do(*command):
        subprocess.run(command, cwd=project, check=True, stdout=subprocess.DEVNULL)

    if source == "git":
        git = [need("git"), "-c", "user.name=test", "-c", "user.email=test@example.org"]
        for step in ("init -q", "add .", "commit -q --no-gpg-sign -m test"):
            do(*git, *step.split())
        package = f"git+{project.as_uri()}"
    else:
        do(sys.executable, "-m", "hatchling", "build", "-t", "wheel")
        [package] = project.glob("dist/*.whl")
    offline = "install --no-deps --no-index --no-build-isolation --no-compile --target"
    do(sys.executable, "-m", "pip", *offline.split(), target, package)
    shutil.rmtree(project)

    low_file_limit = ["sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh"]
    environment = plain_environment(tmp_path, PYTHONPATH=str(target))
    with running([*low_file_limit, target / "bin/manita"], tmp_path, environment) as site:
        home = fetch(site, "/?lang=es").text
        assert "Cómo se juega" in home
        style = home.partition('rel="stylesheet" href="')[2].partition('"')[0]
        assert fetch(site, style).status == 200
        if source == "wheel":
            assert play_the_computer(site) >= 3
        assert list(target.glob("games/bots/weights/*.npz"))
        if sys.platform == "linux":
            assert psutil.Process(site.process.pid).rlimit(psutil.RLIMIT_NOFILE)[0] > 256
    assert (tmp_path / "data/manita.sqlite3").exists()
