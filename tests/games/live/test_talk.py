"""Table talk."""

import pytest

from games.models import Kind
from games.refusals import Refusal
from games.tables import seating
from games.tables.reading import load
from tests.sockets import Socket
from tests.tables import act, fields, new_guest, seat, url


def test_a_phrase_is_heard_in_each_readers_language_and_makes_no_move_stale(server, ana, beto):
    table = seat(ana, beto)
    with Socket(server, url(table), ana) as hers, Socket(server, url(table), beto, "es") as his:
        hers.board(), his.board()
        his.send({"do": "say luck"})
        assert hers.next("talk") == {"position": 1, "text": "Good luck!"}
        assert "suerte" in his.next("talk")["text"].lower()
        hers.send(fields(table, "pass"))
        assert his.board(table.revision + 1)


def test_a_guest_who_has_muted_it_hears_only_themselves(server, ana):
    table = seat(ana, quiet := new_guest(table_talk=False))
    with Socket(server, url(table), ana) as hers, Socket(server, url(table), quiet) as theirs:
        hers.board(), theirs.board()
        hers.send({"do": "say hello"})
        hers.next("talk")
        theirs.send({"do": "say oops"})
        assert theirs.next("talk")["text"] == "Oh, no!"


def test_there_is_no_free_text_no_flood_and_no_heckling(ana, beto, client):
    def say(speaker, phrase):
        return speaker.post(url(table), {"do": f"say {phrase}"}).status_code

    table = seat(ana, beto)
    assert say(ana.client, "anything I like") == 400
    assert say(client, "hello") == 403
    assert 429 in [say(ana.client, "hello") for _ in range(8)]
    assert say(beto.client, "hello") == 302


def test_a_typed_line_reaches_only_friends_and_is_kept_nowhere(server, ana, beto, caro):
    table = seating.watch(table=seat(ana, beto), guest=caro)
    with (
        Socket(server, url(table), ana) as hers,
        Socket(server, url(table), caro) as watcher,
        Socket(server, url(table)) as onlooker,
    ):
        hers.board(), watcher.board(), onlooker.board()
        hers.send({"do": "chat", "text": " <b>¡Ni\u0303a\u202e\n secreta!</b> "})
        assert watcher.next("talk") == {"position": 0, "text": "<b>¡Nĩa secreta!</b>"}
        watcher.send({"do": "chat", "text": "🙂" * 120})
        assert hers.next("talk", lambda talk: talk["position"] is None)["name"] == caro.alias
        hers.send({"do": "say again"})
        assert onlooker.next("talk")["text"] == "Another?"
    assert "secreta" not in server.log.read_text()
    assert load(pk=table.id) == table


@pytest.mark.parametrize(
    ("kind", "lines", "why"),
    [
        (Kind.LISTED, ["hola"], "only at a private table"),
        (Kind.PRIVATE, ["a" * 121], "at most 120"),
        (Kind.PRIVATE, [" \u200b "], "Type a message"),
        (Kind.PRIVATE, ["hola"] * 4, "Wait a few seconds"),
    ],
)
def test_a_typed_line_is_refused_with_its_reason(ana, beto, kind, lines, why):
    table = seat(ana, beto, kind=kind)
    for line in lines[1:]:
        act(ana, table, "chat", text=line)
    with pytest.raises(Refusal, match=why):
        act(ana, table, "chat", text=lines[0])
