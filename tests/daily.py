"""Playing the deals of the day, in tests."""

from asgiref.sync import async_to_sync

from games.bots import hard
from games.computer import turn as computer
from games.tables.reading import load

from .tables import fields, play, url


def next_deal(guest):
    return load(address=guest.client.post("/daily/").url.split("/")[2])


def play_out(table, bot=hard.play):
    """The guest plays as that bot would, and the computer as it does on the site."""
    table = load(pk=table.id)
    while not table.deal.ending:
        state = table.deal.state
        view = state.view(state.mover)
        if table.level_to_move:
            move = async_to_sync(computer.decide)(table.level_to_move, view, table.deal.seed)
        else:
            move = bot(view, None)
        table = play(table, str(move))
    return table


def resign(guest, table):
    guest.client.post(url(table), fields(table, "resign"))
    return load(pk=table.id)
