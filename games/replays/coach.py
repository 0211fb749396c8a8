"""The coach's parts of a replay, for a reader who played the hand: notes, and a chart."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.core.cache import cache
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.board.regions import Region, region, render
from games.board.viewpoint import Viewpoint
from games.bots import Grade, Verdict, review
from games.bots.skill import GIVEN_UP, HandReview, Step, accuracy, review_hand, standard_of
from games.computer import skill
from games.conquian import Move, View
from games.practice import secrecy
from games.tables.models import Participant
from games.text import advice
from games.text.advice import explain, name_fault
from games.text.narration import describe_move
from games.text.reader import cached

from .past import past

MOST_POINTED_OUT = 3
LEFT, WIDTH, TOP, HEIGHT = 34, 276, 10, 100  # of the plot, within the SVG's viewBox
LEAST_SWING = 0.15  # a smaller change by luck is not marked, as nearly every card brings one


class Coaching:
    def __init__(self, row: Participant, seen: Viewpoint) -> None:
        assert seen.reader is not None
        slug = seen.hand.slug
        self.row, self.is_lesson = row, seen.table.policy.scripted
        # The lesson allows one move at each step, so there is no choice of the learner's to judge.
        self.notes = {} if self.is_lesson else _cached_notes(slug, seen.reader)
        self.chances = chances_in(slug, seen.reader)
        played = past(slug)
        self.had_stand_in = any(
            played.steps[index].state.mover == seen.reader for index in played.by_stand_in
        )

    def verdict(self, number: int) -> Region:
        """The region beside a step: the note on its move, or at the deal the hand's summary."""
        if number - 1 in self.notes:
            return region(
                "replay/verdict.html",
                note=self._note(number),
                before=number - 1,
                playable=secrecy.may_copy(self.row.hand.daily),
            )
        if number == 0:
            return region("replay/verdict.html", summary=self._summary())
        return region("replay/verdict.html")

    def marks(self, number: int) -> dict[str, object]:
        """The grade and the swing of luck to show beside that move's line in the log."""
        step, note = self.chances.steps[number], self.notes.get(number - 1)
        is_marked = is_swing(step) and not self.is_lesson
        return {
            "grade": note["grade"] if note else "",
            "luck": f"{round(100 * step.luck):+d}" if is_marked else "",
        }

    def review(self) -> dict[str, Any]:
        if self.is_lesson:
            return {"summary": self._summary()}
        mattered = [(n + 1, note) for n, note in self.notes.items() if note["mattered"]]
        return {
            "summary": self._summary(),
            "chart": chart(self.chances.steps),
            "skill": render(self._skill()),
            "judged": bool(self.notes),
            "mattered": [(n, note["played"], self._note(n)) for n, note in mattered],
        }

    def _note(self, number: int) -> SafeString:
        """The note on the move that led to this step, with how a mistake made the chances fall."""
        before = self.chances.steps[number - 1].chances
        after = before + self.chances.steps[number].choice
        fall = {"before": round(100 * before), "after": round(100 * after)}
        return render(region("replay/note.html", **self.notes[number - 1], **fall))

    def _summary(self) -> str:
        """Sum up the hand. Luck is weighed against choices only if the player made them all."""
        if self.is_lesson:
            return _("The lesson chose these moves to show you the rules, so none is judged.")
        if self.had_stand_in:
            return _("The computer made some of your moves. Only your own are judged.")
        if self.row.hand.given_moves:
            return _("This hand began part of the way through. Only later moves are judged.")
        return advice.sum_up(self.chances.summary)

    def _skill(self) -> Region:
        if not skill.counts(self.row):
            return region("replay/skill.html", counts=False)
        given_up, players = self.chances.given_up, self.row.hand.players
        return region(
            "replay/skill.html",
            counts=True,
            standard=standard_of(given_up, players).value if self.notes else "",
            accuracy=accuracy(given_up),
            easy=accuracy(GIVEN_UP[players]["easy"]),
            medium=accuracy(GIVEN_UP[players]["medium"]),
        )


@cached
def _cached_notes(slug: str, player: int) -> dict[int, Any]:
    return notes_on(slug, past(slug).decisions(player))


@lru_cache(maxsize=64)
def chances_in(slug: str, player: int) -> HandReview:
    """Review one player's chances through the finished hand at this address.

    A move that the player did not choose, such as a stand-in's, counts as luck.
    """
    played = past(slug)
    review = review_hand(played.steps[0].state, played.moves, player)
    chosen = played.decisions(player)
    steps = (
        step if number - 1 in chosen else Step(step.chances, 0.0, step.choice + step.luck, None)
        for number, step in enumerate(review.steps)
    )
    return review._replace(steps=tuple(steps))


def notes_on(slug: str, decisions: dict[int, tuple[View, Move]]) -> dict[int, Any]:
    """What the coach says of one player's moves, by move number."""
    if not decisions:
        return {}
    views, moves = zip(*decisions.values(), strict=True)
    key = f"review:{slug}:{views[0].player}"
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


def is_swing(step: Step) -> bool:
    return abs(step.luck) >= LEAST_SWING


def across(number: int, total: int) -> str:
    """The x coordinate of a move.

    It is text, because a template would write a float's decimal point in the reader's language.
    """
    return f"{LEFT + WIDTH * number / max(total, 1):.1f}"


def chart(steps: Sequence[Step]) -> dict[str, object]:
    points, slips, swings = [], [], []
    for number, step in enumerate(steps):
        x = across(number, len(steps) - 1)
        chosen, after = _y_of(step.chances - step.luck), _y_of(step.chances)
        if number:
            points += [f"{x},{_y_of(steps[number - 1].chances)}", f"{x},{chosen}"]
        points.append(f"{x},{after}")
        if step.grade is Grade.MISTAKE:
            slips.append((x, _y_of(steps[number - 1].chances), chosen))
        if is_swing(step):
            swings.append((x, after))
    shown = [round(100 * step.chances) for step in steps]
    return {
        "points": " ".join(points),
        "slips": slips,
        "swings": swings,
        "first": shown[0],
        "last": shown[-1],
        "highest": max(shown),
        "lowest": min(shown),
    }


def _y_of(chances: float) -> str:
    return f"{TOP + HEIGHT * (1 - chances):.1f}"
