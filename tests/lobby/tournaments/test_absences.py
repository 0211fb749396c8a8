"""Nobody waits for anybody."""

import pytest

from games.tables.reading import load
from tests.lobby.steps import look, offered, said, wait
from tests.tables import act, fields, play, restack, url

from .club import WON, Club

pytestmark = pytest.mark.django_db


def late_and_waiting(club, table):
    """Let the mover's minute run out, while the other looks on."""
    late, other = club.at(table)[:: 1 if table.mover.position == 0 else -1]
    wait(other, 61)
    club.wait(0)
    return late, other, load(pk=table.id)


def test_a_round_waits_thirty_seconds_for_whoever_is_not_looking():
    club = Club(5)
    *here, slow, gone = club.people
    club.wait(60)
    club.look(*here)
    club.start()
    assert "Waiting for Don Chema and Eva." in said(club.page())
    assert "Round 1 is about to begin" in said(slow.client.get("/rules/"))
    club.wait(25)
    club.look(slow)
    assert club.row.round == 0
    club.wait(6)
    assert all(map(club.table_of, [*here, slow]))
    assert "You have no table in this round" in said(club.page(gone))
    club.finish_round()
    club.next_round()
    assert club.table_of(gone)


def test_someone_who_missed_a_round_is_called_for_the_next():
    club = Club(5)
    club.wait(60)
    club.look(*club.people[:4])
    club.start().wait(31)
    club.finish_round()
    club.look(*club.people[:4])
    club.do("next")
    club.people[4].client.get(f"{club.path}?away")
    assert "Waiting for Eva." in said(club.page())
    club.look(club.people[4])
    assert (club.row.round, len(club.tables())) == (2, 3)


def test_a_stand_in_comes_by_itself_and_goes_when_its_owner_looks():
    club = Club(4).start()
    table = club.tables()[0]
    club.wait(55)
    assert load(pk=table.id).hand.stand_ins == (None, None)
    late, other, table = late_and_waiting(club, table)
    assert table.level_to_move
    assert f"A stand-in took over for {late.name}" in said(look(other, table))
    hidden = late.client.get(f"/t/{table.slug}/?away")
    assert "If your stand-in finishes this hand, you score nothing." in said(hidden)
    assert not offered(look(other, table)) & {"claim", "stand-in"}
    look(late, table)
    assert load(pk=table.id).hand.stand_ins == (None, None)


@pytest.mark.parametrize(("stand_in_wins", "points"), [(True, 0), (False, 2)])
def test_a_stand_in_scores_nothing_and_the_opponent_what_they_make(stand_in_wins, points):
    club = Club(4).start()
    late, other, table = late_and_waiting(club, club.tables()[0])
    away = table.player_for(late.pk).position
    leader = away if stand_in_wins == (WON["winner"] == 0) else 1 - away
    play(restack(table, WON["deck"], leader), *(move for _player, move in WON["moves"]))
    assert (club.points()[late.name], club.points()[other.name]) == (0, points)
    table = act(other, table, "rematch")
    assert table.hand.stand_ins[away]
    assert table.hand.number == 2


def test_the_next_hand_comes_after_fifteen_seconds_and_nobody_can_hurry_the_other():
    club = Club(4).start()
    first, _second = club.at(table := club.tables()[0])
    table = act(first, act(first, table, "resign"), "rematch")
    assert first.client.post(url(table), fields(table, "go-on")).status_code == 409
    club.wait(13)
    assert load(pk=table.id).hand.number == 1
    club.wait(3)
    assert (deal := load(pk=table.id).hand).number == 2
    assert deal.stand_ins == (None, None)


def test_two_who_are_absent_while_the_others_are_there_score_nothing():
    club = Club(4).start()
    absent, present = club.tables()
    club.finish(present)
    club.wait(61)
    assert load(pk=absent.id).hand.ending == "abandoned"
    club.wait(16)
    assert club.row.stage == "break"
    assert [club.points()[guest.name] for guest in club.at(absent)] == [0, 0]


def test_one_of_the_two_who_comes_back_in_time_plays_the_other_hands():
    club = Club(4).start()
    club.wait(61)
    look(club.at(table := club.tables()[0])[0], table)
    club.wait(16)
    assert load(pk=table.id).hand.stand_ins == (None, "away")


def test_someone_who_is_away_when_the_time_is_up_gets_no_draws():
    club = Club(4, hands=4).start()
    late, other, table = late_and_waiting(club, club.tables()[0])
    club.do("end")
    act(other, table, "resign")
    club.wait(0)
    assert (club.points()[late.name], club.points()[other.name]) == (0, 3)


def test_resting_skips_rounds_until_i_say_so():
    club = Club(5).start()
    club.do("pause", ana := club.people[0])
    assert club.table_of(ana)
    club.finish_round()
    club.next_round()
    assert not club.table_of(ana)
    club.do("enter", ana)
    club.finish_round()
    club.next_round()
    assert club.table_of(ana)


@pytest.mark.parametrize("how", ["leave", "remove"])
def test_whoever_goes_in_mid_round_costs_their_opponent_no_hand(how):
    club = Club(4, hands=2).start()
    goes, stays = club.at(table := club.tables()[0])
    act(stays, table, "resign")
    club.do(how, goes if how == "leave" else None, entrant=club.entrant_id(goes))
    assert not club.table_of(goes)
    table = act(stays, table, "rematch")
    assert table.hand.stand_ins == ("away", None)
    assert goes.client.post(url(table), fields(table, "back")).status_code == 403
    assert goes.name in said(look(stays, table))
    assert club.standings()[goes.name][1] == "2"
    assert (goes.client.post(club.link).status_code == 403) == (how == "remove")


def test_a_removal_can_be_undone():
    club = Club(4)
    ana = club.people[0]
    club.do("remove", entrant=club.entrant_id(ana))
    assert "Ana" not in club.points()
    assert "has removed you" in said(club.page(ana))
    assert "Choose someone" in said(club.do("remove", entrant=""))
    club.do(f"readmit {club.entrant_id(ana)}")
    assert "Ana" in club.points()


def test_someone_who_is_removed_at_a_table_is_told_there():
    club = Club(4).start()
    table = club.table_of(ana := club.people[0])
    club.do("remove", entrant=club.entrant_id(ana))
    assert "The organiser has removed you" in said(look(ana, table))
    club.do(f"readmit {club.entrant_id(ana)}")
    assert "You have no table in this round." in said(club.page(ana))


def test_a_pause_at_a_table_is_confirmed_and_can_be_undone():
    club = Club(4).start()
    club.do("pause", ana := club.people[0])
    assert "After this round you will not be paired" in said(page := club.page(ana))
    assert "enter" in offered(page)
    assert "resting" not in said(club.page())
    club.finish_round()
    assert "Ana resting" in said(club.page())
