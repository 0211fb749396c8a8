"""A puzzle and its address.

The address spells out the deck, and the greedy player plays both sides from the deal. Greedy never
changes, so an address keeps working even if the search for new puzzles changes.
"""

import re
from collections.abc import Iterator, Sequence
from random import Random
from string import ascii_letters
from typing import NamedTuple

from games.bots import greedy
from games.conquian import DECK, Card, Move, View, deal

from .tasks import Miss, Task, answers_to, miss

_LETTERS = dict(zip(DECK, ascii_letters, strict=False))
_CARDS = {letter: card for card, letter in _LETTERS.items()}
_ADDRESS = re.compile(rf"({'|'.join(Task)})-([{''.join(_CARDS)}]{{40}})-(0|[1-9][0-9]?[0-9]?)")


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
