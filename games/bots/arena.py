"""Matches between two computer players, long enough to say which is stronger."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import thread_time
from typing import NamedTuple

from games.conquian import DECK, HouseRules, IllegalMove, State, deal

from .players import Bot, describe, find_player


class Foul(Exception):
    """A player raised an exception, or returned what is no legal move."""


class Played(NamedTuple):
    points: float  # for the first player: 1, an equal share of a draw, or 0
    seconds: tuple[list[float], list[float]]  # the CPU time of each player's decisions


@dataclass
class Tally:
    """A match from the first player's side."""

    points: list[float] = field(default_factory=list)  # the hands of each deal lie together
    seconds: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))
    seats: int = 2  # and so how many times each deal is played

    def add(self, hand: Played) -> None:
        self.points.append(hand.points)
        for mine, more in zip(self.seconds, hand.seconds, strict=True):
            mine.extend(more)

    @property
    def score(self) -> float:
        return fmean(self.points)

    @property
    def margin(self) -> float:
        """Half of the 95% interval. The hands of one deal share their luck, so are one sample."""
        deals = [
            fmean(self.points[n : n + self.seats]) for n in range(0, len(self.points), self.seats)
        ]
        return 1.96 * stdev(deals) / sqrt(len(deals))


def shuffled(rng: Random, rules: HouseRules) -> State:
    return deal(rng.sample(DECK, len(DECK)), rules)


def points_for(player: int, state: State) -> float:
    return 1 / state.rules.players if state.winner is None else float(state.winner == player)


def play_hand(players: Sequence[Bot], state: State, first_seat: int, seed: str) -> Played:
    """Play one hand, with the first player in `first_seat` and the second in every other seat."""
    # Each seat has its own random generator, so that no player can learn about the deck from it or
    # disturb another player's random choices.
    rngs = [Random(f"{seed} seat {seat}") for seat in range(state.rules.players)]
    seconds: tuple[list[float], list[float]] = ([], [])
    while (seat := state.to_move) is not None:
        who, view = int(seat != first_seat), state.view(seat)
        start = thread_time()
        try:
            move = players[who](view, rngs[seat])
        except (Exception, SystemExit) as error:
            raise Foul(f"A player failed: {describe(error)}") from error
        seconds[who].append(thread_time() - start)
        try:
            state = state.play(move)
        except (IllegalMove, AttributeError, TypeError) as error:
            why = error if isinstance(error, IllegalMove) else "Return one of view.legal_moves()."
            raise Foul(f"A player made an illegal move, {move}. {why}") from error
    return Played(points_for(first_seat, state), seconds)


def play_deal(names: Sequence[str], rules: HouseRules, seed: str) -> list[Played]:
    """One deal, played from every seat."""
    players, state = [find_player(name) for name in names], shuffled(Random(seed), rules)
    return [play_hand(players, state, seat, seed) for seat in range(rules.players)]


def play_match(
    names: Sequence[str], rules: HouseRules, deals: int, seed: int, workers: int | None = None
) -> Iterator[Played]:
    """Play the deals in parallel, and yield each hand.

    The order and the results are the same however many workers there are.
    """
    seeds = [f"arena {seed} {number}" for number in range(deals)]
    with ProcessPoolExecutor(workers) as pool:
        for hands in pool.map(partial(play_deal, names, rules), seeds, chunksize=25):
            yield from hands
