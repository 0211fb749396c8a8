"""The clock, leaving, and playing again."""

from functools import partial

import pytest
from django.db.models import F

from games.conquian import HouseRules
from games.policies import Kind
from games.tables.models import Ending, HandRow, Seat, TableRow
from games.tables.reading import load
from tests.clock import clock
from tests.tables import fields, play, seat, url

from .steps import at_once, attribute, look, offered, said, wait


@pytest.fixture
def table(ana, beto):
    """Among strangers. Both have moved, and it is Ana's move."""
    return seat(ana, beto, kind=Kind.LISTED, moves=["pass"] * 3)


def do(guest, table, action):
    return guest.client.post(url(table), fields(table, action))


def result(table):
    deal = load(pk=table.id).hand
    return deal.ending, deal.winner


def test_a_hand_can_be_claimed_after_sixty_seconds_and_not_before(table, beto):
    wait(beto, 30)
    assert "has not run out of time" in said(do(beto, table, "claim"))
    wait(beto, 30)
    assert "Claim the hand" in said(beto.client.get(url(table)))
    do(beto, table, "claim")
    assert result(table) == (Ending.CLAIMED, 1)


def test_keeping_waiting_gives_a_new_clock(table, beto):
    wait(beto, 60)
    do(beto, table, "wait")
    assert int(attribute(beto.client.get(url(table)), "data-seconds")) > 30
    assert do(beto, table, "claim").status_code == 409


def test_a_late_move_stands_until_the_hand_is_claimed(table, ana, beto):
    wait(beto, 90)
    assert do(ana, table, "pass").status_code == 302
    assert do(beto, table, "claim").status_code == 409
    assert result(table) == ("", None)


def test_nobody_loses_for_being_away_on_the_opponents_move(table, ana):
    wait(ana, 300)
    assert do(ana, table, "claim").status_code == 409
    table = play(table, "pass")
    assert do(ana, table, "claim").status_code == 409  # Beto's time has only now begun


def test_a_claimant_who_was_away_too_must_first_stay_twenty_seconds(table, beto):
    clock.move(minutes=5)
    assert do(beto, table, "claim").status_code == 409
    wait(beto, 20)
    assert do(beto, table, "claim").status_code == 302


@pytest.mark.parametrize(("moves", "waiting"), [([], 1), (["pass"], 0)])
def test_a_no_show_before_their_first_move_is_nobodys_loss(ana, beto, moves, waiting):
    table, claimant = seat(ana, beto, kind=Kind.LISTED, moves=moves), (ana, beto)[waiting]
    wait(claimant, 60)
    do(claimant, table, "claim")
    assert result(table) == (Ending.ABANDONED, None)


def test_friends_have_no_clock(ana, beto):
    table = seat(ana, beto, moves=["pass"] * 3)
    wait(beto, 3600)
    assert attribute(beto.client.get(url(table)), "data-seconds") is None
    assert do(beto, table, "claim").status_code == 409


def test_a_player_is_shown_as_away_when_they_leave_and_back_when_they_return(site, ana, beto):
    table = seat(ana, beto)
    Seat.objects.filter(guest=beto).update(present_until=F("present_since"))
    with site.connect(url(table), ana) as page:
        assert ">away<" in page.board()
        with site.connect(url(table), beto):
            page.board(where=lambda html: ">away<" not in html)
        page.board(where=lambda html: ">away<" in html)


def test_two_rematches_at_once_deal_one_hand_with_the_lead_changed(each_database, ana, beto):
    table = seat(ana, beto, rules=HouseRules(8, card_shark=True))
    do(ana, table, "resign")
    at_once(*(partial(do, guest, table, "rematch") for guest in (ana, beto, ana, beto)))
    assert list(HandRow.objects.order_by("number").values_list("leader", flat=True)) == [0, 1]
    assert load(pk=table.id).hand.state.rules == table.rules


def test_a_rematch_stays_offered_through_a_reload_and_an_absence(ana, beto):
    table = seat(ana, beto)
    do(ana, table, "resign")
    do(ana, table, "rematch")
    assert "Waiting: undo" in said(ana.client.get(url(table)))
    clock.move(minutes=5)
    do(beto, table, "rematch")
    assert (TableRow.objects.count(), load(pk=table.id).hand.number) == (1, 2)


def test_a_friend_who_comes_back_has_their_time_again_and_is_told_of_a_stand_in(ana, beto):
    table = seat(ana, beto)
    wait(beto, 300)
    assert "stand-in" in offered(look(beto, table))
    look(ana, table)
    assert do(beto, table, "stand-in").status_code == 409
    for callable_after, seconds in ((False, 170), (True, 15)):
        wait(ana, seconds)
        assert ("stand-in" in offered(look(beto, table))) == callable_after
    do(beto, table, "stand-in")  # which makes the stand-in's move too
    for _move in range(2):
        assert "A stand-in is playing your cards." in said(ana.client.get(f"{url(table)}?away"))
        play(table, "allow" if load(pk=table.id).hand.state.phase == "refused" else "pass")


def test_a_page_that_keeps_reloading_does_not_keep_a_stand_in_away(ana, beto):
    table = seat(ana, beto)
    for _ in range(4):
        clock.move(seconds=50)
        look(ana, table)
    assert "stand-in" in offered(look(beto, table))
