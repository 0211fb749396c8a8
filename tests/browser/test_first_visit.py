"""A first visit is light, and a table's files are fetched while the page before it is read."""

import pytest

from tests.games.conquian.positions import RECORDED
from tests.lobby.steps import host, invitation
from tests.servers import eventually
from tests.tables import seat_recorded, url

from .network import Line
from .playing import await_worker, cards, control, ready, started

HAS_FETCHED_AHEAD = """() => document.querySelector("meta[name=ahead]").content.split(" ")
  .every((path) => performance.getEntriesByName(location.origin + path).length)"""
HAS_FETCHED_PICTURES = """() => [...document.querySelectorAll("#table use")].every((use) =>
  performance.getEntriesByType("resource").some(({ name }) => name.includes(use.href.baseVal.split("#")[0])))"""  # noqa: E501
FILES_FROM_THE_NETWORK = """() => performance.getEntriesByType("resource")
  .filter((file) => file.name.includes("/static/") && file.transferSize).map((file) => file.name)"""


@pytest.mark.parametrize("button", ["join", "play-computer"])
def test_a_first_table_needs_no_more_files_and_all_is_at_most_200_kb(visit, server, ana, button):
    path = invitation(host(ana))[1] if button == "join" else "/"
    with Line(server) as line:
        page = visit(line.url + path, service_workers="block", has_touch=True)
        eventually(lambda: page.evaluate(HAS_FETCHED_AHEAD))
        control(page, button).tap()
        page.wait_for_url("**/t/*/")
        assert started(ready(page)).evaluate(FILES_FROM_THE_NETWORK) == []
        assert 80_000 < line.received <= 200_000
        assert len(cards(page, "hand")) == 10


def test_a_first_visit_straight_to_a_table_is_at_most_200_kb(visit, server, ana, beto):
    with Line(server) as line:
        page = visit(line.url + url(seat_recorded(ana, beto, RECORDED[0], 30)), ana, new=True)
        await_worker(page)
        eventually(lambda: page.evaluate(HAS_FETCHED_PICTURES))
        print(f"first visit: {line.received} bytes")
        assert 80_000 < line.received <= 200_000
