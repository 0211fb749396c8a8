"""Anyone present can get the table moving again, with only the buttons that their board offers.

Moving means that a move is made, a hand ends or a hand is dealt. Nobody else lifts a finger: the
others either vanish, or leave their pages as they are. All of it is undone afterwards.
"""

from games.refusals import Refusal
from games.tables.models import WAITING

from .boards import Board, broadcast_of
from .playing import moves_for

MOST_TRIES = 12
WAITS = (16, 601)  # seconds: longer than a call, and longer than anyone else is waited for
# From the most direct. Resigning is left out, since it would make any hand look as if it can move.
REMEDIES = ("back", "claim", "stand-in", "end-hand", "go-on", "rematch", "deal", "seats")


def check_can_get_moving(world, guest, table_id, *, others_leave):
    row = world.tables[table_id]
    # A watcher may not end a hand while one of its players is looking.
    others_leave = others_leave or (row.stage == "playing" and guest.pk in row.watchers)
    with world.imagined():
        start, tried = _progress(world.snapshot(table_id)), []
        world.look(guest, table_id)
        if others_leave:  # without a word, as when a phone dies
            world.pages = {guest.pk: world.pages[guest.pk]}
        for _try in range(MOST_TRIES):
            table = world.snapshot(table_id)
            if not table.member(guest.pk):
                assert not tried, f"{guest} lost their place while looking, after {tried}."
                return  # they came back too late for a call
            if _progress(table) != start or table.level_to_move:
                return
            board = Board(broadcast_of(table), guest)
            tried.append(_try_something(world, board, tried))
        raise AssertionError(f"{guest} cannot get the table moving, after {tried}.")


def _progress(table):
    return table.hand and (table.hand.turn, table.hand.ending, table.hand.plans)


def _try_something(world, board, tried):
    guest, table = board.guest, board.table
    if board.offers("join-table") and "deal" not in board.buttons:
        world.post(guest, "sit", table.id, f"/t/{table.slug}/join/")
        return "sit"
    if do := _best_button(board):
        outcome = world.send(guest, table, board.form(do))
        assert not isinstance(outcome, Refusal), f"{do} was offered, and refused: {outcome}"
        return do
    seconds = WAITS[0] if table.called_at and table.stage in WAITING else WAITS[1]
    world.wait(seconds)
    return f"wait {seconds}"


def _best_button(board):
    me = board.table.player_for(board.guest.pk)
    if board.is_my_move:
        return str(moves_for(board.table, me.position)[0])
    if remedy := next((do for do in REMEDIES if do in board.buttons), None):
        return remedy
    if board.table.called_at:
        return None
    # A player needs an opponent, and a watcher needs a seat.
    wanted = " 0 easy" if me else " free"
    return next((do for do in board.buttons if do.endswith(wanted)), None)
