"""Table talk."""

from tests.sockets import Socket
from tests.tables import fields, new_guest, seat, url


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
