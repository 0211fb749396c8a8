"""Spanish and English, on every page and in every push."""

import html
import re
from urllib.parse import urljoin

import pytest
from django.test import Client

from games.guests.models import Guest
from games.tables.models import HandRow, TableRow
from tests.games.tables.hands import won_by
from tests.tables import fields, seat, url

from .steps import attribute, room, said
from .tournaments.club import Club


@pytest.mark.parametrize(
    ("asked", "language"),
    [("es-MX,es;q=0.9,en;q=0.8", "es"), ("es-419", "es"), ("fr,es;q=0.5", "es"), ("de", "en")],
)
def test_the_browser_chooses_the_language(client, asked, language):
    assert attribute(client.get("/", headers={"Accept-Language": asked}), "lang") == language


def test_a_switch_outlasts_the_page_and_the_browsers_choice(client):
    client.get("/faq/?lang=es")
    assert attribute(client.get("/", headers={"Accept-Language": "en"}), "lang") == "es"


@pytest.mark.parametrize("path", ["/nowhere/", "/t/gone/", "/k/spent/", "/j/HJLM/", "/j/HJLM/?k=x"])
def test_error_pages_are_translated_and_can_be_switched(client, path):
    spanish = client.get(path, headers={"Accept-Language": "es"})
    switch = re.search(r'href="([^"]+)" lang="en"', spanish.text)[1]
    english = client.get(urljoin(path, html.unescape(switch)))
    assert spanish.status_code == english.status_code >= 400
    lines = [set(re.findall(r">([^<>]{20,})<", page.text)) for page in (spanish, english)]
    assert not [line for line in lines[0] & lines[1] if line.strip()]


def test_switching_on_the_answer_to_a_form_goes_home_in_that_language_even_with_no_cookies():
    response = Client().get("/play/match/?lang=es")
    assert attribute(Client().get(response.url), "lang") == "es"


def test_blocked_cookies_get_a_plain_message_and_leave_nothing_behind():
    response = Client(enforce_csrf_checks=True).post("/play/friend/")
    assert response.status_code == 400
    assert "Allow cookies for this site" in said(response)
    assert not TableRow.objects.exists()
    assert not Guest.objects.exists()


def test_each_push_and_refusal_is_in_its_readers_language(site, ana, beto):
    table = seat(ana, beto)
    with site.connect(url(table), ana) as hers, site.connect(url(table), beto, "es") as his:
        hers.board(), his.board()
        his.send(fields(table, "pass"))
        assert re.search("turno|toca", his.next("refusal"))
        hers.send(fields(table, "force"))
        assert hers.next("refusal") == "Now you can only take the centre card or pass."

        hers.send(fields(table, "pass"))
        english, spanish = (page.board(table.revision + 1) for page in (hers, his))
    assert "Your hand" in english
    assert "Tu mano" in spanish
    assert not re.findall(r"\b(?:the|Your?|of) \w+", spanish)


def test_a_query_of_very_many_fields_still_gets_its_page(client, db):
    assert client.get("/faq/?" + "&" * 1500 + "lang=es")["Content-Language"] == "es"


SPANISH, ENGLISH = ({"Accept-Language": language} for language in ("es-MX", "en-US"))


def links_sent_by(guest, others, **asked):
    """Every kind of link that a page offers to be sent."""
    table, _link = room(guest, *others, target=3)
    HandRow.objects.update(pot=3)
    table = won_by(table, 0)
    club = Club(3, organiser=guest, rounds=1, hands=2)
    guest.client.post("/me/link/")

    def offered_on(path, hook):
        return attribute(guest.client.get(path, headers=asked), hook)

    links = [offered_on(url(table), hook) for hook in ("data-invite", "data-link")]
    links += [offered_on(club.path, "data-invite"), offered_on("/me/link/", "data-sign-in-link")]
    club.start().play_to_the_end()
    pages = (club.path, f"/r/{table.hand.slug}/", f"/m/{table.match_link.slug}/")
    return links + [offered_on(path, "readonly value") for path in pages]


def test_what_is_sent_from_a_page_in_spanish_is_previewed_and_opened_in_spanish(ana, beto, caro):
    for link in links_sent_by(ana, [beto, caro], **SPANISH):
        for asked, damage in (({}, ""), (ENGLISH, ""), (ENGLISH, ").")):
            reader = Client(headers=asked)
            page = reader.get(link + damage, follow=True)
            assert attribute(page, "lang") == "es", link
            assert attribute(reader.get("/faq/"), "lang") == "es"  # for the rest of the visit
        if preview := attribute(page, 'og:url" content'):
            assert attribute(Client().get(preview, follow=True), "lang") == "es"
        reader.get("/?lang=en")
        assert attribute(reader.get(link, follow=True), "lang") == "en"


def test_a_link_from_a_page_in_english_leaves_a_spanish_phone_in_spanish(ana, beto, caro):
    for link in links_sent_by(ana, [beto, caro], **ENGLISH):
        assert attribute(Client().get(link, follow=True), "lang") == "en"
        assert attribute(Client(headers=SPANISH).get(link, follow=True), "lang") == "es"


@pytest.mark.parametrize(
    ("path", "own"), [("/", "/es/"), ("/rules/", "/es/reglas/"), ("/faq/", "/es/preguntas/")]
)
def test_a_public_page_is_previewed_at_its_address_in_its_language(client, path, own):
    page = client.get(path, headers=SPANISH)
    assert attribute(page, 'og:url" content') == f"http://testserver{own}"
