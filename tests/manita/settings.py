"""The tests' settings, for a server that does no slow thinking on behalf of no page."""

from games.runtime import background
from tests.settings import *  # noqa: F403


def start_the_others(*jobs, start=background.start):
    start(*(job for job in jobs if job.__name__ not in ("keep_reviewing", "keep_choosing")))


background.start = start_the_others
