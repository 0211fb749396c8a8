"""A guest's skill over their latest hands: an estimate, its chart and the costliest mistakes."""

from collections.abc import Sequence
from datetime import datetime
from math import sqrt
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.bots.skill import GIVEN_UP, Standard, best_chances, place_on_scale, standard_of
from games.conquian import Card
from games.days import today
from games.guests.models import Guest
from games.house_rules import Level
from games.practice.models import NUMBERS
from games.tables.hand import Hand
from games.tables.models import HandRow, Participant
from games.tables.reading import moves_of
from games.text.narration import describe_move

from .results import recorded

LATEST = 200  # hands looked at
WINDOW = 40  # hands in one estimate
MOST_POINTS = 20
FEWEST = 10  # hands before there is a chart; with fewer, its band would cover every level

# A few hands that happen to agree prove little, so every estimate starts as if it had
# already seen some hands that were this far apart.
USUAL_SPREAD = 0.2
USUAL_HANDS = 4
LEFT, RIGHT, FLOOR, LEVEL_HEIGHT = 66, 310, 150, 45  # in the units of me/skill.html's viewBox

STANDARDS = {
    Standard.BELOW_EASY: _("below easy"),
    Standard.EASY: _("level with easy"),
    Standard.ABOVE_EASY: _("between easy and medium"),
    Standard.MEDIUM: _("level with medium"),
    Standard.ABOVE_MEDIUM: _("between medium and hard"),
    Standard.HARD: _("level with hard"),
}
SHOWN = 3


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


def chart(estimates: Sequence[Estimate]) -> dict[str, Any]:
    """The chart's context: a line of the estimates, inside a band of their 95% intervals."""
    now = estimates[-1]

    def edge(margins: int) -> list[str]:
        step = (RIGHT - LEFT) / (len(estimates) - 1)
        return [
            f"{LEFT + n * step:.0f},{_height(point.given_up + margins * point.margin)}"
            for n, point in enumerate(estimates)
        ]

    return {
        "levels": [(level.label, FLOOR - n * LEVEL_HEIGHT) for n, level in enumerate(Level, 1)],
        "line": " ".join(edge(0)),
        "band": " ".join(edge(-1) + edge(1)[::-1]),
        "height": _height(now.given_up),
        "hands": now.hands,
        "standard": STANDARDS[standard_of(now.given_up)],
        "worst": STANDARDS[standard_of(now.given_up + now.margin)],
        "best": STANDARDS[standard_of(now.given_up - now.margin)],
    }


def _height(given_up: float) -> int:
    return round(FLOOR - LEVEL_HEIGHT * place_on_scale(given_up))


class Mistake(NamedTuple):
    hand: HandRow
    number: int  # how many moves came before it
    before: int  # the player's chances, out of 100
    after: int
    centre: Card | None
    played: str


def costliest(hands: Sequence[Judged]) -> list[Mistake]:
    """The costliest mistakes in these hands, worst first.

    Mistakes in today's deals are left out until tomorrow, when those deals may be played again.
    """
    worst = sorted(hands, key=lambda hand: -hand.worst_loss)[: SHOWN + len(NUMBERS)]
    rows = Participant.objects.filter(pk__in=[hand.row_id for hand in worst if hand.worst_loss])
    rows = rows.exclude(hand__daily__day__gte=today()).select_related("hand__daily")
    return [_mistake(row) for row in rows.order_by("-worst_loss")[:SHOWN]]


def _mistake(row: Participant) -> Mistake:
    moves = moves_of(row.hand)
    state = Hand.of(row.hand, moves=moves[: row.worst_move]).state
    view = state.view(state.mover)
    before = max(best_chances(view), row.worst_loss)
    fall = round(100 * before), round(100 * (before - row.worst_loss))
    played = describe_move(moves[row.worst_move], view)
    return Mistake(row.hand, row.worst_move, *fall, state.centre, played)
