"""Ways in which a table could leave someone with no button that helps."""

from games.models import Kind
from games.tables import presence
from tests.lobby.steps import elapse
from tests.tables import act, seat, url


def test_the_next_hand_is_offered_when_a_stranger_who_said_yes_regains_their_signal(ana, beto):
    table = seat(ana, beto, kind=Kind.RANDOM)
    act(ana, table, "resign")
    act(ana, table, "rematch")
    elapse(seconds=20)
    beto.client.get(url(table))
    act(beto, table, "rematch")

    presence.stay([table.player_for(ana.pk).seat_id])  # her socket answers the pulse again

    assert 'value="rematch"' in beto.client.get(url(table)).text
    assert act(beto, table, "rematch").deal.number == 2
