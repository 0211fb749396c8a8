"""The benchmark's options."""

import argparse
import asyncio
import os
import platform
import resource
import signal

from .first_visit import first_visit
from .history import history, record, stats
from .mixed import mixed
from .paced import paced
from .puzzles import puzzles
from .replay import replay
from .restart import restart
from .room import lifetime, room
from .saturation import saturation
from .servers import run_benchmark_of
from .tournament import tournament
from .upgrade import upgrade
from .watchers import watchers

SCENARIOS = {
    run.__name__: run
    for run in (
        first_visit,
        saturation,
        paced,
        mixed,
        watchers,
        tournament,
        restart,
        upgrade,
        history,
        stats,
        record,
        lifetime,
        room,
        replay,
        puzzles,
    )
}
SIDE_BY_SIDE = ("saturation", "paced")  # these take turns with the other commits' servers


def parse():
    parser = argparse.ArgumentParser(
        prog="python -m tests.bench", description="Load servers of its own, on loopback."
    )
    add = parser.add_argument
    add("scenarios", nargs="*", metavar="scenario", help=f"{', '.join(SCENARIOS)} (all)")
    add("--tables", type=positive, default=500, help="for paced (500)")
    add("--seconds", type=positive, help="of measured play (12 to 60, by scenario)")
    add(
        "--against",
        action="append",
        default=[],
        metavar="COMMIT",
        help="run that commit too; may be repeated",
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add("--sync-ms", type=positive, help="make each of SQLite's syncs this much slower (needs cc)")
    add("--postgres", action="store_true", help="two workers, on a throw-away PostgreSQL and Redis")
    options = parser.parse_args()

    known = SIDE_BY_SIDE if options.postgres or options.sync_ms else SCENARIOS
    if set(options.scenarios) - set(known):
        parser.error(f"choose scenarios from {', '.join(known)}")
    options.scenarios = options.scenarios or known
    return options


def positive(text):
    if int(text) < 1:
        raise ValueError
    return int(text)


def main():
    options = parse()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped

    stores = "PostgreSQL and Redis" if options.postgres else "SQLite"
    print(
        f"{stores}, Python {platform.python_version()}, "
        f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f} before starting"
    )
    for name in options.scenarios:
        asyncio.run(SCENARIOS[name](options))
        if name not in (*SIDE_BY_SIDE, "upgrade"):
            for commit in options.against:
                run_benchmark_of(commit, name, options.seconds)
