"""Making moves. The computer's are chosen here too, since its real players think too slowly."""

from games.conquian import Act, Move, Phase
from tests.tables import make_move


def moves_for(table, position):
    """What a player who is awaited may do. In a cambio that need not be their turn."""
    state, player = table.hand.state, table.hand.player_at(position)
    if state.phase is Phase.CAMBIO:
        return [Move(Act.GIVE, card) for card in state.hands[player]]
    return state.legal_moves()


def hasty_move(table):
    """A win if there is one, or else the first move, which is a pass where one is allowed."""
    moves = table.hand.state.legal_moves()
    return next((move for move in moves if move.act is Act.TAKE and not move.card), moves[0])


def play_out(table):
    while table.mover:
        table = make_move(table, hasty_move(table))


def play_computers(table):
    while table.level_to_move:
        table = make_move(table, hasty_move(table))
