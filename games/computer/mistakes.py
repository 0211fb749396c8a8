"""A guest's costliest mistakes, one to a hand, ready to be tried again."""

from collections.abc import Sequence
from typing import NamedTuple

from games.bots.skill import best_chances
from games.conquian import Card
from games.guests.progress import Judged
from games.models import Hand, Participant
from games.practice.daily.deals import NUMBERS, today
from games.tables.deal import Deal
from games.tables.reading import moves_of
from games.text.narration import describe_move

SHOWN = 3


class Mistake(NamedTuple):
    hand: Hand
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
    state = Deal.of(row.hand, moves=moves[: row.worst_move]).state
    view = state.view(state.mover)
    before = max(best_chances(view), row.worst_loss)
    fall = round(100 * before), round(100 * (before - row.worst_loss))
    played = describe_move(moves[row.worst_move], view)
    return Mistake(row.hand, row.worst_move, *fall, state.centre, played)
