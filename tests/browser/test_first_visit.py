"""A table's files are fetched while the page that leads to it is being read."""

import pytest

from tests.games.conquian.positions import RECORDED
from tests.lobby.steps import host, invitation
from tests.servers import eventually
from tests.tables import seat_recorded, url

from .network import Line
from .playing import control, expect_status, moves_played, ready, started

HAS_FETCHED_AHEAD = """() => document.querySelector("meta[name=ahead]").content.split(" ")
  .every((path) => performance.getEntriesByName(location.origin + path).length)"""
FILES_FROM_THE_NETWORK = """() => performance.getEntriesByType("resource")
  .filter((file) => file.name.includes("/static/") && file.transferSize).map((file) => file.name)"""


@pytest.mark.parametrize("button", ["join", "play-computer"])
def test_a_first_table_needs_no_more_files_and_all_is_at_most_200_kb(visit, server, ana, button):
    path = invitation(ana, host(ana))[1] if button == "join" else "/"
    with Line(server) as line:
        page = visit(path, site=line, service_workers="block")
        eventually(lambda: page.evaluate(HAS_FETCHED_AHEAD))
        control(page, button).click()
        page.wait_for_url("**/t/*/")
        assert started(ready(page)).evaluate(FILES_FROM_THE_NETWORK) == []
        assert 80_000 < line.received <= 200_000


def test_a_move_made_before_the_socket_opens_is_played(visit, server, ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0])
    with Line(server) as line:
        line.sockets_may_open.clear()
        page = started(visit(url(table), ana, site=line, wait_until_ready=False))
        control(page, "pass").click()
        assert page.locator("#table").get_attribute("data-sent") == "pass"
        assert moves_played(table) == 0
        line.sockets_may_open.set()
        expect_status(page, "their-move")
