"""Players that go wrong. They run in a thinker's process, which has no Django."""

import time


def raises(level, view, rng):
    raise RuntimeError(f"holding {view.hand}")


def overruns(level, view, rng):
    time.sleep(2.5)


def cheats(level, view, rng):
    return "pass"
