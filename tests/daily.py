"""Playing the deals of the day, in tests."""

from random import Random

from games.bots import hard
from games.tables.reading import load

from .tables import fields, make_move, url

# By the deal's number. With each of these, hard beats itself and greedy loses to it.
DECKS = {
    1: "4o 1b 4e 7b 6b 3c 3b 7e 2b 4b 2c 4c 12e 1o 10c 6e 12c 10b 1c 5c"
    " 3e 11b 10o 6o 7c 11e 2o 5b 11o 5o 11c 1e 10e 7o 12o 12b 6c 5e 2e 3o",
    2: "11c 5b 5o 4e 12c 6e 1b 2c 7c 4b 11e 3b 5c 6c 3o 6o 1c 3c 10b 1o"
    " 4o 12e 5e 12b 11b 10e 2b 3e 7b 7o 1e 11o 10c 2o 2e 6b 7e 4c 12o 10o",
    3: "6e 11o 10b 12o 12b 3c 4b 1c 2c 7o 10e 11b 2b 6b 7b 1o 5c 4c 5b 3b"
    " 10c 11c 7e 6c 12c 4e 3e 1e 10o 5e 7c 4o 2e 12e 6o 2o 11e 1b 5o 3o",
}


def next_deal(guest):
    return load(slug=guest.client.post("/daily/").url.split("/")[2])


def play_out(table, bot=hard.play):
    """The guest plays as that bot would, and the computer as it does on the site."""
    table = load(pk=table.id)
    while not table.hand.ending:
        state = table.hand.state
        player = hard.play if table.level_to_move else bot
        table = make_move(table, player(state.view(state.mover), Random(table.hand.seed)))
    return table


def resign(guest, table):
    guest.client.post(url(table), fields(table, "resign"))
    return load(pk=table.id)
