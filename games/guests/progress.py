"""Estimates of a guest's skill from their latest hands, with margins of error."""

from collections.abc import Sequence
from datetime import datetime
from math import sqrt
from typing import NamedTuple

from games.bots.skill import GIVEN_UP
from games.models import Guest

from .records import recorded

LATEST = 200  # hands looked at
WINDOW = 40  # hands in one estimate
MOST_POINTS = 20
FEWEST = 10  # hands before there is a chart; with fewer, its band would cover every level

# A few hands that happen to agree prove little, so every estimate starts as if it had
# already seen some hands that were this far apart.
USUAL_SPREAD = 0.2
USUAL_HANDS = 4


class Judged(NamedTuple):
    row_id: int
    ended_at: datetime
    given_up: float  # rescaled to a table of two
    worst_loss: float


class Estimate(NamedTuple):
    """The mean score given up in a hand, with half of its 95% interval."""

    given_up: float
    margin: float
    hands: int


def judged_hands(guest: Guest) -> list[Judged]:
    """Those of the guest's latest hands that have a skill, oldest first."""
    fields = ("pk", "ended_at", "skill", "worst_loss", "hand__players")
    return [
        Judged(pk, ended_at, skill * GIVEN_UP[2]["medium"] / GIVEN_UP[players]["medium"], worst)
        for pk, ended_at, skill, worst, players in recorded(guest).values_list(*fields)[:LATEST]
        if skill is not None and ended_at
    ][::-1]


def estimate(given_up: Sequence[float]) -> Estimate:
    count = len(given_up)
    mean = sum(given_up) / count
    squares = sum((each - mean) ** 2 for each in given_up) + USUAL_HANDS * USUAL_SPREAD**2
    return Estimate(mean, 1.96 * sqrt(squares / (count - 1 + USUAL_HANDS) / count), count)


def over_time(hands: Sequence[Judged]) -> list[Estimate]:
    """The estimate as it stood at even steps from the first hand to the last."""
    given_up, points = [hand.given_up for hand in hands], min(len(hands), MOST_POINTS)
    ends = (1 + (len(hands) - 1) * n // max(points - 1, 1) for n in range(points))
    return [estimate(given_up[max(0, end - WINDOW) : end]) for end in ends]
