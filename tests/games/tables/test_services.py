"""The one write path, and the constraints behind it."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from games.conquian import HouseRules, parse_move
from games.live import actions
from games.refusals import NotSeated, Refusal, Stale
from games.tables.models import Ending, HandRow, MoveRow, Seat, Stage
from games.tables.reading import load
from tests.games.conquian.positions import RECORDED
from tests.tables import fields, make_move, new_guest, seat, seat_recorded


def do(table, guest, what):
    return actions.perform(table, guest.pk, fields(table, what))


def at_once(*jobs):
    def run(job):
        try:
            return job()
        except Refusal as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


@pytest.mark.parametrize("hand", RECORDED[::12])
def test_a_stored_hand_replays_to_what_was_played(ana, beto, hand):
    table = seat_recorded(ana, beto, hand)
    for _player, move in hand["moves"]:
        table = make_move(table, parse_move(move))
        assert load(pk=table.id) == table
    stored = HandRow.objects.get()
    assert stored.winner == hand["winner"]
    assert stored.ending == (Ending.DRAWN if hand["winner"] is None else Ending.WON)
    assert table.stage == Stage.BETWEEN_HANDS


def test_a_move_costs_two_queries(ana, beto):
    table = seat(ana, beto)
    with CaptureQueriesContext(connection) as queries:
        do(table, ana, "pass")
    statements = [query["sql"].split()[0] for query in queries if "SAVEPOINT" not in query["sql"]]
    assert statements == ["UPDATE", "INSERT"]


@pytest.mark.parametrize("gap", [1, 2])
@pytest.mark.parametrize("change", ["pass", "resign", "rematch"])
def test_a_table_that_changes_between_two_queries_is_read_at_one_revision(ana, change, gap):
    table = seat(ana, "easy")
    if change == "rematch":
        table = do(table, ana, "resign")
    queries, changed = count(), []

    def interrupt(execute, *query):
        if next(queries) == gap:
            changed.append(do(table, ana, change))
        return execute(*query)

    with connection.execute_wrapper(interrupt):
        read = load(pk=table.id)
    assert [read] == changed


def test_a_refused_move_changes_nothing(ana, beto):
    before = seat(ana, beto)
    table = do(before, ana, "pass")
    for seen, guest, move, refusal, words in [
        (before, ana, "pass", Stale, "moved on"),
        (table, ana, "pass", Refusal, "not your move"),
        (table, beto, "force", Refusal, "only take the centre card or pass"),
        (table, beto, "rematch", Refusal, "Finish this hand"),
        (table, beto, "claim", Refusal, "not run out of time"),
        (table, new_guest(), "pass", NotSeated, "watching"),
        (table, new_guest(), "resign", NotSeated, "watching"),
    ]:
        with pytest.raises(refusal, match=words):
            do(seen, guest, move)
        assert load(pk=table.id) == table


def test_the_same_move_sent_many_times_at_once_is_made_once(each_database, ana, beto):
    table = seat(ana, beto)
    results = at_once(*[lambda: do(table, ana, "pass")] * 6)
    assert sum(isinstance(result, Stale) for result in results) == 5
    assert MoveRow.objects.count() == 1


def test_an_unrelated_change_does_not_make_a_move_stale(ana, beto):
    table = seat(ana, beto)
    beto.client.post("/name/", {"name": "Beto"})
    assert load(pk=table.id).revision > table.revision
    assert do(table, ana, "pass").hand.state.moves_played == 1


def test_resigning_and_the_running_score(ana, beto):
    table = seat(ana, beto, rules=HouseRules(8, cambio=True))
    leaders = []
    for loser, score in [(ana, (0, 1)), (beto, (1, 1)), (ana, (1, 2))]:
        leaders.append(table.hand.leader)
        over = do(table, loser, "resign")
        assert (over.hand.ending, over.score) == (Ending.RESIGNED, score)
        with pytest.raises(Refusal, match="over"):
            do(over, beto, "resign")
        offered = do(over, ana, "rematch")
        assert (offered, offered.hand) == (load(pk=table.id), over.hand)
        table = do(offered, beto, "rematch")
        assert table == load(pk=table.id)
        assert do(over, ana, "rematch").hand == table.hand  # a late repeat deals nothing
        assert not any(player.wants_rematch for player in table.players)
        assert table.hand.state.rules == HouseRules(8, cambio=True)
    assert leaders == [0, 1, 0]
    assert len(set(HandRow.objects.values_list("deck", flat=True))) == 4


def test_a_resignation_from_an_earlier_hand_does_not_end_this_one(ana):
    first = seat(ana, "easy")
    second = do(do(first, ana, "resign"), ana, "rematch")
    with pytest.raises(Stale):
        do(first, ana, "resign")
    assert load(pk=first.id) == second


def test_the_database_itself_refuses_nonsense(each_database, ana, beto):
    table = seat(ana, beto, moves=["pass"])
    for write in [
        lambda: MoveRow.objects.create(hand_id=table.hand.id, number=0, notation="pass"),
        lambda: HandRow.objects.create(table_id=table.id, number=2, leader=1, deck=""),
        lambda: HandRow.objects.update(ending=Ending.WON),
        lambda: HandRow.objects.update(winner=0),
        lambda: Seat.objects.update(guest=ana),
        lambda: Seat.objects.update(position=0),
        lambda: Seat.objects.update(level="hard"),
    ]:
        with pytest.raises(IntegrityError), transaction.atomic():
            write()


def test_a_rematch_returns_the_table_as_it_is_stored(ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0], upto=None)
    for guest in (ana, ana, beto):
        table = do(table, guest, "rematch")
        assert table == load(pk=table.id)
    assert table.hand.number == 2
