"""Being forgotten."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.records import merging
from games.tables import closing
from games.tables.models import Stage, TableRow
from tests.clock import clock
from tests.lobby.steps import said
from tests.tables import act, new_guest, seat, url


def queries_to_forget(finished_tables):
    guest = new_guest()
    for _ in range(finished_tables):
        act(guest, seat(guest, "easy"), "resign")
    clock.move(hours=1)
    with CaptureQueriesContext(connection) as queries:
        merging.forget(guest=guest)
    return len(queries)


def test_it_takes_the_same_queries_however_many_tables_were_played(db):
    assert queries_to_forget(2) == queries_to_forget(20)
    assert set(TableRow.objects.values_list("stage", flat=True)) == {Stage.CLOSED}


def test_the_name_goes_from_a_closed_table_that_is_open_in_a_browser(site, ana, beto):
    table = act(ana, seat(ana, beto), "resign")
    table = closing.close_if_idle(table=table, since=table.active_at)
    with site.connect(url(table)) as onlooker:
        assert ana.alias in onlooker.board()
        ana.client.post("/me/forget/")
        assert ana.alias not in onlooker.board(table.revision + 1)


def test_it_is_said_once(ana):
    page = ana.client.post("/me/forget/", follow=True)
    assert "we have forgotten you" in said(page)
    assert "we have forgotten you" not in said(ana.client.get(page.redirect_chain[0][0]))
