"""The browser tests' own helpers wait for a slow page, so that no test has to remember to."""

from tests.games.conquian.positions import RECORDED
from tests.tables import seat_recorded, url

from .playing import control, expect_status, press

# The page says that it is starting, for long enough that input which did not wait would come first.
START_LATE = """() => {
  const marks = document.documentElement.dataset;
  marks.scripts = "starting";
  test.pause(100).then(() => (marks.scripts = "started"));
  window.scriptsAtInput = [];
  onpointerdown = onkeydown = () => void scriptsAtInput.push(marks.scripts);
}"""
# The page stops a tap in this way when its buttons have only just changed.
IGNORE_A_TAP = """() => {
  const ignore = (event) => (event.preventDefault(), event.stopPropagation());
  addEventListener("click", ignore, { capture: true, once: true });
}"""
INPUTS = {
    "a tap": lambda page: page.locator("#said").click(),
    "a key on an element": lambda page: control(page, "rules").press("x"),
    "a key": lambda page: page.keyboard.press("x"),
    "the mouse": lambda page: page.mouse.click(1, 1),
}


def test_input_waits_for_the_scripts_and_a_press_that_is_ignored_is_made_again(visit, ana, beto):
    page = visit(url(seat_recorded(ana, beto, RECORDED[0])), ana)
    for kind, give in INPUTS.items():
        page.evaluate(START_LATE)
        give(page)
        assert page.evaluate("scriptsAtInput") == ["started"], kind

    page.evaluate(IGNORE_A_TAP)
    press(page, "pass")
    expect_status(page, "their-move")
