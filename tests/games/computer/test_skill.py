"""The skill that is kept for each finished hand."""

import pytest
from asgiref.sync import async_to_sync

from games.bots.skill import review_hand
from games.computer import skill
from games.computer.skill import skill_of
from games.conquian import IllegalMove, parse_move
from games.tables.models import HandRow, MoveRow, Participant
from tests.games.conquian.positions import RECORDED
from tests.replays import review_next
from tests.tables import act, fields, gather, play, seat_recorded, url

HAND = RECORDED[0]
MOVES = [move for _player, move in HAND["moves"]]


def catch_up():
    return sum(iter(review_next, False))


def test_each_person_is_reviewed_once_from_their_own_side(ana, beto):
    table = seat_recorded(ana, beto, HAND)
    HandRow.objects.update(leader=1)
    assert (skill_of(ana.played.get()), catch_up()) == (None, 0)
    play(table, *MOVES)
    assert (catch_up(), catch_up()) == (2, 0)
    moves = list(map(parse_move, MOVES))
    given_up = [review_hand(table.hand.state, moves, player).given_up for player in (0, 1)]
    assert given_up[0] != given_up[1]
    assert [beto.played.get().skill, ana.played.get().skill] == given_up


def test_a_page_need_not_wait_for_its_hand_to_come_up(ana):
    seat_recorded(ana, "easy", HAND, None)
    assert skill_of(ana.played.get()) == ana.played.get().skill >= 0
    assert catch_up() == 0
    assert Participant.objects.get(level="easy").skill is None


@pytest.mark.parametrize("why", ["helped", "stacked", "resigned"])
def test_some_hands_do_not_count(ana, why):
    table = seat_recorded(ana, "easy", HAND, 45)
    Participant.objects.update(helped=why == "helped")
    HandRow.objects.update(stacked=why == "stacked")
    if why == "resigned":
        ana.client.post(url(table), fields(table, "resign"))
    else:
        play(table, MOVES[45])
    assert catch_up() == 1
    assert ana.played.get().skill is None


def test_a_damaged_hand_does_not_hold_up_the_rest(ana, beto, monkeypatch):
    monkeypatch.setattr("games.computer.skill.CHOSEN_AMONG", 1)  # the newest first
    seat_recorded(ana, "easy", HAND, None)
    damaged = seat_recorded(beto, "easy", HAND, None)
    MoveRow.objects.filter(hand=damaged.hand.id, number=0).update(notation="force")
    with pytest.raises(IllegalMove):
        review_next()
    assert catch_up() == 1
    assert not Participant.objects.filter(level="", reviewed=False)
    assert ana.played.get().skill is not None


def test_a_damaged_hand_fails_a_page_only_once(ana):
    damaged = seat_recorded(ana, "easy", HAND, None)
    MoveRow.objects.filter(hand=damaged.hand.id, number=0).update(notation="force")
    with pytest.raises(IllegalMove):
        skill_of(ana.played.get())
    assert skill_of(ana.played.get()) is None


def test_a_hand_that_plays_on_without_its_player_holds_up_no_other(ana, beto, caro):
    seat_recorded(ana, "easy", HAND, None)
    act(beto, gather(beto, caro, "easy"), "resign")
    assert (review_next(), review_next()) == (True, False)
    assert ana.played.get().skill is not None


def test_the_server_reviews_in_a_helper_process_as_this_one_does(ana, beto):
    table = seat_recorded(ana, beto, HAND)
    async_to_sync(skill.review_hands)()  # which finds nothing, and starts no process
    play(table, *MOVES)
    async_to_sync(skill.review_hands)()
    moves = list(map(parse_move, MOVES))
    assert ana.played.get().skill == review_hand(table.hand.state, moves, 0).given_up
