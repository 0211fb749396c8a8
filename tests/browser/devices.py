"""The browsers that the tests open. One that a test has finished with is lent to the next.

A new one costs as much as three pages: it needs a process, and has no file cached or compiled.
"""

from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Error

from .playing import NOT_READY, hold_input_until_ready

HERE = Path(__file__).parent
SCRIPTS = "".join((HERE / name).read_text() for name in ("clock.js", "readiness.js"))
# Whether the page can be left where it is, which costs less than a blank one.
LEAVE = """() => {
  if (!window.test || location.protocol !== "http:") return false;
  test.leave();
  return !document.querySelector('meta[http-equiv="refresh"]');
}"""


class Device:
    """A browser with one page. `faults` are its script errors, and what its policy has blocked."""

    def __init__(self, browser, url, **options):
        self.context = browser.new_context(base_url=url, **options)
        self.context.add_init_script(SCRIPTS)
        self.page, self.url, self.faults = self.context.new_page(), url, []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note_if_blocked)
        hold_input_until_ready(self.page)
        self._undo = ExitStack()

    def set_up(self, guest, size, locale, reduced_motion, script, wait_until_ready):
        page = self.page
        self.context.clear_cookies()
        if guest:
            self.context.add_cookies([{"name": "guest", "value": guest.token, "url": self.url}])
        self.context.set_extra_http_headers({"Accept-Language": locale})
        page.emulate_media(media="screen", color_scheme="light", reduced_motion=reduced_motion)
        if page.viewport_size != (viewport := {"width": size[0], "height": size[1]}):
            page.set_viewport_size(viewport)
        if script:
            self._undo.enter_context(page.add_init_script(script))
        if not wait_until_ready:
            page.remove_locator_handler(page.locator(NOT_READY))
            self._undo.callback(page.add_locator_handler, page.locator(NOT_READY), lambda: None)

    def leave(self):
        """Close the page's sockets, and undo all that a test may have done to the browser."""
        try:
            is_silent = self.page.evaluate(LEAVE)
        except Error:  # it was on its way to another page
            is_silent = False
        if not is_silent:
            self.page.goto("about:blank")
        self.page.unroute_all(behavior="ignoreErrors")
        self.context.set_offline(False)
        self._undo.close()

    def _note_if_blocked(self, said):
        if "Security Policy" in said.text:
            self.faults.append(said.text)


class Devices:
    def __init__(self, browser):
        self.browser, self._idle = browser, defaultdict(list)

    def borrow(self, test: ExitStack, url, java_script_enabled):
        """One that has no service worker, and whose cache may be full, until the test ends."""
        idle = self._idle[url, java_script_enabled]
        options = {"java_script_enabled": java_script_enabled, "service_workers": "block"}
        device = idle.pop() if idle else Device(self.browser, url, **options)

        @test.callback
        def give_back():
            device.leave()
            idle.append(device)

        return device

    def new(self, test: ExitStack, url, **options):
        device = Device(self.browser, url, **options)
        test.callback(device.context.close)
        return device
