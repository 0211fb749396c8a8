"""How a hand ended, in words."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.models import Ending
from games.text.absences import went_out


def headline(ending: str, winner: int | None, reader: int | None, names: Sequence[str]) -> str:
    if winner is None:
        return _("A draw") if ending == Ending.DRAWN else _("No result")
    return _("You won!") if winner == reader else _("%(name)s won") % {"name": names[winner]}


def why_over(
    ending: str,
    winner: int | None,
    reader: int | None,
    names: Sequence[str],
    *,
    by_most_down: bool = False,
) -> str:
    if by_most_down:
        return _("The stock ran out, so the most cards down wins.")
    if ending == Ending.DRAWN:
        return _("The stock ran out: tablas.")
    if winner is None:
        return _("The hand was left unplayed, and counts for nobody.")
    loser = 1 - winner  # only a hand between two ends with a resignation or a claim
    if ending in (Ending.RESIGNED, Ending.CLAIMED):
        return went_out(ending, names[loser], loser == reader)
    return _("Every card is down. Conquián!")


def match_headline(winner: str, is_reader: bool) -> str:
    return _("You won the match!") if is_reader else _("%(name)s won the match") % {"name": winner}


def match_report(names: Sequence[str], beans: Sequence[int]) -> str:
    """A match's result, to paste into the family's chat."""
    sentence = _("%(name)s won our match of Conquián. Beans: %(score)s.")
    return sentence % {"name": names[beans.index(max(beans))], "score": score_line(names, beans)}


def score_line(names: Sequence[str], score: Sequence[int]) -> str:
    """Each name with its score, from the highest: "Ana 2, Beto 1"."""
    ranked = sorted(zip(names, score, strict=True), key=lambda pair: -pair[1])
    return ", ".join(f"{name} {count}" for name, count in ranked)
