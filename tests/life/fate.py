"""Chance and the shuffle, in the test's hands so that every run is the same."""

from contextlib import contextmanager
from random import Random
from unittest.mock import patch

from games.conquian import DECK, parse_card
from games.tables.lifecycle import Start
from tests.clock import START, clock

# Whoever holds the first eight, nine or ten of these can lay them all with the seven of coins.
WINNING_HAND = [parse_card(text) for text in "1o 2o 3o 4c 5c 6c 7e 7b 4o 5o".split()]  # noqa: SIM905
WINNING_CARD = parse_card("7o")


class Fate:
    def __init__(self):
        self.random = Random(0)

    @contextmanager
    def in_control(self):
        clock.set(START)
        with patch("games.tables.lifecycle.shuffled", self.shuffled):
            yield self

    def shuffled(self, table):
        """Most decks let someone win on the first card, so that a few steps can play a match."""
        size, players = table.rules.hand_size, table.rules.players
        deck, leader = self.random.sample(DECK, len(DECK)), self.random.randrange(players)
        if self.random.random() < 0.85:
            winner = self.random.choice([0, 0, 0, 1, players - 1])  # a position
            hand, top = WINNING_HAND[:size], size * ((winner - leader) % players)
            deck = [card for card in deck if card not in (*hand, WINNING_CARD)]
            deck[top:top] = hand
            deck.insert(size * players, WINNING_CARD)
        return Start(" ".join(map(str, deck)), leader)
