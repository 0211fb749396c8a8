"""Printing the figures."""

from collections import Counter
from statistics import fmean

from .meters import percentile

WAIT_COLUMNS = ("p50 ms", "p99 ms", "max ms")
MOVE_COLUMNS = ("moves/s", *WAIT_COLUMNS, "server ms", "client ms", "server busy")


def heading(title, columns=()):
    print(f"\n{title}", flush=True)
    if columns:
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
    return [ms(percentile(latencies, percent)) for percent in (50, 99, 100)]


def pass_size(parties):
    """The mean, in KB, of what one page was pushed for a pass."""
    sizes = sum((party.pass_sizes for party in parties), Counter())
    return f"{fmean(sizes.elements()) / 1000:.2f}"


def moves(label, meter, *more):
    """A row of MOVE_COLUMNS. The server's and the client's milliseconds are CPU time a move."""
    if not meter.count:
        row(label, "no moves")
        return
    row(
        label,
        f"{meter.rate:.0f}",
        *waits(meter.latencies),
        ms(meter.cost),
        ms(meter.client_cpu / meter.count),
        f"{meter.server_cpu / meter.wall:.0%}",
        *more,
    )


def play(parties):
    """What was played, warm-up included, and whatever went wrong."""
    acts = sum((party.acts for party in parties), Counter())
    refusals = sum((party.refusals for party in parties), Counter())
    mix = ", ".join(f"{count} {act}" for act, count in acts.most_common())
    rematches = sum(party.hand - 1 for party in parties)
    losses = sum(page.losses for party in parties for page in party.pages)
    note(f"{mix}, {rematches} rematches; {refusals.total()} refused, {losses} sockets lost")
    for refusal, count in refusals.most_common():
        note(f"REFUSED {count} times: {refusal}")
