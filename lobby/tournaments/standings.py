"""Places, from the points scored at each table. Entrants are given by any distinct numbers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple


class Meeting(NamedTuple):
    """One round at one table."""

    first: int
    second: int | None  # None is the computer
    first_points: int = 0
    second_points: int = 0

    def opponent_of(self, entrant: int) -> int | None:
        return self.second if entrant == self.first else self.first

    def sides(self) -> Iterator[tuple[int, int | None, int]]:
        """Each entrant, with their opponent and their own points."""
        yield self.first, self.second, self.first_points
        if self.second is not None:
            yield self.second, self.first, self.second_points


class Standing(NamedTuple):
    entrant: int
    points: int
    opponents_points: Fraction
    place: int


def standings(entrants: Sequence[int], meetings: Iterable[Meeting]) -> list[Standing]:
    """Best first: by points, and then by opponents' points.

    The computer counts as the mean of those who have played, so entering moves nobody. The meetings
    may name others, who get no place. Those who are level share a place, in the order given.
    """
    sides = [side for meeting in meetings for side in meeting.sides()]
    points, opposed = Counter[int](), Counter[int]()
    for entrant, _opponent, scored in sides:
        points[entrant] += scored
    # Everything is multiplied by the size of the field, so that the mean is a whole number.
    field, total = len(points) or 1, points.total()
    for entrant, opponent, _scored in sides:
        opposed[entrant] += total if opponent is None else points[opponent] * field
    ranked, places = list[Standing](), dict[tuple[int, int], int]()
    for entrant in sorted(entrants, key=lambda each: (-points[each], -opposed[each])):
        place = places.setdefault((points[entrant], opposed[entrant]), len(ranked) + 1)
        ranked.append(Standing(entrant, points[entrant], Fraction(opposed[entrant], field), place))
    return ranked


def mean_given_up(given_up: Mapping[int, Sequence[float]], hands: int) -> dict[int, float]:
    """The mean score given up a hand, for those who played out at least half of that many."""
    return {
        entrant: sum(scores) / len(scores)
        for entrant, scores in given_up.items()
        if scores and 2 * len(scores) >= hands
    }
