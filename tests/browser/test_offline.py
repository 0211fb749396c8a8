"""With no signal, our own page stands in for the browser's error."""

from playwright.sync_api import expect

from tests.lobby.steps import room
from tests.tables import act

from .network import Line
from .playing import await_worker, control, expect_status, skip, started, violations

# The worker is registered only once the release before has left its files.
LAST_RELEASE = """if (!navigator.serviceWorker.controller) {
  const { serviceWorker } = navigator;
  const register = serviceWorker.register.bind(serviceWorker);
  serviceWorker.register = (address) => caches.open("last-release").then(() => register(address));
}"""
STORED = """async () => {
  const requests = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
  return (await Promise.all(requests)).flat().map((request) => new URL(request.url).pathname);
}"""


def test_a_reload_with_no_signal_returns_to_the_table_as_it_now_stands(visit, server, ana, beto):
    table, link = room(ana, players=2)
    with Line(server) as line:
        page = visit(
            f"{line.url}{link}".replace("lang=en", "lang=es"),
            beto,
            locale="es-MX",
            new=True,
            script=LAST_RELEASE,
        )
        await_worker(page)
        assert "last-release" not in page.evaluate("caches.keys()")
        control(page, "join").click()  # a form goes past the worker
        expect(page.locator("#centre")).to_be_visible()

        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        line.refuse()
        page.reload()
        expect(page.locator("[data-offline]")).to_contain_text("tu mano está a salvo")
        started(page)
        assert {path.split("/")[1] for path in page.evaluate(STORED)} == {"static"}

        act(ana, table, "resign")
        line.mend()
        assert violations(page) == []
        skip(page, 1500)
        expect_status(page, "over")
