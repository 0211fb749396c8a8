"""Printing the figures."""

from .meters import percentile

WAIT_COLUMNS = ("p50 ms", "p99 ms")
MOVE_COLUMNS = ("moves/s", *WAIT_COLUMNS, "server ms", "server busy")


def heading(title, columns):
    print(f"\n{title}", flush=True)
    row("", *columns)


def row(label, *cells):
    print(f"  {label:<16}" + "".join(f"{cell:>12}" for cell in cells), flush=True)


def note(text):
    print(f"  {text}", flush=True)


def ms(seconds):
    return f"{seconds * 1000:.2f}"


def megabytes(size):
    return f"{size / 1e6:.1f}"


def waits(latencies):
    return [ms(percentile(latencies, percent)) for percent in (50, 99)]


def moves(label, meter):
    """A row of MOVE_COLUMNS. The server's milliseconds are CPU time a move."""
    if not meter.count:
        row(label, "no moves")
        return
    busy = f"{meter.server_cpu / meter.wall:.0%}"
    row(label, f"{meter.rate:.0f}", *waits(meter.latencies), ms(meter.cost), busy)


def ratio(label, few, many):
    """A row of what something costs with a short history and with a long one."""
    row(label, ms(few), ms(many), f"{many / few:.2f}")
