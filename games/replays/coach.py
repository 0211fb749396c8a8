"""The coach's parts of a replay, for a reader who played the hand: notes, and a chart."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import nlargest
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.board.regions import Region, region, render
from games.board.viewpoint import Viewpoint
from games.bots import Grade
from games.bots.skill import GIVEN_UP, HandReview, Step, accuracy, review_hand, standard_of
from games.computer import skill
from games.conquian import Move, View
from games.practice import daily
from games.tables.models import Participant
from games.text.advice import explain, name_fault, sum_up
from games.text.narration import describe_move

from .past import past

MOST_POINTED_OUT = 3
LEFT, WIDTH, TOP, HEIGHT = 34, 276, 10, 100  # of the plot, within the SVG's viewBox
LEAST_SWING = 0.15  # a smaller change by luck is not marked, as nearly every card brings one


@lru_cache(maxsize=64)
def _review(slug: str, player: int) -> HandReview:
    """A move that the player did not choose, a stand-in's or a given one, counts as luck."""
    played = past(slug)
    review = review_hand(played.steps[0].state, played.moves, player)
    unchosen = {*range(played.steps[0].given_moves), *played.by_stand_in}
    steps = (
        Step(step.chances, 0.0, step.choice + step.luck) if number - 1 in unchosen else step
        for number, step in enumerate(review.steps)
    )
    return review._replace(steps=tuple(steps))


class Coach:
    """A `number` is a step of the replay, and so names the move that led to it."""

    def __init__(self, row: Participant, seen: Viewpoint) -> None:
        assert seen.reader is not None
        self.row, self.player, self.is_lesson = row, seen.reader, seen.table.policy.scripted
        self.past, self.review = past(seen.hand.slug), _review(seen.hand.slug, seen.reader)
        # The lesson allows one move at each step, so there is no choice of the learner's to judge.
        self.steps = () if self.is_lesson else self.review.steps
        self.verdicts = {n: step.verdict for n, step in enumerate(self.steps) if step.verdict}

    def verdict(self, number: int) -> Region:
        """The region beside a step: the note on its move, or at the deal the hand's summary."""
        if number in self.verdicts:
            return region(
                "replay/verdict.html",
                note=self._note(number),
                before=number - 1,
                playable=daily.may_copy(self.row.hand.daily),
            )
        return region("replay/verdict.html", summary="" if number else self._summary())

    def marks(self, number: int) -> dict[str, object]:
        """The grade and the swing of luck to show beside that move's line in the log."""
        if self.is_lesson:
            return {}
        step = self.steps[number]
        luck = f"{round(100 * step.luck):+d}" if _is_swing(step) else ""
        return {"grade": step.grade, "luck": luck}

    def overview(self) -> dict[str, Any]:
        if self.is_lesson:
            return {"summary": self._summary()}
        mistakes = [n for n, verdict in self.verdicts.items() if verdict.grade is Grade.MISTAKE]
        worst = nlargest(MOST_POINTED_OUT, mistakes, key=lambda n: self.verdicts[n].loss)
        return {
            "summary": self._summary(),
            "chart": _chart(self.steps),
            "skill": render(self._skill()),
            "judged": bool(self.verdicts),
            "mattered": [(n, describe_move(*self._move(n)), self._note(n)) for n in sorted(worst)],
        }

    def _move(self, number: int) -> tuple[Move, View]:
        """The move, and what the player could see as they chose it."""
        return self.past.moves[number - 1], self.past.steps[number - 1].state.view(self.player)

    def _note(self, number: int) -> SafeString:
        (played, view), verdict = self._move(number), self.verdicts[number]
        chances = self.steps[number - 1].chances
        melds = verdict.best.melds if verdict.best.melds != played.melds else ()
        note = region(
            "replay/note.html",
            grade=verdict.grade.value,
            fault=name_fault(verdict.fault) if verdict.fault else "",
            played=describe_move(played, view),
            best=describe_move(verdict.best, view),
            melds=melds,
            # The same words describe two takes that differ only in their melds, so both are drawn.
            my_melds=played.melds if melds and played.card == verdict.best.card else (),
            why=explain(verdict.reason),
            before=round(100 * chances),
            after=round(100 * (chances + self.steps[number].choice)),
        )
        return render(note)

    def _summary(self) -> str:
        """Sum up the hand. Luck is weighed against choices only if the player made them all."""
        if self.is_lesson:
            return _("The lesson chose these moves to show you the rules, so none is judged.")
        if any(self.past.steps[n].state.mover == self.player for n in self.past.by_stand_in):
            return _("The computer made some of your moves. Only your own are judged.")
        if self.row.hand.given_moves:
            return _("This hand began part of the way through. Only later moves are judged.")
        return sum_up(self.review.summary)

    def _skill(self) -> Region:
        if not skill.counts(self.row):
            return region("replay/skill.html", counts=False)
        given_up, players = self.review.given_up, self.row.hand.players
        return region(
            "replay/skill.html",
            counts=True,
            standard=standard_of(given_up, players).value if self.verdicts else "",
            accuracy=accuracy(given_up),
            easy=accuracy(GIVEN_UP[players]["easy"]),
            medium=accuracy(GIVEN_UP[players]["medium"]),
        )


def _is_swing(step: Step) -> bool:
    return abs(step.luck) >= LEAST_SWING


def across(number: int, total: int) -> str:
    """The x coordinate of a move.

    It is text, because a template would write a float's decimal point in the reader's language.
    """
    return f"{LEFT + WIDTH * number / max(total, 1):.1f}"


def _chart(steps: Sequence[Step]) -> dict[str, object]:
    points, slips, swings = [], [], []
    for number, step in enumerate(steps):
        x = across(number, len(steps) - 1)
        chosen, after = _y_of(step.chances - step.luck), _y_of(step.chances)
        if number:
            points += [f"{x},{_y_of(steps[number - 1].chances)}", f"{x},{chosen}"]
        points.append(f"{x},{after}")
        if step.grade is Grade.MISTAKE:
            slips.append((x, _y_of(steps[number - 1].chances), chosen))
        if _is_swing(step):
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
