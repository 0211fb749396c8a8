"""The browser tests' own helpers wait for a slow page, so that no test has to remember to."""

import pytest

from tests.games.conquian.positions import RECORDED
from tests.tables import seat, seat_recorded, url

from .playing import control, expect_status, press

LATE = 1000  # milliseconds, which is ample for a test that does not wait to get in first

NOTE_INPUT = """window.scriptsAtInput = [];
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => scriptsAtInput.push(document.documentElement.dataset.scripts), true);
}"""

INPUTS = {
    "a tap": lambda page: control(page, "rules").click(),
    "a key on an element": lambda page: control(page, "rules").press("x"),
    "a key": lambda page: page.keyboard.press("x"),
    "the mouse": lambda page: page.mouse.click(1, 1),
}


def go_to_table_with_late_scripts(visit, guest, table, before=None):
    """As after a tap on a link, the page has begun to load and nothing has waited for it."""
    page = visit("/faq/", guest, before=before, service_workers="block")
    page.add_init_script(NOTE_INPUT)
    page.route("**/table.js", lambda route: (page.wait_for_timeout(LATE), route.continue_()))
    page.goto(url(table), wait_until="domcontentloaded")
    return page


@pytest.mark.parametrize("kind", INPUTS)
def test_input_waits_for_the_scripts(visit, ana, beto, kind):
    page = go_to_table_with_late_scripts(visit, ana, seat(ana, beto))
    INPUTS[kind](page)
    assert page.evaluate("scriptsAtInput") == ["started"]


def test_input_waits_for_scripts_that_the_page_has_given_up_on(visit, ana, beto):
    table = seat(ana, beto)
    page = go_to_table_with_late_scripts(visit, ana, table, lambda page: page.clock.install())
    page.clock.fast_forward(8000)
    control(page, "rules").click()
    assert page.evaluate("scriptsAtInput") == ["started"]


def test_input_waits_for_the_socket(visit, ana, beto):
    connected = []

    def connect_late(socket):
        page.wait_for_timeout(LATE)
        connected.append(socket.connect_to_server())

    page = visit("/faq/", ana, before=lambda page: page.route_web_socket("**/ws/**", connect_late))
    page.goto(url(seat(ana, beto)))
    control(page, "menu").click()
    assert connected


def test_a_press_that_the_page_ignores_is_made_again(visit, ana, beto):
    page = visit(url(seat_recorded(ana, beto, RECORDED[0])), ana)
    # The page stops a tap in this way when its buttons have only just changed.
    page.evaluate("""() => {
        const ignore = (event) => (event.preventDefault(), event.stopPropagation());
        addEventListener("click", ignore, { capture: true, once: true });
    }""")
    press(page, "pass")
    expect_status(page, "their-move")
