"""The benchmark's options."""

import argparse
import asyncio
import os
import platform
import resource
import signal

from .first_visit import first_visit
from .history import history
from .lifetime import lifetime
from .mixed import mixed
from .paced import paced, soak
from .puzzles import puzzles
from .record import record
from .replay import replay
from .restart import restart
from .room import room
from .saturation import saturation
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
        soak,
        restart,
        upgrade,
        history,
        lifetime,
        room,
        record,
        replay,
        puzzles,
    )
}
USUAL = [name for name in SCENARIOS if name != "soak"]
ON_POSTGRES = ["saturation", "paced", "mixed", "watchers", "tournament", "soak"]


def parse():
    parser = argparse.ArgumentParser(
        prog="python -m tests.bench", description="Load servers of its own, on loopback."
    )
    add = parser.add_argument
    add("scenarios", nargs="*", metavar="scenario", help=f"{', '.join(SCENARIOS)} (all but soak)")
    add("--tables", type=positive, help="32 at saturation, 100 mixed, 50 for history, else 500")
    add("--seconds", type=positive, help="of measured play: 1800 for soak, otherwise 12 to 30")
    add("--pace", type=float, default=3, help="seconds between a paced table's moves (3)")
    add(
        "--hands",
        type=positive,
        nargs=2,
        default=[10_000, 100_000],
        metavar=("FEW", "MANY"),
        help="finished hands stored for history (10000 100000)",
    )
    add(
        "--against",
        action="append",
        default=[],
        metavar="COMMIT",
        help="run that commit too, in first_visit, saturation and paced; may be repeated",
    )
    add("--sync-ms", type=positive, help="make each of SQLite's syncs this much slower (needs cc)")
    add("--postgres", action="store_true", help="on a throw-away PostgreSQL and Redis")
    add("--workers", type=positive, default=1, help="server processes, with --postgres (1)")
    options = parser.parse_args()

    known = ON_POSTGRES if options.postgres else list(SCENARIOS)
    if set(options.scenarios) - set(known):
        parser.error(f"choose scenarios from {', '.join(known)}")
    if options.workers > 1 and not options.postgres:
        parser.error("several workers need --postgres")
    if options.sync_ms and options.postgres:
        parser.error("--sync-ms slows only SQLite")
    if options.pace <= 0:
        parser.error("the pace must be above zero")
    options.scenarios = options.scenarios or [name for name in USUAL if name in known]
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
        f"{stores}, workers: {options.workers}; Python {platform.python_version()}, "
        f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f} before starting"
    )
    for name in options.scenarios:
        asyncio.run(SCENARIOS[name](options))
