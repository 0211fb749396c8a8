"""One-move puzzles, from hands that the greedy player plays against itself.

Every legal move is tried, and only what the solver can see is used. A puzzle's address spells out
its deck. Greedy never changes, so an address keeps working even if the search for new ones does.
"""

import json
import re
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from random import Random
from string import ascii_letters
from typing import NamedTuple

import numpy as np

from games.conquian import DECK, Act, Card, Layout, Move, Suit, View, deal, fits, layouts
from games.conquian.cards import NUMBERS
from games.conquian.melds import count_broken

from . import greedy, proofs
from .masks import BIT, cards_of, laid, mask_of, tables_with, unseen


class Task(StrEnum):
    WIN = auto()  # win with this take, by regrouping
    OUTS = auto()  # leave as many unseen cards as possible that would win
    SAFE = auto()  # take, and throw a card that the opponent cannot take, whatever they hold


class Difficulty(StrEnum):
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()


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


class Puzzle(NamedTuple):
    task: Task
    deck: tuple[Card, ...]  # top first, for two players with no house rule
    moves: tuple[Move, ...]  # those that lead to the position
    view: View  # the solver's, who is `view.player`
    answers: tuple[Move, ...]  # all equally good

    @property
    def address(self) -> str:
        return f"{self.task}-{spell_deck(self.deck)}-{len(self.moves)}"

    def check(self, move: Move) -> Miss | None:
        """Return None if the move is an answer, and otherwise why it is not one."""
        if move not in self.view.legal_moves():
            raise ValueError(f"Not a legal move: {move}")
        return None if move in self.answers else miss(self.task, self.view, move)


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


_LETTERS = dict(zip(DECK, ascii_letters, strict=False))
_CARDS = {letter: card for card, letter in _LETTERS.items()}
_ADDRESS = re.compile(rf"({'|'.join(Task)})-([{''.join(_CARDS)}]{{40}})-(0|[1-9][0-9]?[0-9]?)")


def open_puzzle(address: str) -> Puzzle:
    """Rebuild a puzzle from its address. Raises ValueError if the text is not one."""
    if found := _ADDRESS.fullmatch(address):
        task, deck = Task(found[1]), read_deck(found[2])
        for moves, view, _ in played_out(deck):
            if len(moves) == int(found[3]) and (answers := answers_to(task, view)):
                return Puzzle(task, deck, moves, view, tuple(answers))
    raise ValueError(f"Not a puzzle: {address!r:.60}")


def spell_deck(deck: Sequence[Card]) -> str:
    return "".join(_LETTERS[card] for card in deck)


def read_deck(letters: str) -> tuple[Card, ...]:
    return tuple(_CARDS[letter] for letter in letters)


def played_out(deck: Sequence[Card]) -> Iterator[tuple[tuple[Move, ...], View, Move]]:
    """At each turn of the hand: the moves so far, the mover's view, and greedy's move."""
    state = deal(deck)
    moves: tuple[Move, ...] = ()
    unused = Random(0)
    while state.to_move is not None:
        view = state.view(state.to_move)
        move = greedy.play(view, unused)
        yield moves, view, move
        state, moves = state.play(move), (*moves, move)


# Some puzzles come up only once in hundreds of deals. So after a few fresh deals the search takes a
# deal from the reserve, which is known to give one, and disguises it.
FRESH_DEALS = 5
RESERVE = Path(__file__).with_name("reserve.json")
RESERVED = {Task.WIN: 150, Task.OUTS: 40, Task.SAFE: 10}  # deals for each difficulty


def find_puzzle(task: Task, difficulty: Difficulty, seed: int | str) -> Puzzle:
    """Find a puzzle. The same seed gives the same one, but only its address is sure to last."""
    decks = _decks(task, difficulty, Random(f"{task} {difficulty} {seed}"))
    found = (each for deck in decks for each in puzzles_in(deck, task))
    return next(puzzle for level, puzzle in found if level is difficulty)


def puzzles_in(deck: Sequence[Card], task: Task) -> Iterator[tuple[Difficulty, Puzzle]]:
    for moves, view, greedy_move in played_out(deck):
        if greedy_move.act is Act.TAKE and (answers := answers_to(task, view)):
            puzzle = Puzzle(task, tuple(deck), moves, view, tuple(answers))
            if difficulty := _difficulty(puzzle):
                yield difficulty, puzzle


def difficulty_of(puzzle: Puzzle) -> Difficulty:
    """The puzzle's difficulty. A position that the search would have rejected counts as easy."""
    return _difficulty(puzzle) or Difficulty.EASY


def _decks(task: Task, difficulty: Difficulty, rng: Random) -> Iterator[list[Card]]:
    for _ in range(FRESH_DEALS):
        yield rng.sample(DECK, len(DECK))
    while True:
        # Melds are still melds if the suits change places, or the numbers run backwards.
        suits = rng.sample(list(Suit), len(Suit))
        numbers = dict(zip(NUMBERS, rng.choice([NUMBERS, NUMBERS[::-1]]), strict=True))
        deck = read_deck(rng.choice(_reserve()[f"{task} {difficulty}"]))
        yield [Card(suits[card.suit], numbers[card.number]) for card in deck]


@cache
def _reserve() -> dict[str, list[str]]:
    reserve: dict[str, list[str]] = json.loads(RESERVE.read_text())
    return reserve


def _difficulty(puzzle: Puzzle) -> Difficulty | None:
    """None if the position would make a poor puzzle."""
    view, answers = puzzle.view, puzzle.answers
    assert view.player is not None
    if puzzle.task is Task.WIN:
        broken = min(count_broken(view.tables[view.player], win.melds) for win in answers)
        if broken == 1:
            return Difficulty.EASY if view.hand else Difficulty.MEDIUM
        return Difficulty.HARD if broken else None

    takes = [move for move in view.legal_moves() if move.act is Act.TAKE]
    if set(takes) <= set(answers) or any(_backfires(view, move) for move in answers):
        return None
    if puzzle.task is Task.SAFE:
        # The more cards the opponent hides, the more melds there are to rule out.
        if (hidden := view.hand_counts[_opponent(view)]) > 4:
            return Difficulty.HARD
        return Difficulty.EASY if hidden <= 1 else Difficulty.MEDIUM
    if greedy.play(view, Random(0)) not in answers:
        return Difficulty.HARD
    return Difficulty.EASY if len(takes) <= 3 else Difficulty.MEDIUM


def _backfires(view: View, move: Move) -> bool:
    """Whether the move is proved to lose, or is a pass that can be forced.

    A puzzle should not teach either.
    """
    assert view.player is not None
    assert view.centre
    forceable = move.act is Act.PASS and bool(fits(view.centre, view.tables[view.player]))
    return forceable or proofs.outcome(view, move) is proofs.Outcome.LOSS


def refill() -> None:
    """Run `python -m games.bots.puzzles` after any change to the difficulties."""
    rng = Random("reserve")
    reserve: dict[str, list[str]] = {}
    for task, size in RESERVED.items():
        decks: dict[Difficulty, list[str]] = {difficulty: [] for difficulty in Difficulty}
        while min(map(len, decks.values())) < size:
            deck = rng.sample(DECK, len(DECK))
            for difficulty in dict(puzzles_in(deck, task)):
                decks[difficulty].append(spell_deck(deck))
        reserve |= {f"{task} {difficulty}": found[:size] for difficulty, found in decks.items()}
    RESERVE.write_text(json.dumps(reserve, indent=1) + "\n")


if __name__ == "__main__":
    refill()
