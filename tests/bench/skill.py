"""How much each computer player gives up against hard: `python -m tests.bench.skill [hands]`."""

import sys
from random import Random
from statistics import fmean, stdev
from time import process_time

from games.bots import hard
from games.bots.arena import shuffled
from games.bots.players import find_player
from games.bots.skill import review_hand
from games.conquian import HouseRules

TABLES = [
    HouseRules(),
    HouseRules(8, cambio=True, players=3),
    HouseRules(8, cambio=True, players=4, most_down=True),
]


def against_hard(name, rules, number):
    """The deal, the moves and the named player's seat, which goes round the table."""
    rng, seat, moves = Random(f"skill {number}"), number % rules.players, []
    state = dealt = shuffled(rng, rules)
    while state.to_move is not None:
        play = find_player(name) if state.to_move == seat else hard.play
        moves.append(play(state.view(state.to_move), rng))
        state = state.play(moves[-1])
    return dealt, moves, seat


def measure(name, rules, count):
    hands = [against_hard(name, rules, number) for number in range(count)]
    start = process_time()
    reviews = [review_hand(*hand) for hand in hands]
    cost = 1000 * (process_time() - start) / count
    given_up = described([review.given_up for review in reviews])
    score = described([review.result for review in reviews])
    return f"{rules.players} players, {name}: gives up {given_up}, scores {score}, {cost:.0f} ms"


def described(values):
    spread = stdev(values)
    return f"{fmean(values):.3f} ± {1.96 * spread / len(values) ** 0.5:.3f} (spread {spread:.2f})"


if __name__ == "__main__":
    for rules in TABLES:
        for name in ("easy", "greedy", "medium", "outs")[:: 1 if rules.players == 2 else 2]:
            print(measure(name, rules, int(sys.argv[1]) if sys.argv[1:] else 500), flush=True)
