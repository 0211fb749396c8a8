"""The coach's parts of a replay, for a reader who played the hand."""

from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.board.regions import Region, region, render
from games.board.viewpoint import Viewpoint
from games.bots.skill import GIVEN_UP, accuracy, standard_of
from games.computer import skill
from games.computer.chances import chances
from games.computer.notes import notes
from games.models import Participant
from games.practice.daily import secrecy
from games.tables.past import past
from games.text import advice
from games.text.reader import cached

from .chart import chart, is_swing


class Coaching:
    def __init__(self, row: Participant, seen: Viewpoint) -> None:
        assert seen.reader is not None
        address = seen.deal.address
        self.row, self.is_lesson = row, seen.table.policy.scripted
        # The lesson allows one move at each step, so there is no choice of the learner's to judge.
        self.notes = {} if self.is_lesson else _notes(address, seen.reader)
        self.chances = chances(address, seen.reader)
        played = past(address)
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
def _notes(address: str, player: int) -> dict[int, Any]:
    return notes(address, past(address).decisions(player))
