"""The list of a guest's tables takes several queries, and a table may change between any two."""

from itertools import count

import pytest

from games.tables.reading import load
from lobby.home.my_tables import MOST_ROOMS, my_tables
from tests.clock import clock
from tests.games.tables.hands import WIN, WON, next_hand, won_by
from tests.races.racing import after_each_statement
from tests.tables import act, new_guest, play, restack, url

from .steps import room


def a_hand_begins(reader):
    others = new_guest(), new_guest()
    table = won_by(room(reader, *others)[0], 0)
    return table, lambda: next_hand(table, reader, *others)


def a_hand_ends(reader):
    table = restack(room(reader, new_guest(), new_guest())[0], WON)
    return table, lambda: play(table, WIN)


def a_watcher_sits_down(reader):
    host, other = new_guest(), new_guest()
    table, _link = room(host, other, reader, players=2)
    act(other, table, "resign")
    act(other, table, "stand")
    assert load(pk=table.id).player_for(reader.pk) is None

    def sit_down():
        reader.client.post(f"{url(table)}join/")
        assert load(pk=table.id).player_for(reader.pk)

    return table, sit_down


def listed_if_changed(reader, change, after):
    """The ids in the reader's list, or None if it was read before that statement."""
    changed = []

    def change_in_time(number, _sql):
        if number == after:
            changed.append(change())

    with after_each_statement(change_in_time):
        rows = my_tables(reader)
    return [row.table.id for row in rows] if changed else None


@pytest.mark.parametrize("scene", [a_hand_begins, a_hand_ends, a_watcher_sits_down])
def test_a_table_that_changes_while_the_list_is_read_is_listed_once(db, scene):
    for after in count():
        table, change = scene(reader := new_guest())
        if (listed := listed_if_changed(reader, change, after)) is None:
            break
        assert listed == [table.id], after
    assert after > 1


def test_only_the_latest_rooms_between_hands_are_listed_after_those_in_play(ana, beto):
    def room_between_hands():
        clock.move(minutes=1)
        return act(beto, room(ana, beto, players=2)[0], "resign")

    waiting, _link = room(ana)
    rooms = [room_between_hands().id for _ in range(MOST_ROOMS + 1)]
    assert [row.table.id for row in my_tables(ana)] == [waiting.id, *reversed(rooms[1:])]
