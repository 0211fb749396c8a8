"""Legal play that costs the client little."""

import random

from games.conquian import DECK, Act, deal, parse_card

EAGERNESS = 0.8  # how often a player who may take or force does so


def shuffled():
    return " ".join(map(str, random.sample(DECK, len(DECK))))


def dealt(deck):
    return deal(map(parse_card, deck.split()))


def choose(state):
    moves = state.legal_moves()
    bold = [move for move in moves if move.act in (Act.TAKE, Act.FORCE)]
    meek = [move for move in moves if move.act in (Act.PASS, Act.ALLOW)]
    return random.choice(bold if bold and (not meek or random.random() < EAGERNESS) else meek)


def played_out(deck):
    """A whole hand: its moves in notation, and the state before each of them and after the last."""
    moves, states = [], [dealt(deck)]
    while states[-1].to_move is not None:
        move = choose(states[-1])
        moves.append(str(move))
        states.append(states[-1].play(move))
    return moves, states
