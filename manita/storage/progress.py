"""Telling whoever started the server how an upgrade is going."""

import sys
import threading
import time
from typing import Self

EVERY_SECONDS = 2


def say(line: str) -> None:
    """Standard output is kept for the site's address, which programs wait for."""
    print(line, file=sys.stderr, flush=True)


class Progress:
    """Says which step it is at every few seconds, from a thread, since one step can be long."""

    def __init__(self, steps: int) -> None:
        self.steps, self.begun = steps, 0
        self.is_over = threading.Event()
        self.thread = threading.Thread(target=self._keep_saying, daemon=True)

    def step(self) -> None:
        self.begun += 1

    def __enter__(self) -> Self:
        self.thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.is_over.set()
        self.thread.join()

    def _keep_saying(self) -> None:
        start = time.monotonic()
        while not self.is_over.wait(EVERY_SECONDS):
            doing = f"step {self.begun} of {self.steps}" if self.begun else "getting ready"
            say(f"Upgrading: {doing}, after {time.monotonic() - start:.0f} s")
