"""Ways in which a table could leave someone with no button that helps."""

from games.policies import Kind
from games.tables import calls, presence
from games.tables.reading import load
from tests.clock import clock
from tests.tables import act, seat, url


def test_the_next_hand_is_dealt_when_a_stranger_who_said_yes_regains_their_signal(ana, beto):
    table = seat(ana, beto, kind=Kind.LISTED)
    act(ana, table, "resign")
    act(ana, table, "rematch")
    clock.move(seconds=20)
    beto.client.get(url(table))
    act(beto, table, "rematch")

    presence.stay([table.player_for(ana.pk).seat_id])  # her socket answers the heartbeat again

    calls.settle_calls()
    assert load(pk=table.id).hand.number == 2
