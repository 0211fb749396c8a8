"""The medium player: it counts its outs roughly, and ignores what the opponents may hold."""

from random import Random

from games.conquian import Act, Move, View

from . import greedy, outs

COUNT_ERROR = 0.7  # how far off a count may be, as a standard deviation of its logarithm


def play(view: View, rng: Random) -> Move:
    if view.can_cheat and not view.layouts():
        card = greedy.least_promising(view, ())
        if card and not greedy.promise(card, view.hand, (), view.dead):
            return Move(Act.SWAP, card)
    moves = outs.takes_and_pass(view)
    if len(moves) < 2 or _most_down_is_near(view):
        return greedy.play(view, rng)
    # Draw one error for each card and not for each move. Otherwise a throw that many layouts allow
    # would get many chances of a lucky error.
    errors = {card: rng.lognormvariate(0, COUNT_ERROR) for card in (None, *view.hand)}
    prospects = outs.prospects(view, moves)
    return max(moves, key=lambda move: prospects[move] * errors[move.card])


def _most_down_is_near(view: View) -> bool:
    """Whether most down is in play, with at most two turns each left.

    By then, cards on the table are worth more than outs.
    """
    return view.rules.most_down and view.stock_count <= 2 * view.rules.players
