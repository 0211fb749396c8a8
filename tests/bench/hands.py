"""Choosing legal moves at little cost to the benchmark's own process."""

import random

from games.conquian import DECK, Act, HouseRules, deal, parse_card

EAGERNESS = 0.8  # how often a player who may take or force does so


def shuffled():
    return " ".join(map(str, random.sample(DECK, len(DECK))))


def rules_for(players):
    return HouseRules() if players == 2 else HouseRules(hand_size=8, players=players)


def dealt(deck, rules):
    return deal(map(parse_card, deck.split()), rules)


def choose(state):
    moves = state.legal_moves()
    bold = [move for move in moves if move.act in (Act.TAKE, Act.FORCE)]
    meek = [move for move in moves if move.act in (Act.PASS, Act.ALLOW)]
    return random.choice(bold if bold and (not meek or random.random() < EAGERNESS) else meek)


def played_out(deck, rules=HouseRules()):
    """A whole hand: its moves in notation, and the state before each of them and after the last."""
    moves, states = [], [dealt(deck, rules)]
    while states[-1].to_move is not None:
        move = choose(states[-1])
        moves.append(str(move))
        states.append(states[-1].play(move))
    return moves, states
