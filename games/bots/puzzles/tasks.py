"""What a puzzle can ask. Every legal move is tried, and only what the player can see is used."""

from enum import StrEnum, auto
from typing import NamedTuple

import numpy as np

from games.bots import proofs
from games.bots.masks import BIT, cards_of, laid, mask_of, tables_with, unseen
from games.conquian import Act, Card, Layout, Move, View, layouts


class Task(StrEnum):
    WIN = auto()  # win with this take, by regrouping
    OUTS = auto()  # leave as many unseen cards as possible that would win
    SAFE = auto()  # take, and throw a card that the opponent cannot take, whatever they hold


class Slip(StrEnum):
    """Why a move is not an answer. Each comment says what the `Miss` then holds."""

    PASSED = auto()  # nothing
    CARDS_LEFT = auto()  # the cards not laid down, the throw among them
    FEWER_OUTS = auto()  # the cards that would win after this move, and how many the best leaves
    CAN_TAKE = auto()  # the fewest unseen cards that the opponent needs, if any, and their melds


class Miss(NamedTuple):
    slip: Slip
    cards: tuple[Card, ...] = ()
    number: int = 0
    melds: Layout = ()


def answers_to(task: Task, view: View) -> list[Move]:
    """All the moves that solve the task. If the player can win now, only `WIN` has answers."""
    moves = view.legal_moves()
    wins = [move for move in moves if proofs.wins_at_once(move)]
    if task is Task.WIN:
        return wins
    if wins or not view.layouts():
        return []
    if task is Task.SAFE:
        risky = proofs.threat(view, _opponent(view)).may_take
        return [move for move in moves if move.card and not BIT[move.card] & risky]
    counts = {move: len(outs) for move, outs in outs_after(view).items()}
    most = max(counts.values())
    return [move for move in moves if counts[move] == most > 0]


def miss(task: Task, view: View, move: Move) -> Miss:
    """Why a legal move that is no answer falls short."""
    if task is Task.OUTS:
        outs = outs_after(view)
        return Miss(Slip.FEWER_OUTS, outs[move], max(map(len, outs.values())))
    if move.act is Act.PASS:
        return Miss(Slip.PASSED)
    if task is Task.WIN:
        return Miss(Slip.CARDS_LEFT, cards_of(mask_of(view.hand) & ~laid(move.melds)))
    assert move.card
    table, hidden = laid(view.tables[_opponent(view)]) | BIT[move.card], unseen(view)
    tables = tables_with(table, ~(table | hidden), view.rules.goal)
    smallest = int(tables[np.bitwise_count(tables).argmin()])
    melds = min(layouts(cards_of(smallest)), key=len)
    return Miss(Slip.CAN_TAKE, cards_of(smallest & hidden), melds=melds)


def outs_after(view: View) -> dict[Move, tuple[Card, ...]]:
    """For each legal move, the unseen cards that would then win."""
    assert view.player is not None
    table = laid(view.tables[view.player])
    held = table | mask_of([*view.hand, view.centre])
    tables = tables_with(table, ~(held | unseen(view)), view.rules.goal)
    whole = np.bitwise_count(tables) == view.rules.goal
    wins = tables[whole & (np.bitwise_count(tables & ~held) == 1)].tolist()
    outs = {}
    for move in view.legal_moves():
        kept = held & ~mask_of([move.card or view.centre])
        outs[move] = cards_of(sum(win & ~held for win in wins if win & held == kept))
    return outs


def _opponent(view: View) -> int:
    assert view.player is not None
    return view.rules.after(view.player)
