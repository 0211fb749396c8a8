"""Starting one piece of work at a chosen point in another, so that no race is left to luck."""

import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import count

from django.db import connection

LONGEST_WAIT = 30  # seconds; it only guards against a hang


@contextmanager
def after_each_statement(callback):
    """Call back with the number and the SQL of each statement that this thread has just run."""
    numbers = count()

    def run(execute, sql, *arguments):
        result = execute(sql, *arguments)
        callback(next(numbers), sql)
        return result

    with connection.execute_wrapper(run):
        yield


def may_lock(sql):
    return not sql.startswith(("SELECT", "SAVEPOINT", "RELEASE")) or " FOR " in sql


def outcome_of(work):
    try:
        return work()
    except Exception as exception:
        return exception


class Racer:
    """A second thread with a connection of its own, which stands for another process."""

    def __init__(self):
        self.errors = []  # those that the database raised in the latest race
        self.thread = ThreadPoolExecutor(1)

    def race(self, first, second, pause):
        """Returns what each returned or raised, or None if `first` ends before that statement.

        `first` stops after its statement number `pause`. It goes on once `second` has either
        finished or come to wait for one of its locks.
        """
        self.errors.clear()
        started = []

        def start_second(number, _sql):
            if number == pause:
                started.append(self.thread.submit(outcome_of, second))
                _wait_until_done_or_blocked(started[0])

        with after_each_statement(start_second):
            outcome = outcome_of(first)
        return (outcome, started[0].result(LONGEST_WAIT)) if started else None

    def close(self):
        self.thread.submit(lambda: connection.close()).result()
        self.thread.shutdown()


def _wait_until_done_or_blocked(work):
    give_up = time.monotonic() + LONGEST_WAIT
    while not wait([work], 0.004).done:
        if connection.connection.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone():
            return
        assert time.monotonic() < give_up
