"""Racing two services, each of which must end in success or a plain refusal.

lock_order.py shows that no pair can deadlock. What can still go wrong is that one service acts
on rows which the other has just changed or deleted. So each is raced against itself, as in a second
tap, and against the world's `rivals`, which delete what the others rely on. A pair is raced once,
at the point where it is most likely to go wrong.

To race every pair both ways round and at every lock, which takes minutes, set MANITA_ALL_RACES=1.
"""

import os
from itertools import combinations_with_replacement, pairwise

from games.refusals import Refusal
from games.tables.models import TableRow

from .lock_order import ORDER

# These have gone wrong at some other point, so they always get every race.
TROUBLESOME = [
    {"solve a puzzle", "forget Beto"},
    {"chores"},
]


def first_clash(steps, others):
    """The statement that takes the first lock which the other service wants too."""
    wanted = {row for step in others for row in step.taken}
    locking = [step for step in steps if step.taken]
    return next((step for step in locking if step.taken & wanted), locking[0]).number


def likeliest_race(traces, one, other):
    """One stops on the first lock that both want, and the other comes up against it.

    If they take two locks in opposite orders, each then holds one, and they deadlock. The one that
    runs longer before that lock goes second, because it has read more that will be out of date.
    """
    ways = ((other, one), (one, other))
    races = [(first, then, first_clash(traces[first], traces[then])) for first, then in ways]
    return min(races, key=lambda race: race[-1])


def every_race(traces, one, other):
    """Each goes first, and stops before and after each of its locks, and before each commit."""
    for first, second in {(one, other), (other, one)}:
        steps = traces[first]
        locks = {s.number for s in steps if any(row.model in ORDER for row in s.taken)}
        commits = {s.number for s, after in pairwise(steps) if s.held | s.taken and not after.held}
        just_before = {number - 1 for number in locks if number}
        for pause in {0, *just_before, *locks, *commits, steps[-1].number}:
            yield first, second, pause


def want_one_lock(traces, one, other):
    mine, theirs = ({row for step in traces[name] for row in step.taken} for name in (one, other))
    return bool(mine & theirs)


def races(traces, rivals):
    for pair in combinations_with_replacement(traces, 2):
        if os.environ.get("MANITA_ALL_RACES") or set(pair) in TROUBLESOME:
            yield from sorted(every_race(traces, *pair))
        elif pair[0] == pair[1] or (set(pair) & rivals and want_one_lock(traces, *pair)):
            yield likeliest_race(traces, *pair)


def is_failure(outcome, *, in_background):
    if not isinstance(outcome, Exception):
        return False
    if in_background:  # there is nobody to refuse, and the rest of its round would be lost
        return True
    if isinstance(outcome, Refusal):
        return outcome.status >= 500
    return not isinstance(outcome, TableRow.DoesNotExist)  # every page makes a refusal of that


def failures(world, traces, racer):
    for *pair, pause in races(traces, world.rivals):
        world.restore()
        outcomes = racer.race(*(world.services[name] for name in pair), pause)
        faults = [
            outcome
            for name, outcome in zip(pair, outcomes, strict=True)
            if is_failure(outcome, in_background=name in world.background)
        ]
        if faults := faults or racer.errors:
            yield f"{pair[0]}, paused after statement {pause}, and {pair[1]}: {faults}"
