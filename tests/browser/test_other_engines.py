"""A take, its replay and a lost signal in Firefox and in WebKit, by the documented hooks alone."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.servers import need
from tests.tables import act, seat, stacked, url

from .network import Line

# The page ignores its buttons for 350 ms after they change, so this puts its clock forward.
SETTLE = "const now = performance.now.bind(performance); performance.now = () => now() + 370"

# Most of what Firefox costs is its starting, and each process that it starts adds to that.
QUIET_FIREFOX = {
    "fission.autostart": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.tabs.remote.separatePrivilegedContentProcess": False,
    "browser.newtab.preload": False,
    "extensions.webextensions.remote": False,
    "network.process.enabled": False,
    "media.rdd-process.enabled": False,
    "layout.frame_rate": 10,
}

# The warning is selenium's, about itself.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr")
    options.add_argument("-headless")
    options.enable_bidi = True
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(need("geckodriver"))) as driver:
        phone = {"width": 360, "height": 640}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=phone)
        yield driver


@contextmanager
def webkit():
    program = need("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with virtual_screen() as display:  # WebKitGTK has no headless mode
        service = webdriver.WebKitGTKService(program, env={**os.environ, "DISPLAY": display})
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_size(450, 800)  # as narrow as its window goes
            yield driver


@contextmanager
def virtual_screen():
    command = [need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


class Page:
    def __init__(self, driver):
        self.driver = driver
        self.until = WebDriverWait(driver, 60, 0.1, [StaleElementReferenceException]).until

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def click(self, selector):
        self.wait_for(selector).click()

    def press(self, action):
        self.wait_for(f'[data-action="{action}"]')
        self.driver.execute_script(SETTLE)
        self.click(f'[data-action="{action}"]')

    def wait_for(self, selector):
        return self.until(lambda _: self.all(selector))[0]


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_take_its_replay_and_a_lost_signal(engine, server, ana, beto, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    table = seat(ana, beto, deck=stacked("1o 5o 5c 1e 2e 3e 4e 5e 6e 7e", stock="5b"))
    with Line(server) as line, engine() as driver:
        page = Page(driver)
        driver.get(f"{line.url}/robots.txt")  # a cookie can only be given to a site that is open
        driver.add_cookie({"name": "guest", "value": ana.token, "path": "/"})
        driver.get(line.url + url(table))
        started = page.wait_for('[data-scripts="started"]')
        page.press("take")
        page.click('[data-zone="hand"] [data-card="1o"]')
        page.press("confirm")
        page.wait_for('[data-status="their-move"] [data-zone="mine"] [data-card="5b"]')
        act(beto, table, "resign")
        page.wait_for('[data-status="over"] [data-seal-text]')
        assert started.tag_name == "html"  # a plain form would have replaced the page

        page.press("replay")
        page.wait_for('[data-scripts="started"] [data-action="forward"]')
        assert not page.all('[data-zone="mine"] [data-card]')
        page.press("forward")
        page.wait_for('[data-zone="mine"] [data-card="5b"]')

        page.until(lambda _: driver.execute_script("return !!navigator.serviceWorker.controller"))
        line.refuse()
        driver.execute_script("location.reload()")  # the driver's own reload skips the worker
        page.wait_for('[data-scripts="started"] [data-offline]')
        line.mend()
        page.wait_for('[data-zone="mine"] [data-card="5b"]')
