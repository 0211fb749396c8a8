"""Skill over time, as the coordinates of a picture, and in words."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.bots.skill import Standard, place_on_scale, standard_of
from games.guests.progress import Estimate
from games.models import Level

LEFT, RIGHT, FLOOR, LEVEL_HEIGHT = 66, 310, 150, 45  # in the units of me/skill.html's viewBox

STANDARDS = {
    Standard.BELOW_EASY: _("below easy"),
    Standard.EASY: _("level with easy"),
    Standard.ABOVE_EASY: _("between easy and medium"),
    Standard.MEDIUM: _("level with medium"),
    Standard.ABOVE_MEDIUM: _("between medium and hard"),
    Standard.HARD: _("level with hard"),
}


def draw(estimates: Sequence[Estimate]) -> dict[str, Any]:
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
