"""The coach's notes on a finished hand, which compare each decision with the hard player's."""

from typing import Any

from django.core.cache import cache

from games.bots import Grade, Verdict, review
from games.conquian import Move, View
from games.text.advice import explain, name_fault
from games.text.narration import describe_move

MOST_POINTED_OUT = 3


def notes(address: str, decisions: dict[int, tuple[View, Move]]) -> dict[int, Any]:
    """What the coach says of one player's moves, by move number."""
    if not decisions:
        return {}
    views, moves = zip(*decisions.values(), strict=True)
    key = f"review:{address}:{views[0].player}"
    verdicts = cache.get_or_set(key, lambda: list(map(review, views, moves)), timeout=3600) or []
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
