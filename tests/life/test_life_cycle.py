"""Several guests do every action in any order, time passes, and pages hide and return.

After each step, these hold:

- beans.py: beans add up, and change only as the rules say.
- seats.py: nobody holds two seats, or loses one except in a way that the rules state.
- hidden.py: what one guest receives does not depend on another's cards, or a pass made ahead.
- moving.py: anyone present can get the table moving again.
- machine.py: every board can be drawn, and a request is either done or refused with no change.

A failure prints each step that led to it. To search further than the suite does:

    MANITA_TEST_LIVES=100 MANITA_TEST_SEED=7 pytest -s tests/life/test_life_cycle.py

Add MANITA_TEST_SHRINK=1 to have a failure cut down to fewer steps.
"""

import os
from collections import Counter

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.internal.conjecture.providers import HypothesisProvider
from hypothesis.stateful import run_state_machine_as_test

from .machine import TableLife

LIVES = int(os.environ.get("MANITA_TEST_LIVES", "2"))  # for each kind of table
SEED = int(os.environ.get("MANITA_TEST_SEED", "4"))
SHRINKS = "MANITA_TEST_SHRINK" in os.environ  # which takes minutes

SETTINGS = settings(
    max_examples=LIVES,
    stateful_step_count=40,
    phases=[Phase.generate, Phase.shrink] if SHRINKS else [Phase.generate],
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

# Any change to the actions, or to the buttons on a board, gives other steps. So these are only the
# events that nearly every seed comes to. If one is missed, try another before looking for a fault.
MUST_REACH = (
    *("a call", "a hand won", "a hand drawn", "a hand resigned", "a hand abandoned"),
    *("a score carried on", "a score started again", "a match won", "a pass kept secret"),
    *("a seat lost: own act", "a seat lost: the host"),
    *("a seat lost: put out", "a table closed: idle", "claim", "deal", "merge"),
)


def test_a_tables_life(db, monkeypatch):
    # Hypothesis mixes in numbers from the source of every module that is loaded, and so the same
    # seed would give other steps when this test runs with the rest of the suite.
    monkeypatch.setattr(HypothesisProvider, "_maybe_draw_constant", lambda *args, **kwargs: None)
    reached = Counter()
    for number, kind in enumerate(["private", "listed", "sought"]):

        @seed(3 * SEED + number)
        def new_life(kind=kind):
            return TableLife(kind, reached)

        run_state_machine_as_test(new_life, settings=SETTINGS)
    print(*(f"{count:6} {event}" for event, count in sorted(reached.items())), sep="\n")
    assert [event for event in MUST_REACH if not reached[event]] == []
