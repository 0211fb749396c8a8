import re
from io import StringIO
from math import hypot

import pytest
from django.core.management import CommandError, call_command

from games.bots import fitting, network
from games.bots.arena import Tally, play_match
from games.bots.hard import Brain, candidates, weigh
from games.conquian import PLAYER_COUNTS, Act, HouseRules, Move
from tests.bench.skill import TABLES

from .positions import after, position


def run(*arguments):
    call_command(*arguments, stdout=(output := StringIO()))
    return output.getvalue()


def results(output):
    return [int(n) for n in re.search(r"(\d+) wins, (\d+) draws, (\d+) l", output).groups()]


def match(player, opponent, deals, rules=HouseRules(), **options):
    tally = Tally(seats=rules.players)
    for hand in play_match((player, opponent), rules, deals, **{"seed": 0, **options}):
        tally.add(hand)
    return tally


def always_force(view, rng):
    return Move(Act.FORCE)


@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_playing_every_seat_cancels_the_luck_of_the_deal(players):
    tally = match("easy", "easy", 30, HouseRules(8, players=players))
    assert (tally.score, tally.margin) == pytest.approx((1 / players, 0))
    assert set(tally.points) == {0, 1 / players, 1}


@pytest.mark.parametrize(("players", "hands"), [(3, 42), (4, 40)])
def test_the_arena_seats_three_or_four(players, hands):
    command = ("arena", "easy", "greedy", "--hands=40", f"--players={players}")
    output = run(*command)
    wins, draws, losses = results(output)
    assert f"easy against {players - 1} of greedy, {hands} hands" in output
    assert wins + draws + losses == hands
    assert f"score {(wins + draws / players) / hands:.1%} ±" in output
    assert results(run(*command, "--most-down"))[1] < draws


def test_results_follow_from_the_seed_alone():
    points = match("easy", "greedy", 30, workers=1).points
    assert points == match("easy", "greedy", 30, workers=2).points
    assert points != match("easy", "greedy", 30, seed=1).points


def test_the_interval_is_taken_over_deals():
    tally = Tally(points=[1, 1, 0, 0, 1, 0, 0.5, 0.5])
    assert tally.score == 0.5
    assert tally.margin == pytest.approx(1.96 * (1 / 6) ** 0.5 / 2)


@pytest.mark.parametrize(("stronger", "weaker"), [("hard", "medium"), ("medium", "easy")])
def test_the_levels_are_in_order(stronger, weaker):
    """The stronger is ahead at each size of table, and over the three by more than chance."""
    tallies = [match(stronger, weaker, 25, rules, workers=1) for rules in TABLES]
    leads = [tally.score - 1 / tally.seats for tally in tallies]
    assert min(leads) > 0
    assert sum(leads) > hypot(*(tally.margin for tally in tallies))


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["nobody", "greedy"], "nobody is not one of easy"),
        (["greedy", "games.bots.LEVELS"], "not a function"),
        (["easy", "greedy", "--hands=7"], "must be even"),
        (["easy", "greedy", "--players=4", "--hand-size=10"], "only 8 with four"),
        (["easy", "greedy", "--workers=0"], "at least 1"),
        ([f"{__name__}.always_force", "greedy", "--hands=4"], "illegal move"),
        (["nowhere.py", "greedy"], "No such file"),
    ],
)
def test_the_arena_says_what_is_wrong(arguments, complaint):
    with pytest.raises(CommandError, match=complaint):
        run("arena", *arguments)


def test_fitting_makes_weights_that_can_play(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "TASKS_A_ROUND", 1)
    monkeypatch.setattr(fitting, "HANDS_A_TASK", 10)
    monkeypatch.setattr(fitting, "BATCHES_A_ROUND", 5)
    with pytest.raises(CommandError, match="has none"):
        run("fit", "judge", f"--folder={tmp_path}")
    for name in ("guesser", "judge"):  # the guesser's other name
        run("fit", name, "--rounds=2", f"--folder={tmp_path}")
    first = network.load("judge", tmp_path)[0]
    run("fit", "both", "--resume", "--seed=1", "--rounds=1", f"--folder={tmp_path}")
    assert 0 < abs(network.load("judge", tmp_path)[0] - first).max() < 0.01
    brain = Brain(*(network.load(name, tmp_path) for name in Brain._fields))
    view = after(position("1o 2o 5c 5e 5b 12c 7c 1b 10e 11e", "3o"))
    scores = [option.score for option in weigh(view, candidates(view), brain)]
    assert 0 < scores[-1] < scores[0] < 1
