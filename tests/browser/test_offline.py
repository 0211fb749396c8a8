"""With no signal, our own page stands in for the browser's error."""

import pytest
from playwright.sync_api import expect

from tests.tables import play, seat, url

from .network import Line
from .playing import expect_status, violations

STORED = """async () => {
  const requests = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
  return (await Promise.all(requests)).flat().map((request) => new URL(request.url).pathname);
}"""


def await_worker(page):
    page.evaluate("""() => navigator.serviceWorker.controller ? null : new Promise((resolve) =>
      navigator.serviceWorker.addEventListener("controllerchange", () => resolve()))""")


@pytest.mark.parametrize(
    ("language", "words"), [("en", "your hand is safe"), ("es", "tu mano está a salvo")]
)
def test_a_reload_with_no_signal_returns_to_the_table_as_it_now_stands(
    visit, server, ana, beto, language, words
):
    table = seat(ana, beto)
    with Line(server) as line:
        page = visit(f"{url(table)}?lang={language}", beto, site=line)
        await_worker(page)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        line.refuse()
        page.reload()
        expect(page.locator("[data-offline]")).to_contain_text(words)
        expect(page.locator("html")).to_have_attribute("data-scripts", "started")
        assert violations(page) == []

        play(table, "pass")
        line.mend()
        expect_status(page, "your-move")
        stored = page.evaluate(STORED)
        assert {path.split("/")[1] for path in stored} == {"static"}


def test_the_worker_speaks_the_language_of_the_page_and_chooses_none_for_the_reader(client):
    answer = client.get("/service-worker.js?language=es", headers={"Accept-Language": "en"})
    assert "a salvo" in answer.text
    assert not answer.cookies
    assert "hand is safe" in client.get("/service-worker.js?language=nonsense").text


def test_a_new_worker_throws_away_the_last_releases_files(visit):
    page = visit(
        "/faq/", before=lambda page: page.route("**/start.js", lambda route: route.abort())
    )
    page.evaluate("caches.open('last-release').then((cache) => cache.add('/faq/'))")
    page.unroute_all()
    page.reload()
    await_worker(page)
    assert "last-release" not in page.evaluate("caches.keys()")
