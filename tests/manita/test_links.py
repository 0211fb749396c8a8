"""A link that a chat has mangled opens, or its page says what is wrong with it."""

from urllib.parse import quote

import pytest
from django.urls import is_valid_path

from games import links
from games.tables.models import HandRow
from tests.games.conquian.positions import RECORDED
from tests.lobby.steps import enter, host, invitation, said, table_after
from tests.tables import seat, seat_recorded, url

SLUG = "aB3_x-9QrsTuvWx1yZ0_"
EACH_KIND = [
    *(links.Link(kind, SLUG) for kind in links.KINDS if kind.length == len(links.new_slug())),
    links.Link(links.PRIVATE, "0a1b" * 8),
    links.Link(links.INVITATION, "HJLM", "0a1b" * 4),
]
TAILS = [")", ").", ",", "!", "_", "*", "%22", "…", "%E2%80%8B", "%20mira", "🙂"]


@pytest.fixture
def replay(ana, beto):
    finished = seat_recorded(ana, beto, RECORDED[0], upto=None)
    return f"/r/{HandRow.objects.get(table=finished.id).slug}/"


def test_whatever_follows_a_link_is_left_out(ana, beto, client, replay):
    for path in (replay, url(seat(ana, beto)), "/rules/"):
        for mangled in (*(path + tail for tail in TAILS), path[:-1] + ")", path[:-1] + "."):
            assert client.get(mangled).get("Location") == path, mangled
    assert client.get(f"{replay}hand.json).").url == f"{replay}hand.json"


def test_a_query_outlasts_its_punctuation(client, replay):
    assert client.get("/faq/?lang=es).")["Content-Language"] == "es"
    assert client.get(f"{replay})?move=3").url == f"{replay}?move=3"


def test_an_invitation_opens_in_capitals_and_with_any_of_its_key_lost(ana, beto):
    table = host(ana)
    link = invitation(table)[1]
    cut = [link[:end] for end in range(len("/j/HJLM"), len(link))]
    for mangled in (link.upper(), link.lower(), link[:-16] + link[-16:].upper(), *cut):
        assert "invites you" in said(beto.client.get(mangled, follow=True)), mangled
    assert table_after(enter(beto, f"HTTP://SITE{link.upper()[:-3]}")).id == table.id


def test_a_short_key_is_no_way_round_the_limit_on_guesses(ana, beto):
    link = invitation(host(ana))[1]
    assert {beto.client.get("/j/AAAA/?k=a").status_code for _ in range(11)} == {404, 429}
    assert beto.client.get(link[:-1]).status_code == 429


def test_a_link_that_is_cut_too_short_says_so(ana, beto, client, replay):
    table = url(seat(ana, beto))
    for path in (replay[:-2], table[:-5], "/t/", "/j/HJ", "/j/LINK/?k=0a1b"):
        response = client.get(path, follow=True)
        assert (response.status_code, "link is incomplete" in said(response)) == (404, True), path


@pytest.mark.parametrize(
    ("path", "truth"),
    [
        (f"/t/{'a' * 20}/", "no table here"),
        (f"/r/{'a' * 20}/", "no replay here"),
        (f"/m/{'a' * 20}/", "no match here"),
        (f"/tournaments/{'a' * 20}/", "no tournament here"),
        *((path, "no such page") for path in ("/reglas/", "/ñu", "/.env", "/rules/more/")),
        ("/%2Felsewhere.example/)", "no such page"),
    ],
)
def test_a_missing_page_says_what_is_missing(client, db, path, truth):
    response = client.get(path)
    assert (response.status_code, truth in said(response)) == (404, True)


@pytest.mark.parametrize("link", EACH_KIND, ids=lambda link: link.kind.section)
def test_each_kind_of_link_has_a_page_and_is_found_in_whatever_is_pasted(link):
    assert {each.kind for each in EACH_KIND} == set(links.KINDS)
    assert is_valid_path(link.path.partition("?")[0])
    whole = f"https://manita.example{link.path}"
    for pasted in (
        whole.rstrip("/"),
        f"¡Mira! ({whole}).",
        f"{whole}{'&' if link.key else '?'}lang=es",
        f"https://chat.example/l?u={quote(whole, safe='')}&h=1",
    ):
        assert links.find(pasted, *links.KINDS) == link, pasted
    assert links.find(whole.replace(link.secret, link.secret[:-1]), *links.KINDS) is None
