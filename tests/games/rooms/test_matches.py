"""A match's page, which is what "Share the result" sends."""

import io
import logging
import re

import pytest
from PIL import Image

from games import limits, previews
from games.deck import poster
from games.guests.models import Guest
from games.guests.names import PORTRAITS
from games.house_rules import Level
from games.policies import Kind
from games.records.merging import forget, merge
from games.records.naming import rename
from games.tables import joining
from games.tables.models import MatchLink
from games.tables.reading import load
from lobby.invitations.models import Invitation
from manita.server.logs import RedactingFormatter
from tests.games.tables.hands import drawn, next_hand, won_by
from tests.limits import allow_only
from tests.lobby.steps import attribute, look, room, said
from tests.tables import act, gather, new_guest, url


def win_match(table, people, position):
    while (table := won_by(table, position)).hand.match_winner is None:
        table = next_hand(table, *people)
    return table


@pytest.fixture
def won(ana, beto, caro):
    """Lupe wins the first hand, the second is drawn, and Beto takes the rest."""
    rename(guest=ana, name="Lupe <3")
    rename(guest=beto, name="Beto")
    people = ana, beto, caro
    table, _link = room(*people, target=3)
    table = next_hand(drawn(next_hand(won_by(table, 0), *people)), *people)
    return win_match(table, people, 1)


def shared(guest, table):
    return re.search(r'data-link="([^"]*)"', look(guest, table).text)[1]


def replays(page):
    return re.findall(r'href="([^"]*)" data-action="replay"', page.text)


def picture_of(client, path):
    address = re.search(r'og:image" content="([^"]*)"', client.get(path).text)[1]
    return client.get(address).content


def test_anyone_sees_the_winner_the_score_and_each_hand_as_the_sharer_was_told(won, caro, client):
    assert f"It will name Lupe <3, Beto and {caro.alias}." in said(look(caro, won))
    page = client.get(shared(caro, won))
    assert re.search(r"<h1>Beto won the match", page.text)
    assert re.findall(r'data-score="(\d+)"', page.text) == ["3", "1", "0"]
    assert "Lupe <3" not in page.text
    for words in ("1 Lupe <3 won 1 bean", "2 A draw", "3 Beto won 2 beans", "4 Beto won 1 bean"):
        assert f"Hand {words}" in said(page)
    for path in replays(page):
        replay = client.get(path)
        assert "Lupe <3" in said(replay)
        assert f'href="{shared(caro, won)}"' in replay.text
        assert "Beto" in client.get(f"{path}steps/").text
    assert len(replays(page)) == 4


def test_it_gives_no_way_into_the_room_except_to_a_member(won, ana, client):
    link, invitation = shared(ana, won), Invitation.objects.get()
    act(ana, won, "chat", text="secreto")
    paths = [link, *replays(client.get(link)), f"/r/{won.hand.slug}/match/"]
    for path in (*paths, f"{paths[1]}steps/", f"/r/{won.hand.slug}/hand.json"):
        text = client.get(path).text
        assert [s for s in (won.slug, invitation.key, "/j/", "secreto") if s in text] == []
    for path in paths:
        assert f'href="{url(won)}"' in ana.client.get(path).text


def test_a_hands_own_address_shows_names_only_to_members(won, ana, beto, client):
    cousin, path = new_guest(), f"/r/{won.hand.slug}/"
    joining.watch(table=won, guest=cousin)
    page = cousin.client.get(path)
    assert "Beto" in said(page)
    assert f'href="{url(won)}"' in page.text
    for page in (client.get(path), client.get(f"{path}match/"), client.get(url(won))):
        assert beto.alias in said(page)
        assert "Beto" not in page.text
        assert shared(ana, won) not in page.text


def test_a_link_opens_no_hand_of_another_match(won, ana, beto, caro, client):
    link = shared(ana, won)
    later = won_by(next_hand(won, ana, beto, caro), 0)
    assert client.get(f"{link}{later.hand.slug}/").status_code == 404
    assert client.get(f"/r/{later.hand.slug}/match/").status_code == 404
    assert "There is no match here" in said(client.get(f"/m/{'x' * 20}/"))
    assert len(replays(client.get(link))) == 4


def test_a_new_name_goes_into_the_next_link_and_not_into_one_already_sent(won, caro, client):
    sent = shared(caro, won)
    rename(guest=caro, name="Carito")
    assert "Beto and Carito." in said(look(caro, won))
    assert "Carito" in client.get(shared(caro, won)).text
    assert "Carito" not in client.get(sent).text
    for number in range(9):
        rename(guest=caro, name=f"Caro{number}")
    assert MatchLink.objects.count() == limits.LINKS_A_MATCH
    told = re.search(r"Beto and (\w+)\.", said(look(caro, won)))[1]
    assert told in client.get(shared(caro, won)).text


def test_forget_me_takes_a_name_off_the_page_and_its_picture(won, ana, beto, client):
    link = shared(ana, won)
    before = picture_of(client, link)
    assert Image.open(io.BytesIO(before)).size == (1200, 630)
    forget(guest=beto)
    for path in (link, *replays(client.get(link))):
        assert "Beto" not in client.get(path).text
    assert picture_of(client, link) != before


def test_a_match_among_strangers_is_shared_under_aliases(each_database, ana, beto, caro, client):
    rename(guest=ana, name="Lupe")
    people = ana, beto, caro
    table = win_match(gather(*people, kind=Kind.LISTED, target=3), people, 0)
    page = client.get(shared(ana, table))
    assert f"{ana.alias} won the match" in said(page)
    assert "Lupe" not in page.text


def test_the_tally_of_matches_follows_a_merged_guest(won, ana, beto, caro):
    people = ana, beto, caro
    table = win_match(next_hand(won, *people), people, 0)
    table = win_match(next_hand(table, *people), people, 0)
    assert [(who.name, count) for who, count in table.matches_won] == [("Lupe <3", 2), ("Beto", 1)]
    ana.refresh_from_db()
    merge(guest=beto, into=ana)
    assert [(who.name, count) for who, count in load(pk=won.id).matches_won] == [("Lupe <3", 3)]


def test_the_page_sets_a_preview_in_the_language_of_its_link(won, ana, client):
    page = client.get(f"{shared(ana, won)}?lang=es")
    assert attribute(page, 'property="og:image" content').endswith("picture.jpg?lang=es")
    assert "Beto: 3 frijoles" in attribute(page, 'property="og:description" content')


def test_a_change_of_portrait_is_no_way_to_have_pictures_drawn_without_end(won, ana, monkeypatch):
    picture, statuses = f"{shared(ana, won)}picture.jpg", []
    previews._drawn.clear()
    allow_only(monkeypatch, "PICTURES_AN_IP", 2)
    for portrait in list(PORTRAITS.values())[:3]:
        Guest.objects.filter(pk=ana.pk).update(portrait=portrait)
        statuses.append(ana.client.get(picture).status_code)
    assert statuses == [200, 200, 429]


def test_a_link_is_kept_out_of_the_log():
    record = logging.makeLogRecord({"msg": "Not Found: /m/secretlink/secrethand/"})
    assert "secret" not in RedactingFormatter().format(record)


def test_every_portrait_can_be_drawn():
    drawn_ones = {path.stem for path in poster.RASTERS.iterdir()}
    assert {*PORTRAITS.values(), *Level.values, "nobody"} <= drawn_ones


@pytest.mark.parametrize(
    ("name", "written"), [("Ñoña Güera", "Ñoña Güera"), ("Lupe 🌹", "Lupe"), ("Ana 李", "")]
)
def test_the_picture_has_no_empty_boxes_and_no_half_names(name, written):
    assert poster.drawable(name) == written
