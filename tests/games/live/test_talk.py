"""Table talk."""

import re
from contextlib import ExitStack
from itertools import product

import pytest
from websockets.exceptions import ConnectionClosed

from games.live.socket import GONE
from games.policies import Kind
from games.refusals import Refusal
from games.rooms import lines, members
from games.tables import joining
from games.tables.reading import load
from tests.clock import clock
from tests.tables import act, fields, gather, new_guest, seat, url


def test_a_phrase_is_heard_in_each_readers_language_and_makes_no_move_stale(site, ana, beto):
    table = seat(ana, beto)
    with site.connect(url(table), ana) as hers, site.connect(url(table), beto, "es") as his:
        hers.board(), his.board()
        his.send({"do": "say luck"})
        assert hers.next("talk") == {"position": 1, "text": "Good luck!"}
        assert "suerte" in his.next("talk")["text"].lower()
        hers.send(fields(table, "pass"))
        assert his.board(table.revision + 1)


def test_a_guest_who_has_muted_it_hears_only_themselves(site, ana):
    table = seat(ana, quiet := new_guest(table_talk=False))
    with site.connect(url(table), ana) as hers, site.connect(url(table), quiet) as theirs:
        hers.board(), theirs.board()
        hers.send({"do": "say hello"})
        hers.next("talk")
        theirs.send({"do": "say oops"})
        assert theirs.next("talk")["text"] == "Oh, no!"


def test_there_is_no_free_text_no_flood_and_no_heckling(ana, beto, client):
    def say(speaker, phrase):
        return speaker.post(url(table), {"do": f"say {phrase}"}).status_code

    table = seat(ana, beto, kind=Kind.LISTED)
    assert say(ana.client, "anything I like") == 400
    assert say(client, "hello") == 403
    assert [say(ana.client, "hello") for _ in range(4)] == [302, 302, 302, 429]
    assert say(beto.client, "hello") == 302


def test_a_typed_line_reaches_only_friends_and_is_not_logged(site, ana, beto, caro, caplog):
    table = joining.watch(table=seat(ana, beto), guest=caro)
    with (
        site.connect(url(table), ana) as hers,
        site.connect(url(table), caro) as watcher,
        site.connect(url(table)) as onlooker,
    ):
        hers.board(), watcher.board(), onlooker.board()
        hers.send({"do": "chat", "text": " <b>¡Ni\u0303a\u202e\n secreta!</b> "})
        assert watcher.next("talk") == {"position": 0, "text": "<b>¡Nĩa secreta!</b>"}
        assert hers.next("talk")["mine"]
        watcher.send({"do": "chat", "text": "🙂" * 120})
        assert hers.next("talk", lambda said: said["position"] is None)["name"] == caro.alias
        hers.send({"do": "say again"})
        assert onlooker.next("talk")["text"] == "Another?"
    assert "secreta" not in caplog.text
    assert load(pk=table.id) == table


@pytest.mark.parametrize(
    ("kind", "typed", "why"),
    [
        (Kind.LISTED, ["hola"], "only at a private table"),
        (Kind.PRIVATE, ["a" * 121], "at most 120"),
        (Kind.PRIVATE, ["a" + "\u0301" * 1000], "at most 120"),
        (Kind.PRIVATE, [" \u200b "], "Type a message"),
        (Kind.PRIVATE, ["\u3164" * 3], "Type a message"),
        (Kind.PRIVATE, ["hola"] * 13, "Wait a few seconds"),
    ],
)
def test_a_typed_line_is_refused_with_its_reason(ana, beto, kind, typed, why):
    table = seat(ana, beto, kind=kind)
    for line in typed[1:]:
        act(ana, table, "chat", text=line)
    with pytest.raises(Refusal, match=why):
        act(ana, table, "chat", text=typed[0])


def test_a_page_that_connects_is_sent_what_it_missed_and_then_only_what_is_new(site, ana, beto):
    table = seat(ana, beto)
    act(ana, table, "chat", text="buenas noches")
    act(ana, table, "say luck")
    with site.connect(url(table), beto, "es") as his, site.connect(url(table), ana) as hers:
        assert his.next("read") == 0
        night, luck = his.next("lines")
        assert "buenas noches" in night
        assert "suerte" in luck.lower()
        hers.send({"do": "chat", "text": "¿sigues ahí?", "key": "k1"})
        *known, new = his.next("lines")
        assert known == [line.id for line in lines.of_room(table.id)[:2]]
        assert "¿sigues ahí?" in new


def test_a_line_that_is_sent_again_is_answered_again_and_kept_once(site, ana, beto):
    table = seat(ana, beto)
    with site.connect(url(table), ana) as hers:
        for key in ("k1", "k1", "k2"):
            hers.send({"do": "chat", "text": "jaja", "key": key})
            assert hers.next("answered") == key
        hers.send({"do": "chat", "text": "a" * 121, "key": "k3"})
        assert "at most 120" in hers.next("refusal")
        assert hers.received[-1]["answered"] == "k3"
    assert [line.text for line in lines.of_room(table.id)] == ["jaja", "jaja"]


def test_when_all_speak_at_once_everyone_reads_the_same_list(site):
    family = [new_guest() for _ in range(4)]
    table = gather(*family)
    with ExitStack() as stack:
        sockets = [stack.enter_context(site.connect(url(table), guest)) for guest in family]
        site.send_at_once(
            (socket, {"do": "chat", "text": f"{who}.{number}", "key": f"k{number}"})
            for number, (who, socket) in product(range(8), enumerate(sockets))
        )
        for socket in sockets:
            socket.next("lines", lambda listed: len(listed) == 32)
    kept = lines.of_room(table.id)
    for who, socket in enumerate(sockets):
        last = socket.received[-1]["lines"]
        assert [int(re.search(r"\d+", str(line))[0]) for line in last] == [k.id for k in kept]
        said = [line.text for line in kept if line.who.guest_id == family[who].pk]
        assert said == [f"{who}.{number}" for number in range(8)]


def test_the_heartbeat_brings_a_line_whose_message_was_lost_and_takes_one_that_has_gone(
    site, ana, beto
):
    table = seat(ana, beto)
    with site.connect(url(table), beto) as his:
        assert his.next("lines") == []
        lines.add(table.id, ana.pk, text="hola")  # which tells no process
        assert "hola" in his.next("lines")[0]
        clock.move(days=8)
        assert his.next("lines") == []


def test_putting_someone_out_closes_their_socket_and_any_onlookers(site, ana, beto, caro):
    table = joining.watch(table=seat(ana, beto), guest=caro)
    with (
        site.connect(url(table), ana) as hers,
        site.connect(url(table), caro) as unwanted,
        site.connect(url(table), None) as onlooker,
    ):
        unwanted.send({"do": "chat", "text": "spam", "key": "k1"})
        hers.next("lines", bool)
        hers.send({"do": f"remove {members.handle_of(table, caro.pk)}"})
        assert hers.next("lines") == []
        hers.send({"do": "chat", "text": "por fin", "key": "k1"})
        hers.next("lines", bool)
        for socket in (unwanted, onlooker):
            with pytest.raises(ConnectionClosed) as closed:
                socket.next("nothing")
            assert closed.value.rcvd.code == GONE
            assert "por fin" not in str(socket.received)
    with site.connect(url(table), caro) as again, pytest.raises(ConnectionClosed):
        again.next("html")
    assert [line.text for line in lines.of_room(table.id)] == ["por fin"]
