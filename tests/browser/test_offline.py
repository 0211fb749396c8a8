"""With no signal, our own page stands in for the browser's error."""

from playwright.sync_api import expect

from games.tables import joining

from .network import Line
from .playing import await_worker, control, expect_status, skip, started, table_on, violations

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
    with Line(server) as line:
        page = visit(f"{line.url}/?lang=es", beto, new=True, script=LAST_RELEASE)
        await_worker(page)
        assert "last-release" not in page.evaluate("caches.keys()")
        control(page, "host").click()  # a form goes past the worker
        table = table_on(page)
        expect_status(page, "waiting")

        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        line.refuse()
        page.reload()
        expect(page.locator("[data-offline]")).to_contain_text("tu mano está a salvo")
        started(page)
        assert {path.split("/")[1] for path in page.evaluate(STORED)} == {"static"}
        assert violations(page) == []
        # A knock that is still on its way when the line is mended would take the page back early.
        with page.expect_event("requestfailed", lambda request: request.url.endswith("/ping")):
            skip(page, 1500)  # it asks the server itself, since a cache may hold a static file

        # On a line that is silent it gives up, or the browser would run out of connections.
        line.mend()
        line.cut()
        with page.expect_event("requestfailed", lambda request: request.url.endswith("/ping")):
            skip(page, 1500)

        joining.sit(table=table, guest=ana)
        line.mend()
        skip(page, 1500)
        expect(page.locator("#table")).to_contain_text(ana.alias)
