"""Pairing and standings, as pure functions, for fields of every size."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from lobby.tournaments.pairing import most_rounds, pair
from lobby.tournaments.standings import Meeting, mean_given_up, standings


def played(meeting, lot):
    first = lot.randint(0, 8)
    return meeting._replace(first_points=first, second_points=8 - first)


def met_in(meetings):
    return Counter(frozenset(each[:2]) for each in meetings)


def repeats(tables, met):
    return sum(bool(met[frozenset(each[:2])]) for each in tables if each[1] is not None)


def every_way(players):
    """Every way to seat an even number, found without the library."""
    if not players:
        yield []
    for other in players[1:]:
        for rest in every_way([each for each in players[1:] if each != other]):
            yield [(players[0], other), *rest]


def rounds_of(size, seed, *, churn):
    """Each round of a tournament, with what was known when it was paired."""
    lot, entrants, meetings = random.Random(seed), list(range(size)), []
    rounds = min(9, most_rounds(size))
    for number in range(1, rounds + 1):
        if churn and len(entrants) < 128 and lot.random() < 0.3:
            entrants.append(len(entrants))
        present = [each for each in entrants if not churn or lot.random() > 0.2]
        tables = pair(entrants, present, meetings, rounds_after=rounds - number, lot=lot)
        yield list(entrants), present, list(meetings), tables
        meetings += [played(each, lot) for each in tables]


@pytest.mark.parametrize("size", [*range(3, 20), 33, 64, 127, 128])
def test_a_field_that_stays_never_meets_twice(size):
    for seed in range(6 if size < 13 else 1):
        for _entrants, _present, before, tables in rounds_of(size, seed, churn=False):
            assert not met_in(before).keys() & met_in(tables).keys(), seed


@pytest.mark.parametrize("size", [3, 4, 5, 6, 7, 8, 9, 16, 41, 128])
def test_with_late_entries_and_drop_outs(size):
    for seed in range(8 if size < 10 else 1):
        for entrants, present, before, tables in rounds_of(size, seed, churn=True):
            seated = [each for table in tables for each in table[:2] if each is not None]
            assert sorted(seated) == present
            met = met_in(before)
            byes = {each: met[frozenset((each, None))] for each in present}
            for table in tables:
                assert table.second is not None or byes[table.first] == min(byes.values())
            if len(present) > 10:
                assert repeats(tables, met) == 0
            else:
                ways = every_way([*present, None] if len(present) % 2 else present)
                fair = (
                    way
                    for way in ways
                    if all(b is not None or byes[a] == min(byes.values()) for a, b in way)
                )
                assert repeats(tables, met) == min(repeats(way, met) for way in fair), seed
            scored = sum(points for each in before for _, _, points in each.sides())
            assert sum(each.points for each in standings(entrants, before)) == scored


def test_a_second_round_is_as_near_in_points_as_any_other():
    for seed in range(20):
        lot, entrants = random.Random(seed), list(range(8))
        before = [
            played(each, lot) for each in pair(entrants, entrants, [], rounds_after=1, lot=lot)
        ]
        points = {each.entrant: each.points for each in standings(entrants, before)}

        def distance(tables, points=points):
            return sum((points[each[0]] - points[each[1]]) ** 2 for each in tables)

        fresh = (way for way in every_way(entrants) if not repeats(way, met_in(before)))
        tables = pair(entrants, entrants, before, rounds_after=0, lot=lot)
        assert distance(tables) == min(map(distance, fresh))
        assert points[tables[0].first] == max(points.values())


def test_the_first_round_is_by_lot():
    draws = (pair(range(5), range(5), [], rounds_after=3, lot=random.Random(n)) for n in range(40))
    assert {tables[-1].first for tables in draws} == set(range(5))


def test_the_computer_goes_to_the_lowest_who_has_had_it_least():
    before = [Meeting(0, 1, 8, 0), Meeting(2, 3, 5, 3), Meeting(4, None, 0, 8)]
    tables = pair(range(5), range(5), before, rounds_after=0, lot=random.Random(1))
    assert tables[-1] == Meeting(1, None)


def test_places_go_by_points_then_opponents_and_are_then_shared():
    meetings = [Meeting(0, 1, 4, 4), Meeting(2, 3, 7, 0), Meeting(4, None, 4, 4)]
    assert standings(range(6), meetings) == [
        (2, 7, 0, 1),
        (0, 4, 4, 2),
        (1, 4, 4, 2),
        (4, 4, Fraction(19, 5), 4),
        (3, 0, 7, 5),
        (5, 0, 0, 6),
    ]


def test_best_play_needs_half_of_the_hands():
    assert mean_given_up({0: [0.5, 0.25], 1: [0.0], 2: []}, hands=4) == {0: 0.375}
