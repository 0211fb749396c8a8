"""A guest's two names, and who sees which."""

import re

import pytest
from django.core.exceptions import ValidationError

from games.policies import Kind
from games.records.naming import clean_name
from tests.tables import new_guest, seat, url

from .steps import attribute, host, invitation, said


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Doña \t Lupe\r\n", "Doña Lupe"),
        ("N\u0303on\u0303o", "Ñoño"),
        ("", ""),
        ("\u200b\u200d \u3164\u2800\ufe0f", ""),
        ("\u200b \u0301", ""),
        ("\u202eLupe\u200f", "Lupe"),
        ("Lu\u200d\u00adpe", "Lupe"),
        ("x" + "\u0301\u200b" * 9, "x\u0301\u0301"),
        *((name, name) for name in ("O'Brien-Díaz Jr.", "李小龙", "प्रिया", "Botello", "Compadre")),
        *((name, name) for name in ("Malcom Putnam", "Manita", "La Compu", "Computer Joe")),
        *((name, name) for name in ("မျိုး", "မြှို့", "བསྒྲུབས", "שָּׁלוֹם", "Nguyễn", "അര്\u200d")),
        ("ก" + "\u0e49" * 9, "ก\u0e49\u0e49"),
        *((name, name) for name in ("👩🏽\u200d🌾 Lupe", "❤\ufe0f\u200d🔥", "علی\u200cرضا")),
    ],
)
def test_a_name_is_tidied_and_keeps_what_is_meant(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize("typed", ["The computer", "LA COMPUTADORA", "c o m p u t e r"])
def test_the_computers_own_name_is_refused(typed):
    with pytest.raises(ValidationError, match="the computer"):
        clean_name(typed)


def test_a_long_name_is_refused_and_left_to_be_shortened(ana):
    response = ana.client.post("/name/", {"name": "a" * 500})
    assert response.status_code == 400
    assert "at most 20 letters" in said(response)
    assert f'value="{"a" * 500}"' in response.text
    ana.refresh_from_db()
    assert ana.name == ""


def test_marks_are_not_counted_as_letters_and_a_name_fits_where_it_is_stored(ana):
    for syllables, status in ((8, 302), (9, 400)):
        assert ana.client.post("/name/", {"name": "မျိုး" * syllables}).status_code == status
    ana.refresh_from_db()
    ana.full_clean()
    assert ana.name == "မျိုး" * 8


def test_a_name_is_text_on_every_page_that_shows_it(ana, beto):
    ana.client.post("/name/", {"name": '"><b>x</b>'})
    link = invitation(host(ana))[1]
    pages = [ana.client.get("/me/"), beto.client.get(link)]
    pages += [beto.client.post(link, follow=True), beto.client.get("/")]
    for page in pages:
        assert "&quot;&gt;&lt;b&gt;x" in page.text
        assert "<b>x" not in page.text


def test_a_right_to_left_name_cannot_reorder_its_sentence(ana, beto):
    ana.client.post("/name/", {"name": "שרה"})
    assert "\u2068שרה\u2069 invites you" in said(beto.client.get(invitation(host(ana))[1]))


def test_a_name_of_ones_own_is_only_for_the_other_player_at_a_private_table(beto, client):
    lupe = new_guest(alias="La Luna Azul", name="Lupe")
    private, listed = seat(lupe, beto), seat(lupe, beto, kind=Kind.LISTED)
    assert "Lupe" in said(beto.client.get(url(private)))

    waiting = host(lupe, listed=True)
    for page in (beto.client.get(url(listed)), *map(client.get, (url(private), url(waiting), "/"))):
        assert "La Luna Azul" in page.text
        assert "Lupe" not in page.text


def test_a_friend_can_give_their_name_as_they_sit_down(ana, beto):
    table = host(ana)
    link = invitation(table)[1]
    assert beto.client.post(link, {"name": "La computadora"}).status_code == 400
    assert attribute(ana.client.get(url(table)), "data-status") == "waiting"
    beto.client.post(link, {"name": "Don Beto"})
    assert "Don Beto" in said(ana.client.get(url(table)))


def test_a_visitor_keeps_their_alias_until_they_draw_another(client):
    def alias():
        return re.search("data-alias>(.+?)<", client.get("/me/").text)[1]

    first = alias()
    client.post("/play/computer/")
    assert alias() == first
    client.post("/name/", {"draw": ""})
    assert alias() != first
