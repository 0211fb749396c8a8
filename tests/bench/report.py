"""Printing the figures."""

from collections import Counter

from .meters import percentile

MOVE_COLUMNS = ("moves/s", "p50 ms", "p99 ms", "max ms", "server ms", "client ms", "server busy")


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


def moves(label, meter, *more):
    """A row of MOVE_COLUMNS. The server's and the client's milliseconds are CPU time a move."""
    if not meter.count:
        row(label, "no moves")
        return
    row(
        label,
        f"{meter.rate:.0f}",
        *(ms(percentile(meter.latencies, percent)) for percent in (50, 99, 100)),
        ms(meter.cost),
        ms(meter.client_cpu / meter.count),
        f"{meter.server_cpu / meter.wall:.0%}",
        *more,
    )


def play(pairs):
    """What was played, warm-up included, and whatever went wrong."""
    acts = sum((pair.acts for pair in pairs), Counter())
    refusals = sum((pair.refusals for pair in pairs), Counter())
    mix = ", ".join(f"{count} {act}" for act, count in acts.most_common())
    rematches = sum(pair.hand - 1 for pair in pairs)
    losses = sum(page.losses for pair in pairs for page in pair.pages)
    note(f"{mix}, {rematches} rematches; {refusals.total()} refused, {losses} sockets lost")
    for refusal, count in refusals.most_common():
        note(f"REFUSED {count} times: {refusal}")
