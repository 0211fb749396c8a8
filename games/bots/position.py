"""The position that a move leaves its player in, which is what the judge evaluates."""

from enum import IntEnum
from typing import NamedTuple

from games.conquian import Act, Card, Layout, Move, View

from . import proofs


class Next(IntEnum):
    """What happens after a move."""

    THEY_CHOOSE = 0  # an opponent is offered the card
    THEY_TAKE = 1  # an opponent is forced
    THEY_TURN = 2
    I_TURN = 3
    I_SWAP = 4
    CARDS_CROSS = 5


class Position(NamedTuple):
    layout: Layout
    card: Card | None  # the card that the move parts with
    next: Next
    queue: tuple[int, ...] = ()  # the opponents who are offered that card, in order
    wait: int = 1  # if nobody takes it, how many players turn a card before this one does


def position_after(view: View, move: Move) -> Position:
    assert view.player is not None
    table, (card, queue) = view.tables[view.player], proofs.offer(view, move)
    match move.act:
        case Act.TAKE:
            return Position(
                move.melds, card, Next.THEY_CHOOSE, queue, _turns_before_mine(view, view.player)
            )
        case Act.PASS | Act.ALLOW:
            wait = _turns_before_mine(view, view.source)
            then = Next.THEY_CHOOSE if queue else Next.THEY_TURN if wait else Next.I_TURN
            return Position(table, card, then, queue, wait)
        case Act.FORCE:
            return Position(table, card, Next.THEY_TAKE, queue)
        case Act.SWAP:
            return Position(table, move.card, Next.I_SWAP)
        case Act.GIVE:
            return Position(table, move.card, Next.CARDS_CROSS)
    raise ValueError(f"Not a move that can be weighed: {move}")


def _turns_before_mine(view: View, source: int | None) -> int:
    """How many others turn a card before this player, once a card from that source has died."""
    assert view.player is not None
    assert source is not None
    return (view.player - view.rules.after(source)) % view.rules.players
