"""An open socket is not a person looking."""

from games.models import Status
from games.tables.reading import load
from tests.games.tables.hands import DRAWN
from tests.lobby.steps import find_match, wait
from tests.servers import eventually
from tests.sockets import Socket, version_of
from tests.tables import act, fields, gather, seat, url


def settled(socket):
    """The board, once the server has dealt with all that this socket has sent."""
    socket.send({"do": "nonsense"})
    socket.next("refusal")
    socket.send({"do": "sync"})
    return socket.board()


def test_a_seeker_whose_page_is_hidden_is_called_and_dealt_in_on_returning(server, ana, beto):
    table = find_match(ana)
    with Socket(server, url(table), ana, query="&regions") as socket:
        socket.send({"do": "away"})
        settled(socket)
        assert find_match(beto).status == Status.WAITING
        assert "data-called" in settled(socket)
        socket.send({"do": "looking"})
        eventually(lambda: load(pk=table.id).status == Status.PLAYING)


def test_a_stand_in_stays_while_a_hidden_page_connects_or_loads(server, ana, beto, caro):
    table = gather(beto, ana, caro, deck=DRAWN)
    wait(ana, 80)
    act(ana, table, "stand-in")
    beto.client.get(f"{url(table)}?away")
    with Socket(server, url(table), beto, query="&away") as socket:
        settled(socket)
        assert load(pk=table.id).deal.stand_ins[0] == "away"
        socket.send({"do": "looking"})
        eventually(lambda: load(pk=table.id).deal.stand_ins[0] is None)


def test_a_pass_made_ahead_sends_the_mover_nothing(server, ana, beto):
    table = seat(ana, beto)
    with Socket(server, url(table), ana) as mover, Socket(server, url(table), beto) as other:
        settled(other)
        before, heard = settled(mover), len(mover.received)
        other.send({**fields(table, "pass-ahead"), "receipt": ""})
        other.next("receipt")
        assert load(pk=table.id).deal.plans[1]
        assert settled(mover) == before
        assert [list(message) for message in mover.received[heard:-1]] == [["refusal"]]
        assert version_of(ana.client.get(url(table)).text) == version_of(before)
