"""Finding a puzzle: play hands until one reaches a position of the wanted task and difficulty.

Some puzzles come up only once in hundreds of deals. So after a few fresh deals the search takes a
deal from `reserve.json`, which is known to give one, and disguises it by rearranging its suits and
numbers.
"""

import json
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from random import Random

from games.bots import greedy, proofs
from games.conquian import DECK, Act, Card, Move, Suit, View, fits
from games.conquian.cards import NUMBERS
from games.conquian.melds import count_broken

from .puzzle import Puzzle, played_out, read_deck
from .tasks import Task, answers_to

FRESH_DEALS = 5
RESERVE = Path(__file__).with_name("reserve.json")


class Difficulty(StrEnum):
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()


def find_puzzle(task: Task, difficulty: Difficulty, seed: int | str) -> Puzzle:
    """Find a puzzle. The same seed gives the same one, but only its address is sure to last."""
    decks = _decks(task, difficulty, Random(f"{task} {difficulty} {seed}"))
    found = (each for deck in decks for each in puzzles_in(deck, task))
    return next(puzzle for level, puzzle in found if level is difficulty)


def puzzles_in(deck: Sequence[Card], task: Task) -> Iterator[tuple[Difficulty, Puzzle]]:
    for moves, view, greedy_move in played_out(deck):
        answers = answers_to(task, view) if greedy_move.act is Act.TAKE else []
        if answers and (difficulty := _difficulty(task, view, answers, greedy_move)):
            yield difficulty, Puzzle(task, tuple(deck), moves, view, tuple(answers))


def difficulty_of(puzzle: Puzzle) -> Difficulty:
    """The puzzle's difficulty. A position that the search would have rejected counts as easy."""
    greedy_move = greedy.play(puzzle.view, Random(0))
    return (
        _difficulty(puzzle.task, puzzle.view, list(puzzle.answers), greedy_move) or Difficulty.EASY
    )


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


def _difficulty(
    task: Task, view: View, answers: list[Move], greedy_move: Move
) -> Difficulty | None:
    """How hard the task is in this position. None if it would make a poor puzzle."""
    assert view.player is not None
    if task is Task.WIN:
        table = view.tables[view.player]
        return _difficulty_of_regrouping(
            min(count_broken(table, win.melds) for win in answers), bool(view.hand)
        )

    takes = [move for move in view.legal_moves() if move.act is Act.TAKE]
    if set(takes) <= set(answers) or any(_backfires(view, move) for move in answers):
        return None
    if task is Task.SAFE:
        # The more cards the opponent hides, the more melds there are to rule out.
        hidden = view.hand_counts[view.rules.after(view.player)]
        return (
            Difficulty.EASY
            if hidden <= 1
            else Difficulty.MEDIUM
            if hidden <= 4
            else Difficulty.HARD
        )
    if greedy_move not in answers:
        return Difficulty.HARD
    return Difficulty.EASY if len(takes) <= 3 else Difficulty.MEDIUM


def _difficulty_of_regrouping(broken: int, with_hand: bool) -> Difficulty | None:
    if broken == 1:
        return Difficulty.EASY if with_hand else Difficulty.MEDIUM
    return Difficulty.HARD if broken else None


def _backfires(view: View, move: Move) -> bool:
    """Whether the move is proved to lose, or is a pass that can be forced.

    A puzzle should not teach either.
    """
    assert view.player is not None
    assert view.centre
    forceable = move.act is Act.PASS and bool(fits(view.centre, view.tables[view.player]))
    return forceable or proofs.outcome(view, move) is proofs.Outcome.LOSS
