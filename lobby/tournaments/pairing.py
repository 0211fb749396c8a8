"""Who plays whom in a round.

Every possible table has a cost, and rustworkx finds the cheapest way to seat everybody. From the
gravest down, the costs are: meeting again, giving the computer to anyone but the lowest, and a
difference in points.
"""

import random
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

import rustworkx

from .standings import Meeting, standings

COMPUTER = -1  # takes the place of an entrant when their number is odd

# Each is more than all the lesser costs of a round can add up to.
REPEAT, PLACE_ABOVE_LOWEST = 10**10, 10**7
ATTEMPTS = 100  # at planning the later rounds

Pair = frozenset[int]
Costs = Mapping[Pair, int]


def most_rounds(entrants: int) -> int:
    """How many rounds can be played before someone must meet an opponent again."""
    return entrants if entrants % 2 else entrants - 1


def pair(
    entrants: Sequence[int],
    present: Collection[int],
    meetings: Sequence[Meeting],
    *,
    rounds_after: int,
    lot: random.Random,
) -> list[Meeting]:
    """Seat those of the entrants who are present, with the leaders' table first."""
    ranked = standings(lot.sample(entrants, len(entrants)), meetings)  # the lot breaks ties
    points = {each.entrant: each.points for each in ranked if each.entrant in present}
    order = list(points)
    players = [*order, COMPUTER] if len(order) % 2 else order
    met = Counter(map(_pair_at, meetings))
    costs = dict(_costs(points, met))
    pairs = _cheapest(players, costs)
    if rounds_after and _is_tight(players, met, rounds_after):
        pairs = _avoid_dead_end(players, costs, pairs, _unmet(players, met), rounds_after, lot)
    tables = sorted(sorted(map(players.index, each)) for each in pairs)
    return [Meeting(order[a], order[b] if b < len(order) else None) for a, b in tables]


def has_repeat(meetings: Sequence[Meeting]) -> bool:
    return len(set(map(_pair_at, meetings))) < len(meetings)


def may_need_repeat(entrants: Collection[int], meetings: Sequence[Meeting], rounds: int) -> bool:
    """Whether no way can be found for these entrants to play that many more rounds without one."""
    if len(entrants) < 2 or rounds < 1:
        return False
    players = (*sorted(entrants), *[COMPUTER] * (len(entrants) % 2))
    return _has_no_plan(players, frozenset(map(_pair_at, meetings)), rounds)


@lru_cache(maxsize=64)  # it is asked again whenever a hand ends
def _has_no_plan(players: tuple[int, ...], met: frozenset[Pair], rounds: int) -> bool:
    is_tight = _is_tight(players, met, rounds - 1)
    return is_tight and not _plan(players, _unmet(players, met), rounds, random.Random(0))


def _pair_at(meeting: Meeting) -> Pair:
    return frozenset((meeting.first, COMPUTER if meeting.second is None else meeting.second))


def _unmet(players: Sequence[int], met: Collection[Pair]) -> set[Pair]:
    return {frozenset(two) for two in combinations(players, 2)}.difference(met)


def _is_tight(players: Sequence[int], met: Collection[Pair], rounds_after: int) -> bool:
    """While each player has half of the field left to meet, a round with no repeat exists."""
    field = set(players)
    most_met = max(Counter(p for two in met if two <= field for p in two).values(), default=0)
    return len(players) - 1 - most_met - rounds_after < len(players) / 2


def _costs(points: Mapping[int, int], met: Counter[Pair]) -> Iterator[tuple[Pair, int]]:
    """`points` runs from the highest entrant to the lowest."""
    for one, other in combinations(points, 2):
        times = met.get(two := frozenset((one, other)), 0)
        yield two, REPEAT * bool(times) + times + (points[one] - points[other]) ** 2
    if len(points) % 2:
        against_computer = [frozenset((entrant, COMPUTER)) for entrant in reversed(list(points))]
        least = min(met[two] for two in against_computer)
        for height, two in enumerate(against_computer):
            if met[two] == least:
                yield two, PLACE_ABOVE_LOWEST * height


def _cheapest(players: Sequence[int], costs: Costs) -> set[Pair]:
    """The cheapest of the ways to seat as many players as possible."""
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    nodes = dict(zip(players, graph.add_nodes_from(players), strict=True))
    dearest = max(costs.values(), default=0)
    for (one, other), cost in costs.items():
        graph.add_edge(nodes[one], nodes[other], dearest + 1 - cost)
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return {frozenset((graph[one], graph[other])) for one, other in matched}


def _avoid_dead_end(
    players: Sequence[int],
    costs: Costs,
    best: set[Pair],
    unmet: set[Pair],
    rounds_after: int,
    lot: random.Random,
) -> set[Pair]:
    """In a small field the best round may force a repeat later. Then take the next best.

    For instance, six players who have met across two groups of three have no fourth round.
    """
    if _plan(players, unmet - best, rounds_after, lot):
        return best
    if not (plan := _plan(players, unmet, rounds_after + 1, lot)):
        return best  # a repeat is coming whatever is done now
    without_one = ({p: cost for p, cost in costs.items() if p != gone} for gone in best)
    others = [*(_cheapest(players, fewer) for fewer in without_one), *plan]
    allowed = unmet & costs.keys()
    usable = [each for each in others if len(each) == len(best) and each <= allowed]
    for each in sorted(usable, key=lambda pairs: sum(costs[two] for two in pairs)):
        if each in plan or _plan(players, unmet - each, rounds_after, lot):
            return each
    return best


def _plan(
    players: Sequence[int], unmet: set[Pair], rounds: int, lot: random.Random
) -> list[set[Pair]]:
    """That many rounds with no repeat, found by drawing lots. Empty if none were found."""
    if any(sum(player in two for two in unmet) < rounds for player in players):
        return []
    for _attempt in range(ATTEMPTS):
        left, plan = set(unmet), list[set[Pair]]()
        for _round in range(rounds):
            plan.append(_cheapest(players, {two: lot.randrange(100) for two in left}))
            left -= plan[-1]
        if 2 * sum(map(len, plan)) == rounds * len(players):
            return plan
    return []
