"""`python -m games.bots.puzzles` refills the reserve, after any change to the difficulties."""

import json
from random import Random

from games.conquian import DECK

from .puzzle import spell_deck
from .search import RESERVE, Difficulty, puzzles_in
from .tasks import Task

SIZES = {Task.WIN: 150, Task.OUTS: 40, Task.SAFE: 10}  # more for those that fresh deals seldom give


def refill() -> None:
    rng = Random("reserve")
    reserve: dict[str, list[str]] = {}
    for task, size in SIZES.items():
        decks: dict[Difficulty, list[str]] = {difficulty: [] for difficulty in Difficulty}
        while min(map(len, decks.values())) < size:
            deck = rng.sample(DECK, len(DECK))
            for difficulty in dict(puzzles_in(deck, task)):
                decks[difficulty].append(spell_deck(deck))
        reserve |= {f"{task} {difficulty}": found[:size] for difficulty, found in decks.items()}
    RESERVE.write_text(json.dumps(reserve, indent=1) + "\n")


if __name__ == "__main__":
    refill()
