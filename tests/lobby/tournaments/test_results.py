"""What is shown of a tournament, while it is played and afterwards."""

import csv
import io
import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from games.records.results import hands_played
from games.tables.models import Participant
from lobby.tournaments.models import Tournament
from lobby.tournaments.scoreboard import read_scoreboard
from lobby.tournaments.service import changing
from tests.limits import allow_only
from tests.lobby.steps import attribute, look, said
from tests.replays import review_next
from tests.sockets import cards_in
from tests.tables import act, new_guest

from .club import Club

pytestmark = pytest.mark.django_db


def test_my_table_says_the_round_the_hand_my_points_and_my_place():
    club = Club(4).start()
    first, second = club.at(table := club.tables()[0])
    club.deal_next(act(first, table, "resign"))
    assert "Round 1 of 3 · hand 2 of 4 · 2 points · place 1" in said(look(second, table))
    assert "Your cards are dealt!" in said(second.client.get("/"))
    club.finish(table)
    assert not attribute(club.page(second), "data-table")
    assert "Round 1 · 1 table to go · 8 points" in said(look(second, club.tables()[1]))


def test_a_watcher_sees_the_hands_when_they_end_and_the_screen_never():
    club = Club(4).start()
    table, watcher = club.tables()[0], club.at(club.tables()[1])[0]
    held = {str(card) for hand in table.hand.state.hands for card in hand}
    for ended in (False, True):
        if ended:
            act(club.at(table)[0], table, "resign")
        at_table, screen = look(watcher, table), watcher.client.get(club.path + "screen/")
        for page, is_shown in ((at_table, ended), (screen, False)):
            assert club.at(table)[0].name in said(page)
            assert cards_in(page.text) & held == (held if is_shown else set())
            assert (table.hand.sealed_text in page.text) == is_shown


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_of_the_spreadsheet_is_a_formula_whatever_separates_them(separator):
    club = Club(0, rounds=1, hands=2)
    for name in ("x;=1+1", 'x;"=1+1', "x; @a;-1", "x,=1+1", "x;＝1", "Ana;"):
        club.enter(name)
    club.start().play_to_the_end()
    text = club.organiser.client.get(club.path + "results.csv").content.decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=＝+-@"))]
    assert "Ana;" in club.standings()


def test_a_leader_who_is_removed_has_no_place_and_no_prize():
    club = Club(4, rounds=2, hands=2).start()
    won, other = club.tables()
    loser, leader = club.at(won)
    club.finish(won)
    club.finish(other)
    club.wait(0)
    tie_break = club.standings()[loser.name][1:]
    club.do("leave", leader)  # which would otherwise have kept her place
    club.do("remove", entrant=club.entrant_id(leader))
    assert club.standings()[loser.name][1:] == tie_break
    club.do("end")
    club.row.entrants.filter(guest=leader).update(given_up=0)
    assert read_scoreboard(club.row).best_players == []
    for forgotten in (False, True):
        if forgotten:
            leader.client.post("/me/forget/")
        page, name = club.page(), "A guest" if forgotten else leader.name
        assert said(page).count(name) == 2  # where she is listed apart, and at her table
        assert f"Removed by the organiser, with no place: {name}" in said(page)
        assert name not in attribute(page, "data-report")
        assert club.standings()[name] == ("Removed", "4", "")
        assert sorted(club.row.entrants.values_list("place", flat=True), key=str) == [1, 2, 2, None]


def test_someone_who_enters_and_never_plays_moves_nobody():
    club = Club(5, rounds=3, hands=2).start()
    club.finish_round()
    before = club.standings()
    club.enter("Tardío")
    assert {name: club.standings()[name] for name in before} == before


def test_ending_in_mid_round_says_first_what_the_rest_will_score_and_shows_it_afterwards():
    club = Club(4, hands=4).start()
    assert "that has not been dealt is 1 point for whoever is at their table" in said(club.page())
    club.do("end")
    club.finish_round()
    page = said(club.page())
    assert page.count("3 hands not played") == 2
    assert "Each hand that was not played is 1 point" in page
    lines = club.organiser.client.get(club.path + "results.csv").text.splitlines()
    assert [line.rpartition(",")[2] for line in lines] == ["Hands not played", *"3333"]


def test_the_lasting_page_has_the_podium_best_play_and_every_replay():
    club = Club(4, rounds=2, hands=2).start().play_to_the_end(played_out=True)
    assert "The coach is still going over the hands." in said(club.page())
    assert sum(iter(review_next, False)) == 16
    best, other, helped, _ = club.people
    Participant.objects.update(skill=0.3)
    Participant.objects.filter(guest=best).update(skill=0.1)
    one = Participant.objects.filter(guest=helped).first()
    Participant.objects.filter(guest=helped).update(skill=None)
    Participant.objects.filter(pk=one.pk).update(skill=0.0)
    page = club.page(new_guest())
    assert "Best play Ana Accuracy: 90%. For choosing best" in said(page)
    assert attribute(page, "data-podium") == "1"
    replays = set(re.findall(r'href="(/r/[^"]+)"', page.text))
    assert len(replays) == 8
    assert {other.client.get(path).status_code for path in replays} == {200}
    assert hands_played(other) == 4
    place = club.row.entrants.get(guest=other).place
    assert f"My tournaments Conquián tournament Place {place}" in said(other.client.get("/me/"))


def test_an_evening_in_mexico_is_not_given_tomorrows_date():
    club = Club(3, rounds=2, hands=2).start().play_to_the_end()
    Tournament.objects.update(ended_at=datetime(2030, 3, 9, 3, tzinfo=UTC))
    assert "March 8, 2030" in said(club.page())
    assert "March 8, 2030" in said(club.people[0].client.get("/me/"))


def test_names_and_titles_stay_text_everywhere():
    club = Club(0, rounds=1, hands=2, title='<i>Peña</i> & "Cía"')
    names = ["=1+1", "<b>Ñoño</b>", '"Güera", la', "007", "@todos", "مرحبا"]
    for name in names:
        club.enter(name)
    invitation = new_guest().client.get(club.link)
    tables = [look(new_guest(), table) for table in club.start().tables()]
    screen = club.organiser.client.get(club.path + "screen/")
    club.play_to_the_end()
    assert set(club.points()) == set(names)
    for page in (invitation, *tables, screen, club.page(), club.organiser.client.get("/")):
        assert "<b>Ñoño" not in page.text
        assert "<i>Peña" not in page.text

    scoreboard = new_guest().client.get(club.path + "results.csv")
    assert scoreboard.content.startswith(b"\xef\xbb\xbf")
    header, *rows = csv.reader(io.StringIO(scoreboard.content.decode("utf-8-sig")))
    assert header == [
        "Place",
        "Name",
        "Points",
        "Opponents' points",
        "Accuracy",
        "Round 1",
        "Opponent 1",
    ]
    written = {"'=1+1", "<b>Ñoño</b>", '"Güera", la', "'007", "'@todos", "مرحبا"}
    assert {row[1] for row in rows} == {row[6] for row in rows} == written
    assert [row[2] for row in rows] == ["4"] * 3 + ["0"] * 3


def test_the_chats_preview_has_the_winner_and_a_picture():
    club = Club(3, rounds=1, hands=2, title="Domingo").start()
    assert club.organiser.client.get(club.path + "picture.jpg").status_code == 404
    winner = club.at(club.tables()[0])[1]
    page = club.play_to_the_end().page()
    assert f'og:description" content="{winner.name} won “Domingo”."' in page.text
    picture = club.organiser.client.get(re.search(r'og:image" content="([^"]+)', page.text)[1])
    assert Image.open(io.BytesIO(picture.content)).size == (1200, 630)


def test_nobody_has_pictures_drawn_without_end(client, monkeypatch):
    club = Club(3, rounds=1, hands=2).start().play_to_the_end()

    def fetch(title, ip="192.0.2.1"):
        with changing(Tournament.objects.get().pk) as tournament:
            tournament.title = title
        return client.get(f"{club.path}picture.jpg", REMOTE_ADDR=ip).status_code

    allow_only(monkeypatch, "PICTURES_AN_IP", 2)
    statuses = [fetch(title) for title in ("Uno", "Uno", "Dos", "Tres", "Uno")]
    assert statuses == [200] * 3 + [429, 200]
    assert (fetch("Tres", ip="192.0.2.2"), fetch("Tres")) == (200, 200)


def test_a_page_makes_no_more_queries_for_a_larger_field():
    counts = []
    for size in (4, 12):
        club = Club(size, hands=2).start()
        club.finish_round()
        club.do("hold")
        with CaptureQueriesContext(connection) as queries:
            club.page(club.people[0])
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_each_socket_is_pushed_the_standings_in_its_own_language(site):
    club = Club(3)
    for language, heading in (("es", "Ya llegaron"), ("en", "Who has come")):
        with site.connect(club.path, club.people[0], language) as socket:
            assert f"<h2>{heading}</h2>" in "".join(socket.next("regions"))
