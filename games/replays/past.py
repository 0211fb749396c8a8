"""A finished hand, as it stood after each move, and each of those moves in words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from django.utils.html import conditional_escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.board import notes, story
from games.board.viewpoint import Viewpoint
from games.conquian import Move, parse_move
from games.tables.hand import Hand
from games.tables.models import HandRow, Participant, StandIn
from games.text import narration


class Past(NamedTuple):
    moves: tuple[Move, ...]
    steps: tuple[Hand, ...]  # `steps[n]` is the hand once n moves have been played
    by_stand_in: tuple[int, ...]  # indexes of `moves`


@lru_cache(maxsize=64)  # it never changes, and its reader asks again at every step
def past(slug: str) -> Past:
    hand_row = HandRow.objects.exclude(ending="").get(slug=slug)
    participants = list(hand_row.participants.order_by("position"))
    rows = list(hand_row.moves.order_by("number"))
    end = Hand.of(hand_row, participants=participants)
    moves = tuple(parse_move(row.notation) for row in rows)
    hand, away, steps = replace(end, ending="", winner=None), set[int](), []
    for row, move in zip(rows, moves, strict=True):
        steps.append(replace(hand, stand_ins=_stand_ins(participants, away, row.number)))
        mover = {hand.position_of(hand.state.mover)}
        hand, away = hand.after(move), away | mover if row.by_stand_in else away - mover
    steps.append(replace(end, state=hand.state))
    by_stand_in = tuple(row.number for row in rows if row.by_stand_in)
    return Past(moves, tuple(steps), by_stand_in)


def _stand_ins(rows: list[Participant], away: set[int], number: int) -> tuple[StandIn | None, ...]:
    """Only moves record that someone was away, so that lasts until the next move of their own."""

    def why(row: Participant) -> StandIn | None:
        if row.out_at is not None and row.out_at <= number:
            return StandIn.OUT
        return StandIn.AWAY if row.position in away else None

    return tuple(map(why, rows))


def tell_step(
    seen: Viewpoint, played: Past, participants: Sequence[Participant], number: int
) -> str:
    """Describe the move with that number, or the deal if the number is 0.

    The line also tells who left or came back at that point, and how the hand ended. For the last
    move, `seen` must be the viewpoint of the last step.
    """
    hand, sentences = played.steps[number], list[str]()
    if number:
        sentences += _left_or_came_back(seen, played, number - 1)
    sentences.append(_move(seen, played, number))
    sentences += [
        notes.went_out(row.out_by, seen.seat_names[row.position], _is_me(seen, row.position))
        for row in participants
        if row.out_at == number
    ]
    if hand.ending:
        sentences.append(story.how_it_ended(seen))
    return SafeString(" ".join(map(conditional_escape, sentences)))


def _move(seen: Viewpoint, played: Past, number: int) -> str:
    state = played.steps[number].state
    events = list(takewhile(lambda event: event.move == number, reversed(state.history)))[::-1]
    reader, names = seen.reader, list(seen.names)
    if number - 1 in played.by_stand_in:
        mover = played.steps[number - 1].state.mover
        names[mover] = notes.stand_in_for(names[mover], mover == reader)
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
        yield notes.came_back(name, is_me)
    elif index in played.by_stand_in and not before.stand_ins[position]:
        yield notes.was_away(name, is_me)


def _is_me(seen: Viewpoint, position: int) -> bool:
    return seen.me is not None and seen.me.position == position
