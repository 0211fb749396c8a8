"""What can be proved from a view, wherever the hidden cards lie. It overrides the networks.

A proof follows the card in play until it is taken or dies, and assumes that a player who can win
does so. `narrow` rules out moves, and `correct` rules out guesses.
"""

from enum import Enum, auto
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from games.conquian import Act, Card, Layout, Move, Phase, View, fits, layouts
from games.conquian.melds import cards_in

from .guesser import Guess
from .masks import BIT, WHOLE_DECK, Floats, fitting, flags, laid, mask_of, tables_with, unseen


class Outcome(Enum):
    WIN = auto()
    DRAW = auto()
    LOSS = auto()


class Threat(NamedTuple):
    """The cards that one opponent could use, over every hand that they might hold."""

    may_take: int
    may_win: int
    sure_win: int


class Offer(NamedTuple):
    """The card that a move lets go, and the opponents who are offered it, in order."""

    card: Card | None
    to: tuple[int, ...]


def narrow(view: View, moves: list[Move]) -> list[Move]:
    """The moves still worth weighing: those proved to win, or else all not proved to lose."""
    if at_once := [move for move in moves if wins_at_once(move)]:
        return at_once
    outcomes = {move: outcome(view, move) for move in moves}
    return (
        [move for move in moves if outcomes[move] is Outcome.WIN]
        or [move for move in moves if outcomes[move] is not Outcome.LOSS]
        or moves
    )


def correct(view: View, guesses: Floats) -> Floats:
    """Correct the guesses about this player's cards and the centre card by the proofs."""
    assert view.player is not None
    mine, corrected = mask_of([*view.hand, view.centre]), guesses.copy()
    for theirs, opponent in zip(corrected, view.rules.others(view.player), strict=True):
        may_take, may_win, sure_win = threat(view, opponent)
        sure_take = sure_win | fitting(view.tables[opponent]) & mine
        theirs[Guess.CAN_TAKE :] *= flags(~mine | may_take)
        theirs[Guess.WINS_WITH] *= flags(~mine | may_win)
        theirs[Guess.LOSES_BY] *= flags(~sure_win)
        certain = [Guess.CAN_TAKE, Guess.NEEDS, Guess.WINS_WITH]
        theirs[certain] = np.maximum(theirs[certain], flags([sure_take, sure_win, sure_win]))
    return corrected


def outcome(view: View, move: Move) -> Outcome | None:
    """How the hand must end after this move, if that can be proved."""
    assert view.player is not None
    if wins_at_once(move):
        return Outcome.WIN
    if move.act in (Act.GIVE, Act.PEEK, Act.SWAP):
        return None
    card, opponents = offer(view, move)
    assert card
    if move.act is Act.ALLOW and _others_may_force(view):
        return None
    for opponent in opponents:
        if BIT[card] & threat(view, opponent).sure_win:
            return Outcome.LOSS
        if BIT[card] & threat(view, opponent).may_take:
            return None
    if move.act is Act.PASS and view.hand and fits(card, view.tables[view.player]):
        return None  # it can be forced back on this player
    if comes_back(view, move):
        return Outcome.WIN if wins_with(view, card) else None
    return outcome_if_card_dies(view, move)


def wins_at_once(move: Move) -> bool:
    return move.act is Act.TAKE and move.card is None


def wins_with(view: View, card: Card) -> bool:
    """Whether this player would win by taking the card."""
    assert view.player is not None
    return any(layouts([*cards_in(view.tables[view.player]), *view.hand, card]))


def offer(view: View, move: Move) -> Offer:
    """The card that a move lets go, and who is offered it before this player's next decision."""
    assert view.player is not None
    match move.act:
        case Act.TAKE if move.card:
            return Offer(move.card, view.rules.others(view.player))
        case Act.FORCE if view.offered_to is not None:
            return Offer(view.centre, (view.offered_to,))
        case Act.ALLOW if comes_back(view, move):
            return Offer(view.centre, view.still_to_come[: view.still_to_come.index(view.player)])
        case Act.PASS | Act.ALLOW:
            return Offer(view.centre, view.still_to_come)
    return Offer(None, ())


def comes_back(view: View, move: Move) -> bool:
    """Whether this player will be offered the centre card after the move, if nobody takes it."""
    return move.act is Act.ALLOW and view.player in view.still_to_come


def sure_winners(view: View, move: Move) -> list[int]:
    """The opponents who win if the card that this move lets go gets as far as them."""
    card, opponents = offer(view, move)
    return [each for each in opponents if card and BIT[card] & threat(view, each).sure_win]


def threat(view: View, opponent: int) -> Threat:
    """What an opponent could do with the centre card, or with any card of this player's hand."""
    assert view.player is not None
    gift = _gift_still_held(view)
    known = gift if opponent == view.rules.after(view.player) else 0
    return _threat(
        table=laid(view.tables[opponent]),
        known=known,
        unknown=unseen(view) & ~gift & ~mask_of([view.stock_top]),
        hand_count=view.hand_counts[opponent],
        cards=mask_of([*view.hand, view.centre]),
    )


@lru_cache(maxsize=16)  # every move of one decision asks the same question
def _threat(table: int, known: int, unknown: int, hand_count: int, cards: int) -> Threat:
    goal, slots = table.bit_count() + hand_count + 1, hand_count - known.bit_count()
    tables = tables_with(table, WHOLE_DECK & ~(table | known | unknown | cards), goal)
    usable = np.bitwise_count(tables & cards) == 1
    tables = tables.compress(usable & (np.bitwise_count(tables & unknown) <= slots))
    # A winning table uses the opponent's whole hand and the card, so counting such tables counts
    # the hands that win with that card.
    winners, hands = np.unique(tables[np.bitwise_count(tables) == goal] & cards, return_counts=True)
    return Threat(
        may_take=int(np.bitwise_or.reduce(tables)) & cards,
        may_win=int(winners.sum()),
        sure_win=int(winners[hands == comb(unknown.bit_count(), slots)].sum()),
    )


def _gift_still_held(view: View) -> int:
    """The card that this player gave in the cambio, if the next player must still hold it."""
    assert view.player is not None
    if not view.rules.cambio or view.phase is Phase.CAMBIO:
        return 0
    receiver = view.rules.after(view.player)
    if any(event.act is Act.SWAP and event.player == receiver for event in view.history):
        return 0
    return unseen(view) & mask_of(event.card for event in view.history if event.act is Act.GIVE)


def _others_may_force(view: View) -> bool:
    assert view.player is not None
    return view.rules.after(view.player) != view.offered_to


def outcome_if_card_dies(view: View, move: Move) -> Outcome | None:
    """How the hand must end if nobody takes the card that the move lets go, if that is provable."""
    assert view.player is not None
    assert view.source is not None
    if not view.stock_count:
        return _outcome_when_stock_ends(view, move.melds or view.tables[view.player])
    turns_next = move.act is not Act.TAKE and view.rules.after(view.source) == view.player
    if turns_next and view.stock_top and wins_with(view, view.stock_top):
        return Outcome.WIN
    return None


def _outcome_when_stock_ends(view: View, table: Layout) -> Outcome:
    assert view.player is not None
    mine = len(cards_in(table))
    theirs = [len(cards_in(view.tables[each])) for each in view.rules.others(view.player)]
    most = max(mine, *theirs)
    if not view.rules.most_down or [mine, *theirs].count(most) > 1:
        return Outcome.DRAW
    return Outcome.WIN if mine == most else Outcome.LOSS
