"""What is cleared away, when, and what never is."""

import asyncio
import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from games.conquian import HouseRules
from games.models import Ending, Guest, Hand, Kind, Status, Table
from games.tables.reading import load
from lobby import chores
from lobby.links import invitations, seat_links
from lobby.models import Invitation, SeatLink, WrongGuess
from lobby.seats import new_tables
from tests.games.conquian.positions import RECORDED
from tests.tables import seat, seat_recorded

MINUTE = timedelta(minutes=1)


@pytest.fixture
def chores_after(monkeypatch):
    """Do the chores that long after the test began."""
    began = timezone.now()

    def do(time):
        monkeypatch.setattr(timezone, "now", lambda: began + time)
        chores.do_chores()

    return do


@pytest.mark.parametrize(
    ("kind", "idle"), [(Kind.RANDOM, timedelta(hours=1)), (Kind.PRIVATE, timedelta(days=30))]
)
def test_a_stale_table_closes_and_nobody_loses(ana, beto, chores_after, kind, idle):
    table = seat(ana, beto, kind=kind, moves=["pass"])
    chores_after(idle - MINUTE)
    assert load(pk=table.id) == table
    chores_after(idle + MINUTE)
    table = load(pk=table.id)
    assert (table.status, table.deal.ending) == (Status.CLOSED, Ending.ABANDONED)
    assert table.score == (0, 0)


def test_an_unplayed_table_closes_then_goes_and_then_its_code_is_free(ana, chores_after):
    table = new_tables.host(guest=ana, rules=HouseRules(), listed=True)
    chores_after(timedelta(days=1) - MINUTE)
    assert load(pk=table.id).status == Status.WAITING
    chores_after(timedelta(days=7) - MINUTE)
    assert load(pk=table.id).status == Status.CANCELLED
    chores_after(timedelta(days=7) + MINUTE)
    assert not Table.objects.exists()
    assert Invitation.objects.exists()
    chores_after(timedelta(days=8) + MINUTE)
    assert not Invitation.objects.exists()


def test_an_idle_guest_goes_and_their_finished_hand_stays(ana, beto, client, chores_after):
    table = seat_recorded(ana, beto, RECORDED[0], upto=None)
    Guest.objects.filter(pk=beto.pk).update(seen_at=timezone.now() + timedelta(days=5))
    chores_after(timedelta(days=399))
    assert Guest.objects.count() == 2
    chores_after(timedelta(days=401))
    assert list(Guest.objects.all()) == [beto]
    assert load(pk=table.id).deal == table.deal
    assert client.get(f"/r/{Hand.objects.get().address}/").status_code == 200


def test_seat_links_and_wrong_guesses_go_once_they_no_longer_count(ana, beto, chores_after):
    seat_links.issue(table=seat(ana, beto), guest=ana)
    WrongGuess.objects.create(guesser=ana.pk)
    chores_after(min(seat_links.LIFETIME, invitations.GUESS_WINDOW) - MINUTE)
    assert (SeatLink.objects.count(), WrongGuess.objects.count()) == (1, 1)
    chores_after(max(seat_links.LIFETIME, invitations.GUESS_WINDOW) + MINUTE)
    assert (SeatLink.objects.count(), WrongGuess.objects.count()) == (0, 0)


def test_every_round_runs_on_one_thread_and_so_on_one_connection(db, monkeypatch):
    threads = []
    monkeypatch.setattr(chores, "ROUND_SECONDS", 0)
    monkeypatch.setattr(chores, "do_chores", lambda: threads.append(threading.current_thread()))
    for _round in range(2):
        asyncio.run(chores.keep_doing_chores())
    assert threads[0] is threads[1] is not threading.current_thread()
