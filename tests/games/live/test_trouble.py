"""The sockets and the background jobs go on after something has failed or gone."""

import threading
from unittest.mock import Mock

from django.db import OperationalError

from games.bots import advise, choose_move
from games.policies import Kind
from games.runtime import database
from games.tables import calls
from games.tables.models import TableRow
from games.tables.reading import load
from tests.lobby.tournaments.club import Club
from tests.tables import fields, seat, stacked, url


def test_a_computer_that_fails_to_move_is_asked_again(site, ana, monkeypatch, caplog):
    table = seat(ana, "easy", deck=stacked("", "1o 2o", "3o"))
    page = site.connect(url(table), ana)
    monkeypatch.setattr("games.computer.turn.choose_move", Mock(side_effect=ZeroDivisionError))
    page.send(fields(table, "pass"))
    assert (load(pk=table.id).hand.turn.number, caplog.messages) == (
        1,
        ["The computer failed to move"],
    )
    caplog.clear()
    monkeypatch.setattr("games.computer.turn.choose_move", choose_move)
    page.board(table.revision + 2)


def test_a_job_that_fails_is_logged_and_run_again(site, monkeypatch, caplog):
    rounds = Mock(side_effect=[ZeroDivisionError, *[None] * 9])
    monkeypatch.setattr(calls, "settle_calls", rounds)
    site.until(lambda: rounds.call_count == 2)
    assert caplog.messages == ["Background work failed"]
    caplog.clear()


def test_the_home_page_goes_on_hearing_beats_while_the_database_is_away(site, monkeypatch):
    page = site.connect("/lobby/")
    monkeypatch.setattr("lobby.home.feed.read_listing", Mock(side_effect=OperationalError))
    before = page.beats
    site.wait(5)
    assert page.beats > before


def test_the_pages_of_a_table_that_is_cleared_away_are_closed(site, ana, beto):
    table = seat(ana, beto)
    asking, silent = site.connect(url(table), ana), site.connect(url(table), beto)
    TableRow.objects.all().delete()
    asking.send(fields(table, "pass"))
    assert (asking.closed_with, silent.closed_with) == (1000, None)
    assert site.until(lambda: silent.closed_with) == 1000


def test_so_are_those_of_a_tournament(site):
    club = Club(1)
    page = site.connect(club.path, club.people[0])
    page.next("regions")
    club.row.delete()
    assert (page.until_closed(), page.closed_with) == ([], 4004)


def test_a_hint_that_is_being_worked_out_holds_up_no_move(site, ana, beto, caro, monkeypatch):
    def think(view):
        waited.append(moved.wait(10))
        return advise(view)

    def note_the_move(*args, **kwargs):
        moved.set()

    moved, waited = threading.Event(), []
    alone, others = seat(ana, "easy"), seat(beto, caro)
    asking, moving = site.connect(url(alone), ana), site.connect(url(others), beto)
    monkeypatch.setattr("games.computer.hints.advise", think)
    monkeypatch.setattr("games.tables.service.publish_change", note_the_move)
    site.send_at_once([(asking, {"do": "hint"}), (moving, fields(others, "pass"))])
    assert asking.next("hint")
    assert waited == [True]


def test_the_time_for_which_the_database_was_away_counts_against_nobody(site, ana, beto):
    table = seat(ana, beto, kind=Kind.LISTED)
    site.connect(url(table), ana)
    waiting = site.connect(url(table), beto)
    site.wait(65)
    assert 'data-action="claim"' in waiting.shown()
    database.report(OperationalError())
    waiting.send(fields(table, "claim"))
    assert "has not run out of time" in waiting.next("refusal")
    site.wait(21)
    waiting.send(fields(table, "claim"))
    assert load(pk=table.id).hand.ending
