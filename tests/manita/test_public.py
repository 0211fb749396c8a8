"""The site with a public host's settings, behind the proxy."""

import asyncio
import logging
import re
import runpy
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from ipaddress import ip_network
from pathlib import Path

import pytest
from django.db import IntegrityError, OperationalError

from games.guests.identity import new_token
from manita.gateway.proxy import behind_proxy
from manita.server.logs import RedactingFormatter, RepeatFilter
from tests.games.conquian.positions import RECORDED
from tests.programs import Nginx, has_ipv6
from tests.servers import ROOT
from tests.tables import seat, seat_recorded, url

from .forks import Fork, ForkedServer, replace
from .visitors import (
    fetch,
    hears_a_beat,
    is_healthy,
    is_recorded,
    plain_environment,
    play_on,
    sit_at,
)

HAND = RECORDED[0]


def test_the_documented_settings_pass_the_deployment_checks(tmp_path):
    public = {"MANITA_URL": "https://manita.example.org"}
    asking = replace("sys.argv", ["manage.py", "check", "--deploy"])
    manage = partial(runpy.run_path, str(ROOT / "manage.py"), run_name="__main__")
    assert (
        "no issues"
        in Fork([asking, manage], plain_environment(tmp_path, **public)).finished().stdout
    )


def test_an_idle_socket_is_sent_beats_well_within_the_proxys_limit(site, ana, beto):
    limit = int(re.search(r"read_timeout (\d+)s;", (ROOT / "deploy/nginx.conf").read_text())[1])
    assert limit >= 60
    page = site.connect(url(seat(ana, beto)), ana)
    page.answers = False
    for _ in range(3):
        before = page.beats
        site.wait(10)
        assert page.beats > before
    assert not page.closed_with


def test_forms_and_sockets_work_behind_the_proxy(transactional_db, redis, ana, beto, tmp_path):
    table, proxy = seat_recorded(ana, beto, HAND, upto=42), Nginx(tmp_path)
    public = {"MANITA_URL": proxy.url, "MANITA_TRUSTED_PROXIES": "127.0.0.1"}
    home = {"ssl": proxy.trust, "source_address": ("127.0.0.6", 0)}
    with ForkedServer(REDIS_URL=redis.url, **public) as site, proxy.before(site):
        seats = [sit_at(proxy, table, guest, ping_interval=None, **home) for guest in (ana, beto)]

        hosted = fetch(proxy, "/play/friend/", {}, guest=ana)
        assert "Secure" in hosted.headers["Set-Cookie"]
        assert hosted.headers["Strict-Transport-Security"] == "max-age=31536000"
        assert f"wss://127.0.0.1:{proxy.port}" in hosted.headers["Content-Security-Policy"]
        waiting = fetch(proxy, hosted.headers["Location"], guest=ana)
        assert f'data-invite="{proxy.url}/j/' in waiting.text
        assert proxy.protocol_for_browsers() == "h2"
        if has_ipv6():
            socket.create_connection(("::1", proxy.port)).close()
        assert fetch(proxy, "/", Host="elsewhere.example").status == 400

        # Going around the proxy, nobody is believed; a monitor still gets its answer.
        assert fetch(site, "/", source="127.0.0.7", X_Forwarded_Proto="https").status == 400
        assert is_healthy(site)

        # Guesses count against the guesser's own address: not the proxy's, nor one they made up.
        def guess(source, claim):
            return fetch(proxy, "/j/ZZZZ/", source=source, X_Forwarded_For=claim).status

        assert [guess("127.0.0.8", f"127.0.9.{n}") for n in range(41)] == [404] * 40 + [429]
        assert guess("127.0.0.9", "127.0.0.8") == 404

        with ThreadPoolExecutor(30) as threads:  # a club on one network, all at once
            club = list(threads.map(lambda _: sit_at(proxy, table, None, **home), range(30)))
        for guest in club:
            guest.close()

        assert hears_a_beat(seats[0])
        with seats[0], seats[1]:
            play_on(table, HAND, seats)
        assert fetch(proxy, url(table), guest=ana).status == 200
    assert is_recorded(table, HAND)
    assert "Traceback" not in site.log.read_text()


@pytest.mark.parametrize("kind", ["http", "websocket"])
@pytest.mark.parametrize(
    ("peer", "forwarded", "believed"),
    [
        ("192.0.2.1", "198.51.100.1", "192.0.2.1"),
        ("10.0.0.1", "198.51.100.1", "198.51.100.1"),
        ("10.0.0.1", "203.0.113.9, 198.51.100.1, 10.0.0.2", "198.51.100.1"),
        ("::ffff:10.0.0.1", "2001:db8:0:1::77", "2001:db8:0:1::"),
        ("10.0.0.1", "::ffff:198.51.100.1, ::ffff:10.0.0.2", "198.51.100.1"),
        ("10.0.0.1", "203.0.113.9, nonsense", "10.0.0.1"),
        ("10.0.0.1", "203.0.113.9, [nonsense", "10.0.0.1"),
        ("10.0.0.1", "198.51.100.1:4711, 10.0.0.2:80", "198.51.100.1"),
        ("10.0.0.1", "[2001:db8:0:1::77]:4711", "2001:db8:0:1::"),
    ],
)
def test_only_a_trusted_proxy_is_believed(settings, kind, peer, forwarded, believed):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    assert ip_believed(peer, kind, x_forwarded_for=forwarded) == believed


def ip_believed(peer, kind="http", **sent):
    async def application(scope, receive, send):
        seen.append(scope["client"][0])

    seen = []
    headers = [(name.replace("_", "-").encode(), value.encode()) for name, value in sent.items()]
    call = behind_proxy(application)({"type": kind, "client": [peer, 1], "headers": headers}, 0, 0)
    with ThreadPoolExecutor() as thread:  # this one may be running a browser's loop
        thread.submit(asyncio.run, call).result()
    return seen[0]


@pytest.mark.parametrize("kernel_has_ipv6", [True, False])
def test_under_docker_the_proxy_listens_on_ipv6_only_if_it_can(tmp_path, kernel_has_ipv6):
    config = Path(shutil.copy(ROOT / "deploy/nginx.conf", tmp_path))
    if kernel_has_ipv6:
        (tmp_path / "if_inet6").touch()
    script = re.sub("/proc/net|/etc/nginx", str(tmp_path), (ROOT / "deploy/ipv6.sh").read_text())
    subprocess.run(["sh", "-c", script], check=True)
    ports = re.findall(r"listen ([^ ;]+)", config.read_text())
    assert sorted(ports) == ["443", "80", *["[::]:443", "[::]:80"] * kernel_has_ipv6]


def record(message, *args, fault=None):
    details = fault and (type(fault), fault, fault.__traceback__)
    return logging.LogRecord("test", logging.ERROR, __file__, 1, message, args, details)


def test_the_log_says_where_a_fault_was_and_nothing_secret():
    token, key, deck = new_token(), "u8Zk-3PqL_x0aB7c", "7o 12b 1c"
    with pytest.raises(IntegrityError) as caught:
        raise IntegrityError(f"Failing row contains ({deck}, {key})") from KeyError(token)
    locked = OperationalError(f"deadlock detected\nDETAIL: INSERT {deck} {key}")
    records = [
        record("Internal Server Error: %s", f"/k/{key}/", fault=caught.value),
        record("Exception inside application: %s", caught.value),
        record(f"Gone: /j/KALO/?k={key}"),
        record(f"Exception in callback play({token}, 7o-12b)\nhandle: {key}"),
        record("The database failed: %s", locked),
    ]
    log = "\n".join(map(RedactingFormatter().format, records))
    for secret in (token, key, "KALO", *deck.split()):
        assert secret not in log.replace(str(ROOT), "")
    for clue in ("IntegrityError", "KeyError", "test_public.py", "/k/", "deadlock detected"):
        assert clue in log


def test_a_repeated_line_does_not_fill_the_log():
    repeats = RepeatFilter()
    assert sum(repeats.filter(record("again")) for _ in range(1000)) == 10
    assert repeats.filter(record("again", fault=KeyError()))


def test_the_steps_without_docker_get_the_certificate_that_nginx_reads():
    section = (ROOT / "docs/hosting.md").read_text().partition("## Without Docker")[2]
    steps = section.split("```")[1]
    assert "docker" not in steps
    edit = re.search(r"^sed .*? deploy/nginx.conf", steps, re.M)[0]
    config = subprocess.run(edit, shell=True, cwd=ROOT, capture_output=True, text=True).stdout
    assert "proxy_pass http://127.0.0.1:8000;" in config
    assert "/live/{}/".format(re.search(r"--cert-name (\w+)", steps)[1]) in config
