"""A finished hand in words: every move with its secrets, and who left the table or came back."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from django.utils.html import conditional_escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.board import story
from games.board.viewpoint import Viewpoint
from games.models import Participant
from games.tables.past import Past
from games.text import absences, narration


def line(seen: Viewpoint, played: Past, participants: Sequence[Participant], number: int) -> str:
    """Describe the move with that number, or the deal if the number is 0.

    The line also tells who left or came back at that point, and how the hand ended. For the last
    move, `seen` must be the viewpoint of the last step.
    """
    deal, sentences = played.steps[number], list[str]()
    if number:
        sentences += _left_or_came_back(seen, played, number - 1)
    sentences.append(_move(seen, played, number))
    sentences += [
        absences.went_out(row.out_by, seen.seat_names[row.position], _is_me(seen, row.position))
        for row in participants
        if row.out_at == number
    ]
    if deal.ending:
        sentences.append(story.how_it_ended(seen))
    return SafeString(" ".join(map(conditional_escape, sentences)))


def _move(seen: Viewpoint, played: Past, number: int) -> str:
    state = played.steps[number].state
    events = list(takewhile(lambda event: event.move == number, reversed(state.history)))[::-1]
    reader, names = seen.reader, list(seen.names)
    if number - 1 in played.by_stand_in:
        mover = played.steps[number - 1].state.mover
        names[mover] = absences.stand_in_for(names[mover], mover == reader)
        reader = None if mover == reader else reader
    if not events:
        return _("The cards are dealt.")
    return narration.tell(events, reader, names)


def _left_or_came_back(seen: Viewpoint, played: Past, index: int) -> Iterator[str]:
    """Yield a sentence if a stand-in took over at this move, or its player came back."""
    before = played.steps[index]
    position = before.position_of(before.state.mover)
    name, is_me = seen.seat_names[position], _is_me(seen, position)
    if before.stand_ins[position] and index not in played.by_stand_in:
        yield absences.came_back(name, is_me)
    elif index in played.by_stand_in and not before.stand_ins[position]:
        yield absences.was_away(name, is_me)


def _is_me(seen: Viewpoint, position: int) -> bool:
    return seen.me is not None and seen.me.position == position
