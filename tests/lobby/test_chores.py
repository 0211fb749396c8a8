"""What is cleared away, when, and what never is."""

import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from games import limits
from games.conquian import HouseRules
from games.guests.models import Guest
from games.policies import Kind
from games.tables.models import WAITING, Ending, HandRow, Stage, TableRow
from games.tables.reading import load
from lobby import sweep
from lobby.invitations import invitations
from lobby.invitations.models import Invitation, WrongGuess
from tests.clock import START, clock
from tests.games.conquian.positions import RECORDED
from tests.games.tables.hands import won_by
from tests.tables import act, new_guest, seat, seat_recorded, url

from .steps import host, invitation, look, room, said, table_after
from .test_signing_in import make_link, signed_in, who

MINUTE = timedelta(minutes=1)


def chores_after(time):
    """Do the chores that long after the test began."""
    clock.set(START + time)
    sweep.do_chores()


def test_a_table_of_strangers_closes_as_it_says_and_nobody_loses(ana, beto):
    table, idle = seat(ana, beto, kind=Kind.LISTED, moves=["pass"]), timedelta(hours=1)
    assert "closes after an hour with no play" in said(look(ana, table))
    chores_after(idle - MINUTE)
    assert load(pk=table.id) == table
    chores_after(idle + MINUTE)
    table = load(pk=table.id)
    assert (table.stage, table.hand.ending) == (Stage.CLOSED, Ending.ABANDONED)
    assert table.score == (0, 0)


def a_year_passes():
    clock.move(days=366)
    for _minute in range(2):
        sweep.do_chores()


@pytest.mark.parametrize("stage", ["never dealt", "in a hand", "between hands", "reopened"])
def test_a_family_finds_its_room_its_link_and_its_beans_next_christmas(ana, beto, caro, stage):
    table, link = room(ana, beto, caro, players=4 if stage == "never dealt" else 3, target=3)
    if stage in ("between hands", "reopened"):
        table = won_by(table, 0)
    if stage == "reopened":
        table = act(ana, table, "seats")
    a_year_passes()
    after = table_after(beto.client.get(link))
    assert (after.stage, after.score, after.revision) == (
        table.stage,
        table.score,
        table.revision,
    )
    assert url(table) in ana.client.get("/").text
    assert table_after(new_guest().client.post(link)).id == table.id


def test_a_rooms_former_link_goes_on_leading_its_members_there(ana, beto):
    table, link = room(ana, beto)
    ana.client.post(f"{url(table)}link/", {"key": link.partition("k=")[2]})
    a_year_passes()
    assert table_after(beto.client.get(link)).id == table.id
    assert new_guest().client.get(link).status_code == 410


@pytest.mark.parametrize("path", ["/play/computer/", "/daily/", "/lesson/"])
def test_a_hand_against_the_computer_waits(ana, path):
    table = table_after(ana.client.post(path))
    a_year_passes()
    assert load(pk=table.id).stage == Stage.PLAYING


def test_what_happened_at_a_table_is_still_told(ana, beto):
    table, _link = room(ana, beto)
    act(beto, table, "stand")
    a_year_passes()
    assert f"{beto.alias} stood up." in said(look(ana, table))


def test_a_room_that_nobody_else_came_to_lapses_as_its_page_says(ana, beto):
    table, warning = host(ana, players=3, hand_size=8), "this table closes after 8 days"
    clock.move(days=7)
    assert warning in said(look(ana, table))
    clock.move(days=7)
    sweep.do_chores()
    assert load(pk=table.id).stage in WAITING
    visited = host(ana, players=3, hand_size=8)
    beto.client.post(invitation(visited)[1])
    beto.client.post("/me/forget/")
    assert warning not in said(look(ana, visited))
    a_year_passes()
    assert list(TableRow.objects.values_list("pk", "stage")) == [(visited.id, Stage.FILLING)]


@pytest.mark.parametrize("last_is_seated", [True, False])
def test_a_room_outlasts_its_host_and_closes_with_its_last_member(ana, beto, last_is_seated):
    table = act(ana, room(ana, beto, players=2)[0], "resign")
    if not last_is_seated:
        act(beto, table, "stand")
    ana.client.post("/me/forget/")
    assert (load(pk=table.id).host_id, load(pk=table.id).stage != Stage.CLOSED) == (beto.pk, True)
    beto.client.post("/me/forget/")
    assert load(pk=table.id).stage == Stage.CLOSED


def test_a_private_link_brings_a_guest_back_after_the_cookie_has_expired(ana):
    link = make_link(ana.client)
    chores_after(timedelta(days=1000))
    assert who(signed_in(link)) == ana.pk


def test_an_unplayed_table_closes_then_goes_and_then_its_code_is_free(each_database, ana):
    table = invitations.host(guest=ana, rules=HouseRules(), listed=True)
    chores_after(timedelta(days=1) - MINUTE)
    assert load(pk=table.id).stage in WAITING
    chores_after(timedelta(days=7) - MINUTE)
    assert load(pk=table.id).stage == Stage.CANCELLED
    chores_after(timedelta(days=7) + MINUTE)
    assert not TableRow.objects.exists()
    assert Invitation.objects.exists()
    chores_after(timedelta(days=8) + MINUTE)
    assert not Invitation.objects.exists()


def test_an_idle_guest_goes_and_their_finished_hand_stays(ana, beto, client):
    table = seat_recorded(ana, beto, RECORDED[0], upto=None)
    Guest.objects.filter(pk=beto.pk).update(seen_at=timezone.now() + timedelta(days=5))
    chores_after(timedelta(days=401) - MINUTE)  # a visit within a day of the last is not recorded
    assert Guest.objects.count() == 2
    chores_after(timedelta(days=401) + MINUTE)
    assert list(Guest.objects.all()) == [beto]
    assert load(pk=table.id).hand == table.hand
    assert client.get(f"/r/{HandRow.objects.get().slug}/").status_code == 200


def test_wrong_guesses_go_once_they_no_longer_count(ana):
    WrongGuess.objects.create(guesser=ana.pk)
    chores_after(limits.WRONG_CODES_COUNT_FOR - MINUTE)
    assert WrongGuess.objects.count() == 1
    chores_after(limits.WRONG_CODES_COUNT_FOR + MINUTE)
    assert WrongGuess.objects.count() == 0


def test_every_round_runs_on_one_thread_and_so_on_one_connection(site, monkeypatch):
    threads = []
    monkeypatch.setattr(sweep, "clear_away", lambda: threads.append(threading.current_thread()))
    for _round in range(2):
        clock.tick(61)
        site.settle()
    assert threads[0] is threads[1] is not threading.current_thread()
