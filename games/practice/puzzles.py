"""Puzzles: which one comes next, its table, which is never stored, and what is said of it."""

import secrets
from collections.abc import Sequence
from copy import copy
from functools import reduce

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board import controls, story
from games.board.drawing import draw_hand
from games.board.regions import Board, news_html, own_region, region
from games.board.viewpoint import Viewpoint
from games.bots.puzzles import Difficulty, Miss, Puzzle, Slip, Task, find_puzzle, outs_after
from games.conquian import Card, Move, State, deal
from games.guests.identity import lock_guest, remember
from games.guests.models import Guest
from games.guests.names import fields_of
from games.policies import Kind
from games.tables.hand import Hand
from games.tables.models import HandRow, Participant, Stage
from games.tables.table import Player, Table
from games.text.cards import card_name
from games.text.narration import listed

from .models import SolvedPuzzle

# How many a guest has solved when each difficulty begins: two rounds of the tasks, then three.
LADDER = {Difficulty.EASY: 0, Difficulty.MEDIUM: 6, Difficulty.HARD: 15}


def choose_next(guest: Guest, *, after: Task | None, difficulty: Difficulty | None) -> Puzzle:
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


def table_for(puzzle: Puzzle, guest: Guest, *, level: str) -> Table:
    """The guest sits first, across from the computer's character of that level."""
    state = reduce(State.play, puzzle.moves, deal(puzzle.deck))
    hand = HandRow(number=1, leader=state.mover, stacked=True)
    players = (Player(position=0, **fields_of(guest)), Player(position=1, level=level))
    return Table(
        id=0,
        slug="",
        kind=Kind.PUZZLE,
        stage=Stage.PLAYING,
        rules=state.rules,
        revision=0,
        active_at=timezone.now(),
        players=players,
        hand=Hand.of(hand, participants=[Participant() for _player in players], so_far=state),
    )


def viewpoint(table: Table, guest: Guest, task: Task) -> Viewpoint:
    """With none of the helps that would give the answer away."""
    unhelped = copy(guest)
    unhelped.helps = unhelped.pass_for_me = False
    seen = Viewpoint(table, unhelped)
    if task is Task.WIN:
        seen.ways = []
    return seen


def draw_puzzle(seen: Viewpoint, *, label: str, said: str, asked: str, onward: str = "") -> Board:
    """Once it is solved, `onward` is the link to the next."""
    regions = {
        "turn": region("table/turn.html", **seen.hand.turn._asdict()),
        "actions": region("puzzles/onward.html", link=onward) if onward else controls.actions(seen),
        "log": story.log(seen, story.told(seen)),
        "news": own_region(news_html, step=label, happened=said, asked=asked),
    }
    facts = {"status": "over" if onward else "your-move", "me": "0"}
    return draw_hand(seen, "table/board.html", facts, regions)


def ask(task: Task, opponent: str) -> str:
    match task:
        case Task.WIN:
            return _("Win this turn. You will have to regroup your melds.")
        case Task.OUTS:
            return _("Find the move that leaves you the most unseen cards to win with.")
        case Task.SAFE:
            sentence = _("Take the card, and throw one that %(name)s cannot take with any hand.")
            return sentence % {"name": opponent}


def why_right(puzzle: Puzzle, move: Move, opponent: str) -> str:
    if puzzle.task is Task.WIN:
        return _("Every card is in a meld.")
    if puzzle.task is Task.OUTS:
        cards = _named(outs_after(puzzle.view)[move])
        return _("Your winning cards: %(cards)s.") % {"cards": cards}
    assert move.card
    parts = {"name": opponent, "card": card_name(move.card)}
    return _("There is no way for %(name)s to meld %(card)s.") % parts


def why_wrong(miss: Miss, move: Move, opponent: str) -> str:
    parts = {"cards": _named(miss.cards), "count": len(miss.cards), "most": miss.number}
    match miss.slip:
        case Slip.PASSED:
            return _("This one is solved by taking the card.")
        case Slip.CARDS_LEFT:
            return _("To win you must also lay down %(cards)s.") % parts
        case Slip.FEWER_OUTS if not miss.cards:
            return _("No card would win for you then. The best move leaves %(most)s.") % parts
        case Slip.FEWER_OUTS:
            sentence = ngettext(
                "That leaves %(count)s winning card: %(cards)s. The best move leaves %(most)s.",
                "That leaves %(count)s winning cards: %(cards)s. The best move leaves %(most)s.",
                len(miss.cards),
            )
            return sentence % parts
        case Slip.CAN_TAKE:
            assert move.card
            parts.update(name=opponent, card=card_name(move.card))
            if miss.cards:
                return _("%(name)s might hold %(cards)s, and then could take %(card)s.") % parts
            return _("%(name)s can take %(card)s with only the cards on their table.") % parts


def _named(cards: Sequence[Card]) -> str:
    return listed([card_name(card) for card in cards])
