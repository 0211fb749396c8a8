import pytest
from playwright.sync_api import expect, sync_playwright

from tests.servers import chromium

from .playing import hold_input_until_ready, ready

expect.set_options(timeout=30_000)  # against hangs on a busy machine; nothing here is timed
# No test looks at pixels. With no memory for them, pages are laid out but never coloured in.
NO_PIXELS = "--force-gpu-mem-available-mb=0"


@pytest.fixture(scope="package")
def browser():
    path = chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[NO_PIXELS])


@pytest.fixture
def visit(browser, server):
    """Open a path in a new browser: a phone with still cards, unless told otherwise.

    A script error, or anything that the Content-Security-Policy blocks, fails the test.
    The page is returned once it is ready, and on each page that follows, every tap, key and
    `expect` waits likewise. To test a page that is still starting, pass `wait_until_ready=False`.
    """
    contexts, faults = [], []

    def visit(
        path,
        guest=None,
        *,
        size=(360, 640),
        site=server,
        before=None,
        wait_until_ready=True,
        **options,
    ):
        options = {"locale": "en-US", "reduced_motion": "reduce", **options}
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(
            context := browser.new_context(base_url=site.url, viewport=viewport, **options)
        )
        if guest:
            context.add_cookies([{"name": "guest", "value": guest.token, "url": site.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        if before:
            before(page)
        if wait_until_ready:
            hold_input_until_ready(page)
        page.goto(path)
        return ready(page) if wait_until_ready else page

    yield visit
    for context in contexts:
        context.close()
    assert not faults
