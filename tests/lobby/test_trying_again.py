"""A position from a replay, played again against the computer."""

import pytest

from games.computer.skill import skill_of
from games.conquian import HouseRules
from games.records.results import records
from games.replays.past import past
from games.tables.models import TableRow
from games.tables.reading import load
from tests.games.conquian.positions import RECORDED
from tests.replays import played_out, replay_url, seat_all
from tests.tables import new_guest, seat_recorded, url

from .steps import attribute

HAND = RECORDED[0]


def ask(guest, table, number):
    return guest.client.post(replay_url(table) + "again/", {"move": number})


def try_again(guest, table, number):
    return load(slug=ask(guest, table, number).url.split("/")[2])


@pytest.mark.parametrize("players", [2, 3, 4])
def test_everyone_gets_their_own_cards_back_in_the_same_position(db, players):
    guests = [new_guest() for _ in range(players)]
    table = played_out(seat_all(guests, HouseRules(8, cambio=True, players=players), leader=1))
    for position, guest in enumerate(guests):
        again = try_again(guest, table, 9)
        assert again.hand.state == past(table.hand.slug).steps[9].state
        mine = again.player_for(guest.pk).position
        assert again.hand.player_at(mine) == table.hand.player_at(position)
        assert [player.level for player in again.players].count("hard") == players - 1


def test_a_visitor_gets_the_cards_of_whoever_is_to_move_against_the_same_level(ana, beto):
    again = try_again(beto, seat_recorded(ana, "easy", HAND, None), 1)
    assert (again.mover.guest_id, again.hand.state.mover) == (beto.pk, 1)
    assert again.players[1].level == "easy"


def test_it_counts_for_no_record_and_ends_with_the_way_back(ana, beto):
    table = seat_recorded(ana, beto, HAND, None)
    before = records(ana)
    again = played_out(try_again(ana, table, 45))
    assert records(ana) == before
    assert skill_of(ana.played.get(hand=again.hand.id)) is None
    page = ana.client.get(url(again)).text
    assert f'href="{replay_url(table)}?move=46"' in page
    assert f'formaction="{replay_url(table)}again/" name="move" value="45"' in page


@pytest.mark.parametrize("number", [-1, 46, 99])
def test_a_move_with_nothing_left_to_play_is_refused(ana, beto, number):
    answer = ask(ana, seat_recorded(ana, beto, HAND, None), number)
    answer = ana.client.get(answer.url) if answer.status_code == 302 else answer
    assert "There is nothing to play from that move." in answer.text
    assert TableRow.objects.count() == 1


def test_a_hand_in_play_cannot_be_tried(ana, beto):
    assert ask(ana, seat_recorded(ana, beto, HAND, 5), 2).status_code == 404


def test_a_double_tap_opens_one_table(ana):
    replay = replay_url(seat_recorded(ana, "easy", HAND, None))
    form = {"move": 1, "once": attribute(ana.client.get(replay), 'once" value')}
    assert len({ana.client.post(replay + "again/", form).url for _ in range(2)}) == 1
