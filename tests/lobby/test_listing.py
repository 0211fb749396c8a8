"""The list of open tables, and the counts above it."""

from unittest.mock import patch

from asgiref.sync import async_to_sync
from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.test.utils import CaptureQueriesContext

from games.live.socket import PageSocket
from lobby.home.feed import LobbyFeed
from lobby.strangers.listing import read_listing
from tests.clock import clock
from tests.tables import new_guest, seat, url

from .steps import find_match, host, said, seated, table_after


def test_the_home_page_announces_no_zero(client, ana):
    empty = said(client.get("/"))
    assert "Nobody is waiting" in empty
    assert "at the tables" not in empty
    host(ana, listed=True)
    assert "just opened Sit down 1 person at the tables" in said(client.get("/"))


def test_every_listed_table_can_be_found(client):
    tables = [host(new_guest(), listed=True) for _ in range(25)]
    page = client.get("/").text
    assert all(f"{url(table)}join/" in page for table in tables)


def test_the_first_screen_leads_to_my_move_with_a_person_before_one_with_the_computer(ana, beto):
    with_beto = seat(ana, beto)
    seat(ana, "easy")
    assert f'href="{url(with_beto)}" data-action="my-move"' in ana.client.get("/").text
    assert 'data-action="my-move"' not in beto.client.get("/").text


def test_a_row_shows_the_host_the_rules_and_the_wait_and_one_press_joins(ana, beto):
    table = host(ana, listed=True, hand_size=9, card_shark="on")
    clock.move(minutes=3)
    ana.client.get(url(table))
    assert "La Sirena Alegre 9 cards · Card shark · 1 of 2 seats taken · waiting 3 min" in said(
        beto.client.get("/")
    )
    assert f"{url(table)}join/" not in ana.client.get("/").text

    assert seated(table_after(beto.client.post(f"{url(table)}join/"))) == [ana.pk, beto.pk]
    assert read_listing().tables == ()


def test_the_counts_are_of_people_who_are_there_now(ana, beto):
    seat(new_guest(), new_guest())
    clock.move(seconds=30)
    seat(ana, beto)
    seat(ana, "easy")
    find_match(new_guest())
    assert read_listing()[1:] == (3, 2)


def test_a_host_who_vanishes_leaves_the_list_until_they_come_back(ana, beto):
    table = host(ana, listed=True)
    clock.move(seconds=30)
    assert read_listing().tables == ()
    assert "The host has left" in said(beto.client.post(f"{url(table)}join/"))
    ana.client.get(url(table))
    assert len(read_listing().tables) == 1


def test_the_home_page_takes_the_same_queries_however_busy(ana):
    def queries_after_opening(tables):
        for _ in range(tables):
            host(new_guest(), listed=True)
            seat(ana, new_guest())
        with CaptureQueriesContext(connection) as queries:
            ana.client.get("/")
        return len(queries)

    assert queries_after_opening(1) == queries_after_opening(5)


def test_an_update_takes_two_queries_however_many_watch(transactional_db, ana):
    class Socket(PageSocket):
        guest, language, heard = new_guest(), "en", ""

        async def push(self, html):
            self.heard = html

    table = host(ana, listed=True)
    feeds = [LobbyFeed(Socket(LobbyFeed, {}), "") for _ in range(60)]
    # On the class, to count the queries of every thread.
    with patch.object(
        CursorWrapper, "execute", autospec=True, side_effect=CursorWrapper.execute
    ) as sql:
        async_to_sync(LobbyFeed.refresh)(feeds)
    assert sql.call_count == 2
    assert all(table.slug in feed.socket.heard for feed in feeds)


def test_the_list_is_pushed_in_each_readers_language_as_hosts_come_and_go(site, ana, beto):
    with (
        site.connect("/lobby/", beto) as english,
        site.connect("/lobby/", None, "es") as spanish,
    ):
        assert "Nobody is waiting" in english.next("html")
        private, table = host(ana), host(ana, listed=True)
        with site.connect(url(table), ana) as waiting:
            waiting.next("version")
            for reader, words in ((english, "10 cards"), (spanish, "10 cartas")):
                html = reader.next("html", lambda html: table.slug in html)
                assert words in html
                assert private.slug not in html
        site.wait(6)  # it is not a page that was only loading again
        english.next("html", lambda html: "Nobody is waiting" in html)
