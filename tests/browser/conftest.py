from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.servers import chromium

from .devices import Devices
from .files import serve_axe, serve_blank_pictures
from .playing import ready

expect.set_options(timeout=30_000)  # against hangs on a busy machine; nothing here is timed
FLAGS = [
    # No test looks at pixels. With no memory for them, pages are laid out but never coloured in.
    "--force-gpu-mem-available-mb=0",
    "--disable-gpu",
    # Fewer processes, and so fewer messages between them.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    # A page takes over the frame of the one before. This replaces Playwright's own list.
    "--disable-features=RenderDocument,PaintHolding,SpareRendererForSitePerProcess,HttpsUpgrades",
    # No page lives long enough to repay an optimising compiler, or much collecting of garbage.
    "--js-flags=--no-opt --no-maglev --single-threaded --no-flush-bytecode"
    " --min-semi-space-size=64 --initial-old-space-size=1024",
]


@pytest.fixture(scope="package")
def browser():
    path = chromium()
    with sync_playwright() as playwright:
        yield Devices(playwright.chromium.launch(executable_path=path, args=FLAGS))


@pytest.fixture
def visit(browser, server, monkeypatch):
    """Open a path in a browser of its own: a phone with still cards, unless told otherwise.

    A script error, or anything that the Content-Security-Policy blocks, fails the test.
    The page is returned once it is ready, and on each page that follows, every tap, key and
    `expect` waits likewise. To test a page that is still starting, pass `wait_until_ready=False`.
    `script` runs before each page's own, and `before` is given the page before it loads.

    A page's clock stands still: see `skip`. For another server, give a whole URL.

    The browser is one that other tests have used, and its cards have no pictures. It is a new one,
    with a service worker and an empty cache, given `new` or any other of Playwright's options.
    """
    devices = []
    serve_axe(monkeypatch)

    def visit(
        path,
        guest=None,
        *,
        size=(360, 640),
        locale="en-US",
        reduced_motion="reduce",
        java_script_enabled=True,
        script="",
        before=None,
        wait_until_ready=True,
        new=False,
        **options,
    ):
        if new or options:
            options["java_script_enabled"] = java_script_enabled
            device = browser.new(test, server.url, **options)
        else:
            serve_blank_pictures(monkeypatch)
            device = browser.borrow(test, server.url, java_script_enabled)
        devices.append(device)
        device.faults.clear()
        device.set_up(guest, size, locale, reduced_motion, script, wait_until_ready)
        if before:
            before(device.page)
        device.page.goto(path)
        return ready(device.page) if wait_until_ready else device.page

    with ExitStack() as test:
        yield visit
    assert [fault for device in devices for fault in device.faults] == []
