"""Workers are replaced, nothing outlives the command, and a closing terminal stops it cleanly."""

import os
import signal
from collections import Counter
from functools import partial

import psutil

from games.tables.models import Seat, Stage, TableRow
from tests.programs import listens
from tests.servers import eventually

from .forks import ForkedServer
from .visitors import is_healthy, seek_at_once


def in_a_terminal(*arguments, hangup, **environment):
    """A server with a group of processes of its own, which a closing terminal signals at once."""
    first = [os.setpgrp, partial(signal.signal, signal.SIGHUP, hangup)]
    return ForkedServer(*arguments, first=first, **environment)


def family_of(site):
    return psutil.Process(site.process.pid).children(recursive=True)


def workers_of(site):
    return [each for each in family_of(site) if "spawn_main" in " ".join(each.cmdline())]


def have_ended(processes):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(has_ended, processes))


def test_workers_are_replaced_share_a_crowd_and_stop_with_the_terminal(postgres, redis):
    with in_a_terminal("--workers", "2", hangup=signal.SIG_DFL, REDIS_URL=redis.url) as site:
        [_, worker] = workers_of(site)
        worker.kill()
        eventually(lambda: have_ended([worker]))
        assert is_healthy(site)
        eventually(lambda: "is ready" in site.log.read_text())
        assert len(workers_of(site)) == 2

        assert sorted(Counter(seek_at_once([site], 24)).values()) == [2] * 12
        assert list(TableRow.objects.values_list("stage", flat=True)) == [Stage.PLAYING] * 12
        assert Seat.objects.values("guest").distinct().count() == 24

        family, logged = family_of(site), len(site.log.read_text())
        os.killpg(site.process.pid, signal.SIGHUP)
        assert site.process.wait(60) == 0
    eventually(lambda: have_ended(family))
    assert ["Stopped" in line for line in site.log.read_text()[logged:].splitlines()] == [True] * 2
    assert "Traceback" not in site.log.read_text()


def test_workers_do_not_outlive_a_command_that_is_killed(transactional_db, redis):
    with ForkedServer("--workers", "2", REDIS_URL=redis.url) as site:
        family = family_of(site)
        site.stop(kill=True)
    eventually(lambda: have_ended(family))
    eventually(lambda: not listens(site.port))
    assert "Traceback" not in site.log.read_text()


def test_closing_the_terminal_stops_one_process_cleanly(transactional_db):
    with in_a_terminal(hangup=signal.SIG_DFL) as site:
        os.killpg(site.process.pid, signal.SIGHUP)
        assert site.process.wait(60) == 0
    [line] = site.log.read_text().splitlines()
    assert "Stopped" in line


def test_under_nohup_it_outlives_the_terminal(transactional_db):
    with in_a_terminal(hangup=signal.SIG_IGN) as site:
        os.killpg(site.process.pid, signal.SIGHUP)
        assert all(is_healthy(site) for _ in range(5))
        assert "Stopped" not in site.log.read_text()
