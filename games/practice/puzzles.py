"""Puzzles as tables that are never stored, which one comes next, and who has solved which."""

import secrets
from functools import reduce

from django.db import transaction
from django.utils import timezone

from games.bots.puzzles import Difficulty, Puzzle, Task, find_puzzle
from games.conquian import State, deal
from games.guests.identity import lock_guest, remember
from games.guests.names import fields_of
from games.models import Guest, Hand, Kind, Participant, SolvedPuzzle, Status
from games.tables.deal import Deal
from games.tables.snapshot import Player, Snapshot

# How many a guest has solved when each difficulty begins: two rounds of the tasks, then three.
LADDER = {Difficulty.EASY: 0, Difficulty.MEDIUM: 6, Difficulty.HARD: 15}


def next_puzzle(guest: Guest, *, after: Task | None, difficulty: Difficulty | None) -> Puzzle:
    """The tasks take turns. Unless the guest has chosen, the difficulty rises as they solve."""
    solved, tasks = count_solved(guest), list(Task)
    turn = tasks.index(after) + 1 if after else solved
    earned = [each for each, least in LADDER.items() if solved >= least][-1]
    return find_puzzle(tasks[turn % len(tasks)], difficulty or earned, secrets.token_hex())


def count_solved(guest: Guest) -> int:
    return SolvedPuzzle.objects.filter(guest=guest.pk).count()


@transaction.atomic
def note_solved(guest: Guest, puzzle: Puzzle) -> None:
    """A puzzle counts once."""
    lock_guest(guest)
    solved = SolvedPuzzle(guest=guest, address=puzzle.address)
    SolvedPuzzle.objects.bulk_create([solved], ignore_conflicts=True)
    Guest.objects.filter(pk=guest.pk, kept_puzzle=puzzle.address).update(kept_puzzle="")


def keep(guest: Guest, puzzle: Puzzle) -> None:
    """Have an unsolved puzzle wait for a guest who is called away from it."""
    if not SolvedPuzzle.objects.filter(guest=guest.pk, address=puzzle.address).exists():
        remember(guest, kept_puzzle=puzzle.address)


def table_for(puzzle: Puzzle, guest: Guest, *, level: str) -> Snapshot:
    """The guest sits first, across from the computer's character of that level."""
    state = reduce(State.play, puzzle.moves, deal(puzzle.deck))
    hand = Hand(number=1, leader=state.mover, stacked=True)
    players = (Player(position=0, **fields_of(guest)), Player(position=1, level=level))
    return Snapshot(
        id=0,
        address="",
        kind=Kind.PUZZLE,
        status=Status.PLAYING,
        rules=state.rules,
        revision=0,
        active_at=timezone.now(),
        players=players,
        deal=Deal.of(hand, participants=[Participant() for _player in players], so_far=state),
    )
