"""On PostgreSQL, presence and the services take their locks in one order, so neither deadlocks."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from django.db import connection, transaction

from games.conquian import HouseRules
from games.policies import Kind
from games.tables import lifecycle, presence
from games.tables.models import Seat
from tests.servers import eventually
from tests.tables import new_guest, touch


@contextmanager
def held_up(work):
    """Run `work` as another process would, and go on once it is waiting for one of our locks."""

    def run():
        try:
            work()
        finally:
            connection.close()

    def is_waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()

    def start():
        outcomes.append(thread.submit(run))
        eventually(is_waiting)

    outcomes = []
    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        yield start
    outcomes[0].result()


def write_to(seat):
    Seat.objects.filter(pk=seat.pk).update(wants_rematch=True)


def test_presence_never_deadlocks_with_a_commit_of_moves(postgres):
    first, second = (
        lifecycle.open_table(host=new_guest(), kind=Kind.PRIVATE, rules=HouseRules())
        for _ in range(2)
    )
    # The second table's seat is the older, so a plain UPDATE comes to it first.
    older = Seat.objects.get(table=second.id)
    newer = Seat.objects.create(table_id=first.id, position=1, guest=new_guest())

    with held_up(lambda: presence.stay([older.pk, newer.pk])) as start_the_heartbeat:
        touch(table=first)
        write_to(newer)
        start_the_heartbeat()
        touch(table=second)
        write_to(older)

    @transaction.atomic
    def arrive_and_move():
        presence.arrive([newer.pk])
        touch(table=first)

    with held_up(arrive_and_move) as start_the_other_commit:
        touch(table=first)
        start_the_other_commit()
        write_to(newer)

    renewed = Seat.objects.get(pk=newer.pk)
    assert renewed.wants_rematch
    assert renewed.present_until > newer.present_until
