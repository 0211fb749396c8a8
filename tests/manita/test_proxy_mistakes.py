"""What each kind of proxy sends, right or wrong. It works, or the page and the log say why not."""

import socket

import pytest

from games import limits
from tests.lobby.steps import host, invitation
from tests.tables import new_guest

from .forks import ForkedServer
from .visitors import fetch

pytestmark = pytest.mark.django_db(transaction=True)

SITE = "https://manita.example"
PROXY, STRANGER = "127.0.0.1", "127.0.0.7"
RIGHT = {
    "Host": "manita.example",
    "Origin": SITE,
    "X-Forwarded-Proto": "https",
    "X-Forwarded-For": "192.0.2.1",
}


@pytest.fixture(scope="module")
def public(django_db_setup):
    with ForkedServer(MANITA_URL=SITE, MANITA_TRUSTED_PROXIES=PROXY) as server:
        yield server


@pytest.fixture(scope="module")
def unset(django_db_setup):
    """A server that has been told nothing of its address or its proxy."""
    with ForkedServer() as server:
        yield server


def sent(**changes):
    headers = RIGHT | {name.replace("_", "-"): value for name, value in changes.items()}
    return {name: value for name, value in headers.items() if value}


def opens_a_socket(site, headers):
    upgrade = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13"}
    headers = {**headers, **upgrade, "Sec-WebSocket-Key": "A" * 22 + "=="}
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    with socket.create_connection(("127.0.0.1", site.port), timeout=15) as client:
        client.sendall(f"GET /ws/lobby/ HTTP/1.1\r\n{lines}\r\n".encode())
        return client.recv(12) == b"HTTP/1.1 101"


@pytest.mark.parametrize("host", ["manita.example", "manita.example:443"])
@pytest.mark.parametrize("site", ["unset", "public"])
def test_an_https_proxy_or_tunnel_works_with_or_without_settings(request, site, host):
    site, guest, headers = request.getfixturevalue(site), new_guest(), sent(Host=host)
    hosted = fetch(site, "/play/friend/", {}, guest=guest, **headers)
    waiting = fetch(site, hosted.headers["Location"], guest=guest, **headers)
    assert f'data-invite="{SITE}/j/' in waiting.text
    assert opens_a_socket(site, headers)


@pytest.mark.parametrize("scheme", [None, "http"], ids=["alone", "before a plain proxy"])
def test_a_tunnel_that_adds_no_headers_works(unset, scheme):
    headers = sent(X_Forwarded_Proto=scheme, X_Forwarded_For=None)
    assert fetch(unset, "/play/friend/", {}, **headers).status == 302
    assert opens_a_socket(unset, headers)


def test_a_tunnel_on_another_machine_gets_https_links_with_no_settings(unset):
    guest, headers = new_guest(), sent(Origin=None) | {"source": STRANGER}
    hosted = fetch(unset, "/play/friend/", {}, guest=guest, Origin=SITE, **headers)
    waiting = fetch(unset, hosted.headers["Location"], guest=guest, **headers)
    assert f'data-invite="{SITE}/j/' in waiting.text


@pytest.mark.parametrize(
    ("site", "path", "source", "changes", "named"),
    [
        ("unset", "/play/friend/", PROXY, {"Host": "127.0.0.1:8000"}, "the Host header"),
        ("public", "/play/friend/", PROXY, {"Host": "manita:8000"}, "MANITA_URL"),
        ("public", "/play/friend/", PROXY, {"Origin": f"{SITE}:8443"}, "set MANITA_URL"),
        ("public", "/", STRANGER, {}, STRANGER),
        ("public", "/", STRANGER, {}, "MANITA_TRUSTED_PROXIES"),
        ("public", "/", PROXY, {"X_Forwarded_Proto": None}, "X-Forwarded-Proto"),
    ],
)
def test_a_mistake_is_named_on_the_page_and_in_the_log(request, site, path, source, changes, named):
    site = request.getfixturevalue(site)
    logged = len(site.log.read_text())
    spanish, english = (
        fetch(site, f"{path}?lang={language}", {}, source=source, **sent(**changes))
        for language in ("es", "en")
    )
    assert spanish.status == english.status == 400
    assert named in english.text
    assert named in site.log.read_text()[logged:]
    assert "configurado" in spanish.text


def test_a_socket_refused_for_its_host_is_logged(unset):
    assert not opens_a_socket(unset, sent(Host="127.0.0.1:8001"))
    assert f"from '{SITE}' to '127.0.0.1:8001'" in unset.log.read_text()


def test_a_browser_that_comes_by_plain_http_is_still_redirected(public):
    through = fetch(public, "/faq/", **sent(X_Forwarded_Proto="http"))
    around = fetch(public, "/faq/", source=STRANGER, Host="manita.example")
    assert through.headers["Location"] == around.headers["Location"] == f"{SITE}/faq/"


def test_a_tunnel_on_this_machine_tells_visitors_apart_with_no_settings(unset, ana):
    code = invitation(host(ana))[0]

    def enter(code, through):
        return fetch(unset, f"/j/{code}/", **sent(X_Forwarded_For=through))

    for claim in range(limits.WRONG_CODES_AN_IP):  # a tunnel appends to what the client wrote
        assert enter("AAAA", f"10.0.0.{claim}, 192.0.2.66").status == 404
    assert "from your network" in enter(code, "192.0.2.66").text
    assert enter(code, "192.0.2.1").status == 200
