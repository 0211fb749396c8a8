"""Writes that wait together share a commit, and none is reported saved unless it was."""

import asyncio

import pytest
from asgiref.sync import async_to_sync
from django.db import OperationalError, transaction
from django.utils import translation

from games.live import actions
from games.runtime import database
from games.runtime.database import write
from games.tables.models import MoveRow, Note, Seat
from games.tables.reading import load
from tests.tables import fields, seat


def together(*jobs):
    async def run():
        return await asyncio.gather(*(job() for job in jobs), return_exceptions=True)

    return async_to_sync(run)()


def move(table, guest, do, language="en"):
    async def job():
        with translation.override(language):
            return await write(table.id, actions.perform, table, guest.pk, fields(table, do))

    return job


def test_a_refusal_undoes_only_its_own_write(each_database, ana, beto):
    first, second, third = (seat(ana, beto) for _ in range(3))
    results = together(
        move(third, ana, "pass"), move(second, beto, "pass", "es"), move(first, ana, "pass")
    )
    assert (results[0], results[2]) == (load(pk=third.id), load(pk=first.id))
    assert str(results[1]) == "No es tu turno."
    assert load(pk=second.id) == second
    assert MoveRow.objects.count() == 2


def test_a_fault_of_the_database_fails_the_whole_commit(transactional_db, ana, beto):
    def fail():
        raise OperationalError("the disk is full")

    table = seat(ana, beto)
    results = together(move(table, ana, "pass"), lambda: write(table.id + 1, fail))
    assert [type(result) for result in results] == [OperationalError] * 2
    assert load(pk=table.id) == table
    assert together(move(table, ana, "pass")) == [load(pk=table.id)]


@pytest.mark.parametrize("found", ["at once", "at the commit"])
def test_a_write_that_loses_a_race_fails_no_other(each_database, ana, beto, found):
    def lose():
        with transaction.atomic():
            if found == "at once":
                Seat.objects.create(table_id=second.id, position=0)
            else:
                Note.objects.create(table_id=second.id, guest_id="gone", hand=0, move=0)

    first, second, third = (seat(ana, beto) for _ in range(3))
    healthy_since = database.reported_at
    results = together(
        move(first, ana, "pass"), lambda: write(second.id, lose), move(third, ana, "pass")
    )
    assert (results[0], results[2]) == (load(pk=first.id), load(pk=third.id))
    assert database.is_lost_race(results[1])
    assert (MoveRow.objects.count(), database.reported_at) == (2, healthy_since)


def test_a_write_whose_socket_has_gone_is_still_made_and_holds_up_no_other(
    transactional_db, ana, beto
):
    async def leave_and_stay():
        leaving = asyncio.create_task(move(first, ana, "pass")())
        await asyncio.sleep(0)
        leaving.cancel()
        return await move(second, ana, "pass")()

    first, second = seat(ana, beto), seat(ana, beto)
    assert together(leave_and_stay) == [load(pk=second.id)]
    assert MoveRow.objects.count() == 2


def test_more_writes_than_one_commit_holds_are_all_made(transactional_db, ana, beto, monkeypatch):
    monkeypatch.setattr(database, "WRITES_A_COMMIT", 2)
    tables = [seat(ana, beto) for _ in range(3)]
    results = together(*(move(table, ana, "pass") for table in tables))
    assert [table.hand.turn.number for table in results] == [1, 1, 1]
