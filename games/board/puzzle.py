"""A puzzle on the ordinary board, with its question where the news would be."""

from copy import copy

from games.bots.puzzles import Task
from games.models import Guest
from games.tables.snapshot import Snapshot

from . import Viewpoint, controls, draw_hand, markup, story
from .regions import Board, own_region, region


def viewpoint(table: Snapshot, guest: Guest, task: Task) -> Viewpoint:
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
        "turn": region("table/turn.html", **seen.deal.turn._asdict()),
        "actions": region("puzzles/onward.html", link=onward) if onward else controls.actions(seen),
        "log": story.log(seen, story.told(seen)),
        "news": own_region(markup.news, step=label, happened=said, asked=asked),
    }
    facts = {"status": "over" if onward else "your-move", "me": "0"}
    return draw_hand(seen, "table/board.html", facts, regions)
