"""A position from a replay, played again against the computer."""

from games.models import Hand
from games.tables.reading import load
from tests.conquian.positions import RECORDED
from tests.tables import seat_recorded


def try_again(guest, table, number):
    return guest.client.post(f"/r/{table.deal.address}/again/", {"move": number})


def test_i_get_my_own_cards_back(ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0], None)
    for player, guest in enumerate((ana, beto)):
        again = load(address=try_again(guest, table, 20).url.split("/")[2])
        assert again.deal.player_at(again.player_for(guest.pk).position) == player
        assert (again.deal.turn.number, again.deal.stacked) == (20, True)
        assert Hand.objects.get(table=again.id).retry_of_id == table.deal.address
