"""Start Manita again and again, and kill it one step later each time, until it has upgraded.

It prints how each start ended, and waits for a line before the next. The starts are forks, so that
Python and Django load only once.
"""

import os
import signal
import socket
from itertools import count
from unittest.mock import patch

import django
from django.db.migrations.recorder import MigrationRecorder


def start(killed_at):
    steps = count()

    def after_a_step(function):
        def step(*args):
            if next(steps) == killed_at:
                os.kill(os.getpid(), signal.SIGKILL)
            return function(*args)

        return step

    with (
        patch("os.fsync", after_a_step(os.fsync)),  # the copy is written, and then it is named
        patch.object(MigrationRecorder, "record_applied", after_a_step(record_applied)),
        patch.object(startup.presence, "restart", after_a_step(startup.presence.restart)),
        startup.prepared_database(socket.create_server(("127.0.0.1", 0))),
    ):
        os._exit(0)


if __name__ == "__main__":
    django.setup()
    from manita.server import startup

    record_applied = MigrationRecorder.record_applied
    for step in count():
        if not os.fork():
            start(killed_at=step)
        print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
        if not input():
            break
