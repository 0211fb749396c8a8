"""A finished hand, as it stood after each move."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from games.conquian import Move, View, parse_move
from games.models import Hand, Participant, StandIn

from .deal import Deal


class Past(NamedTuple):
    moves: tuple[Move, ...]
    steps: tuple[Deal, ...]  # `steps[n]` is the hand once n moves have been played
    by_stand_in: tuple[int, ...]  # indexes of `moves`

    def decisions(self, player: int) -> dict[int, tuple[View, Move]]:
        """The moves that this player chose for themselves, by index, with what they could see."""
        return {
            n: (step.state.view(player), move)
            for n, (step, move) in enumerate(zip(self.steps, self.moves, strict=False))
            if step.state.mover == player and n >= step.given_moves and n not in self.by_stand_in
        }


@lru_cache(maxsize=64)  # it never changes, and its reader asks again at every step
def past(address: str) -> Past:
    hand = Hand.objects.exclude(ending="").get(address=address)
    participants = list(hand.participants.order_by("position"))
    rows = list(hand.moves.order_by("number"))
    end = Deal.of(hand, participants=participants)
    moves = tuple(parse_move(row.notation) for row in rows)
    deal, away, steps = replace(end, ending="", winner=None), set[int](), []
    for row, move in zip(rows, moves, strict=True):
        steps.append(replace(deal, stand_ins=_stand_ins(participants, away, row.number)))
        mover = {deal.position_of(deal.state.mover)}
        deal, away = deal.after(move), away | mover if row.by_stand_in else away - mover
    steps.append(replace(end, state=deal.state))
    by_stand_in = tuple(row.number for row in rows if row.by_stand_in)
    return Past(moves, tuple(steps), by_stand_in)


def _stand_ins(rows: list[Participant], away: set[int], number: int) -> tuple[StandIn | None, ...]:
    """Only moves record that someone was away, so that lasts until the next move of their own."""

    def why(row: Participant) -> StandIn | None:
        if row.out_at is not None and row.out_at <= number:
            return StandIn.OUT
        return StandIn.AWAY if row.position in away else None

    return tuple(map(why, rows))
