"""An open socket is not a person looking."""

from games.tables import joining, presence
from games.tables.models import WAITING, Stage
from games.tables.reading import load
from tests.games.tables.hands import DRAWN
from tests.lobby.steps import find_match, wait
from tests.sockets import version_of
from tests.tables import act, fields, gather, seat, url


def test_a_seeker_whose_page_is_hidden_is_called_and_dealt_in_on_returning(site, ana, beto):
    table = find_match(ana)
    socket = site.connect(url(table), ana)
    socket.send({"do": "away"})
    assert find_match(beto).stage in WAITING
    assert "data-called" in socket.shown()
    socket.send({"do": "looking"})
    assert load(pk=table.id).stage == Stage.PLAYING


def test_only_a_page_that_answers_its_beats_keeps_its_player_there(site, ana, beto, caro):
    table = gather(ana, beto, caro)
    looking, hidden, frozen = (site.connect(url(table), guest) for guest in (ana, beto, caro))
    hidden.send({"do": "away"})
    frozen.answers = False
    site.wait(25)
    assert [player.guest_id for player in presence.gone(table)] == [caro.pk]
    assert looking.shown().count(">away<") == 2


def test_a_stand_in_stays_while_a_hidden_page_connects_or_loads(site, ana, beto, caro):
    table = gather(beto, ana, caro, deck=DRAWN)
    wait(ana, 80)
    act(ana, table, "stand-in")
    beto.client.get(f"{url(table)}?away")
    socket = site.connect(url(table), beto, query="&away")
    site.wait(5)
    assert load(pk=table.id).hand.stand_ins[0] == "away"
    socket.send({"do": "looking"})
    assert load(pk=table.id).hand.stand_ins[0] is None


def test_a_pass_made_ahead_sends_the_mover_nothing(site, ana, beto):
    table = seat(ana, beto)
    mover, other = site.connect(url(table), ana), site.connect(url(table), beto)
    before = mover.shown()
    other.send({**fields(table, "pass-ahead"), "receipt": ""})
    other.next("receipt")
    assert load(pk=table.id).hand.plans[1]
    assert not mover.unread
    mover.send({"do": "sync"})
    assert mover.board() == before
    assert version_of(ana.client.get(url(table)).text) == version_of(before)


def test_a_watcher_is_said_to_be_watching_for_as_long_as_their_page_answers(site, ana, beto, caro):
    table = joining.watch(table=seat(ana, beto), guest=caro)
    player, watcher = site.connect(url(table), ana), site.connect(url(table), caro)
    site.wait(20)
    assert 'data-watching="1"' in player.shown()
    watcher.answers = False
    site.wait(25)
    assert 'data-watching="0"' in player.shown()
