"""The benchmark's options."""

import argparse
import asyncio
import os
import platform
import resource
import signal

from .history import history
from .paced import paced, soak
from .restart import restart
from .saturation import saturation

SCENARIOS = {run.__name__: run for run in (saturation, paced, soak, restart, history)}
USUAL = ["saturation", "paced", "restart", "history"]
ON_POSTGRES = ["saturation", "paced", "soak"]


def parse():
    parser = argparse.ArgumentParser(
        prog="python -m tests.bench", description="Load servers of its own, on loopback."
    )
    add = parser.add_argument
    add("scenarios", nargs="*", metavar="scenario", help=f"{', '.join(SCENARIOS)} (all but soak)")
    add("--tables", type=positive, help="32 at saturation, 50 for history, otherwise 500")
    add("--seconds", type=positive, help="of measured play: 600 for soak, otherwise 18 to 30")
    add("--pace", type=float, default=3, help="seconds between a paced table's moves (3)")
    add(
        "--hands",
        type=positive,
        nargs=2,
        default=[10_000, 100_000],
        metavar=("FEW", "MANY"),
        help="finished hands stored for history (10000 100000)",
    )
    add("--postgres", action="store_true", help="on a throw-away PostgreSQL and Redis")
    add("--workers", type=positive, default=1, help="server processes, with --postgres (1)")
    options = parser.parse_args()

    known = ON_POSTGRES if options.postgres else list(SCENARIOS)
    if set(options.scenarios) - set(known):
        parser.error(f"choose scenarios from {', '.join(known)}")
    if options.workers > 1 and not options.postgres:
        parser.error("several workers need --postgres")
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
