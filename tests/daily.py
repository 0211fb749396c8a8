"""Playing the deals of the day, in tests."""

from random import Random

from games.bots import hard
from games.tables.reading import load

from .tables import fields, play, url


def next_deal(guest):
    return load(address=guest.client.post("/daily/").url.split("/")[2])


def play_out(table, bot=hard.play):
    """The guest plays as that bot would, and the computer as it does on the site."""
    table = load(pk=table.id)
    while not table.deal.ending:
        state = table.deal.state
        player = hard.play if table.level_to_move else bot
        move = player(state.view(state.mover), Random(table.deal.seed))
        table = play(table, str(move))
    return table


def resign(guest, table):
    guest.client.post(url(table), fields(table, "resign"))
    return load(pk=table.id)
