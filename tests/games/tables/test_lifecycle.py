"""One module moves a table from stage to stage, and announces the end of each hand."""

import traceback
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.policies import POLICIES, Kind
from games.records import merging
from games.tables import closing, events
from games.tables.models import HandRow, Stage
from games.tables.reading import load
from tests.clock import clock
from tests.lobby.steps import find_match, room
from tests.tables import act, gather, seat, url

from .hands import won_by


@pytest.fixture
def listen():
    listeners = []
    yield lambda listener: listeners.append(listener) or events.hand_ended.connect(listener)
    for listener in listeners:
        events.hand_ended.disconnect(listener)


def test_every_kind_of_table_has_a_policy():
    assert set(POLICIES) == set(Kind)


def test_only_the_life_cycle_writes_the_stage(ana, beto, caro):
    writers, stages = set(), set()

    def spy(execute, sql, *rest):
        assigned = sql.partition("WHERE")[0]
        columns = ('"stage"', '"kind"', '"match"', '"called_at"')
        if sql.startswith('UPDATE "games_table"') and any(name in assigned for name in columns):
            files = (Path(frame.filename) for frame in reversed(traceback.extract_stack()[:-1]))
            callers = (f.name for f in files if "django" not in f.parts and f.name != "service.py")
            writers.add(next(callers))
        return execute(sql, *rest)

    def reach(table):
        stages.add(table.stage)
        return table

    with connection.execute_wrapper(spy):
        reach(find_match(ana))
        clock.move(seconds=10)
        reach(find_match(beto))
        table = reach(won_by(reach(gather(ana, beto, caro)), 0))
        reach(act(beto, table, "stand"))
        for guest in (ana, beto, caro):
            merging.forget(guest=guest)
        clock.move(days=31)
        closing.close_idle_tables(10)
        reach(load(pk=table.id))
    assert (writers, stages) == ({"lifecycle.py"}, set(Stage) - {Stage.CANCELLED})


def test_each_end_of_a_hand_is_announced_once(ana, beto, caro, listen):
    heard = []
    listen(lambda sender, table, **_rest: heard.append((sender, table.hand.ending)))
    won_by(gather(ana, beto, caro), 0)
    act(ana, seat(ana, beto, kind=Kind.LISTED), "resign")
    seat(ana, caro, kind=Kind.LISTED)
    clock.move(hours=2)
    closing.close_idle_tables(10)
    assert heard == [(Kind.PRIVATE, "won"), (Kind.LISTED, "resigned"), (Kind.LISTED, "abandoned")]


def test_a_listener_shares_the_transaction_that_ends_the_hand(ana, beto, listen):
    def fail(**_arguments):
        raise RuntimeError

    table = seat(ana, beto)
    listen(fail)
    with pytest.raises(RuntimeError):
        act(ana, table, "resign")
    assert (load(pk=table.id).stage, HandRow.objects.get().ending) == (Stage.PLAYING, "")


@pytest.mark.parametrize(("listed", "most"), [(False, 12), (True, 20)])
def test_sitting_down_and_being_dealt_to_takes_few_queries(ana, beto, listed, most):
    table, link = room(ana, players=2, listed=listed)
    with CaptureQueriesContext(connection) as captured:
        beto.client.post(f"{url(table)}join/" if listed else link)
    assert len([each for each in captured if "SAVEPOINT" not in each["sql"]]) <= most
    assert HandRow.objects.count() == 1
