"""A finished hand, with each real decision set beside the hard player's."""

import logging
from typing import Any

from asgiref.sync import async_to_sync
from django.core.cache import cache

from games.bots import Grade, Verdict, review
from games.conquian import Move, View
from games.runtime.thinkers import Thinkers
from games.text.advice import explain, name_fault
from games.text.narration import describe_move

logger = logging.getLogger(__name__)

REVIEW_SECONDS = 8
MOST_POINTED_OUT = 3

_thinkers = Thinkers(1)  # its own, so that a review never delays the computer at a live table


def notes(address: str, decisions: dict[int, tuple[View, Move]]) -> dict[int, Any] | None:
    """What the coach says of one player's moves, by move number. None if it is too busy."""
    if not decisions:
        return {}
    views, moves = zip(*decisions.values(), strict=True)
    key = f"review:{address}:{views[0].player}"
    if (verdicts := cache.get(key)) is None:
        try:
            verdicts = async_to_sync(_thinkers.think_each)(
                review, views, moves, seconds=REVIEW_SECONDS
            )
        except Exception as fault:
            logger.error("A review failed: %s", type(fault).__name__)
            return None
        cache.set(key, verdicts, timeout=3600)

    judged = {n: verdict for n, verdict in zip(decisions, verdicts, strict=True) if verdict}
    mistakes = [number for number, verdict in judged.items() if verdict.grade is Grade.MISTAKE]
    worst = sorted(mistakes, key=lambda number: -judged[number].loss)[:MOST_POINTED_OUT]
    return {
        number: _note(*decisions[number], verdict, mattered=number in worst)
        for number, verdict in judged.items()
    }


def _note(view: View, played: Move, verdict: Verdict, *, mattered: bool) -> dict[str, Any]:
    regrouped = bool(verdict.best.melds) and verdict.best.melds != played.melds
    return {
        "grade": verdict.grade.value,
        "mattered": mattered,
        "fault": name_fault(verdict.fault) if verdict.fault else "",
        "played": describe_move(played, view),
        "best": describe_move(verdict.best, view),
        "melds": verdict.best.melds if regrouped else (),
        "why": explain(verdict.reason),
    }
