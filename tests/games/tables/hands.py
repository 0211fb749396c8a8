"""Whole hands of three, to play at a table."""

from games.conquian import HouseRules
from games.tables.reading import load
from tests.tables import act, play, restack

RULES = HouseRules(8, players=3)
# Three hands of eight with no meld among them, and a stock that is passed to its end.
DRAWN = " ".join(
    [
        "1o 2c 3e 4b 5o 6c 7e 10b",
        "1c 2e 3b 4o 5c 6e 7b 10o",
        "1e 2b 3o 4c 5e 6b 7o 10c",
        "11o 11c 11e 11b 12o 12c 12e 12b 1b 2o 3c 4e 5b 6o 7c 10e",
    ]
)
# The leader lays all nine on the first card.
WON = " ".join(
    [
        "1o 2o 3o 4c 5c 6c 7e 7b",
        "1c 2e 3b 4o 5b 6e 10b 10o",
        "1e 2b 3c 4b 5e 6b 7c 10c",
        "7o 11o 11c 11e 11b 12o 12c 12e 12b 1b 2c 3e 4e 5o 6o 10e",
    ]
)
WIN = "take 1o-2o-3o 4c-5c-6c 7o-7e-7b"


def won_by(table, position):
    return play(restack(table, WON, leader=position), WIN)


def drawn(table):
    return play(restack(table, DRAWN), *["pass"] * 48)


def next_hand(table, *guests):
    for guest in guests:
        act(guest, table, "rematch")
    return load(pk=table.id)
