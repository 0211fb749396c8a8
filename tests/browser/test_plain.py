"""A browser starts the scripts, or else it plays by the plain form."""

import pytest
from playwright.sync_api import expect

from games.conquian import HouseRules
from games.policies import Kind
from games.tables import lifecycle
from tests.games.conquian.positions import RECORDED
from tests.servers import eventually
from tests.tables import seat, seat_recorded, url

from .playing import NOT_READY, control, expect_status, make, play_on, started

WATCH_FOR_PLAIN = """window.frames_seen = [];
(function look() {
  const plain = document.querySelector(".plain-only");
  frames_seen.push(Boolean(plain?.offsetHeight));
  requestAnimationFrame(look);
})();
addEventListener("DOMContentLoaded", () => {
  frames_seen.push(Boolean(document.querySelector(".plain-only")?.offsetHeight));
});"""

AS_SAFARI_15 = """delete SubmitEvent.prototype.submitter;
delete Array.prototype.at;
delete String.prototype.at;
delete Element.prototype.ariaDisabled;
delete HTMLDialogElement.prototype.showModal;
delete AbortSignal.timeout;"""


TOO_OLD = "CSS.supports = () => false;"
TOO_OLD_AT_FIRST = f"""if (location.host && !sessionStorage.hasLoaded) {{
  sessionStorage.hasLoaded = true;
  {TOO_OLD}
}}"""
ERRORS_EXPECTED = "addEventListener('error', (event) => event.preventDefault())"


def losing(pattern):
    return lambda page: page.route(pattern, lambda route: route.abort())


def breaking(source):
    answer = {"body": source, "content_type": "text/javascript"}
    return lambda page: page.route("**/table.*.js", lambda route: route.fulfill(**answer))


MISHAPS = {
    "no script arrives": {"before": losing("**/*.js")},
    "the module is lost": {"before": losing("**/table.*.js")},
    "the library is lost": {"before": losing("**/idiomorph*"), "script": ERRORS_EXPECTED},
    "unknown syntax": {"before": breaking("export class { ?"), "script": ERRORS_EXPECTED},
}
# Whether a tap on Take would be left to the browser, which then asks for the plain form.
TAKE_IS_PLAIN = """() => new Promise((resolve) => {
  const look = (event) => (resolve(!event.defaultPrevented), event.preventDefault());
  addEventListener("submit", look, { once: true });
  document.querySelector('[data-action="take"]').click();
})"""


def expect_plain(page):
    expect(page.locator("html[data-scripts]")).to_have_count(0)
    expect(page.locator(".talk")).to_be_hidden()
    expect(control(page, "take")).to_be_visible()
    assert page.evaluate(TAKE_IS_PLAIN)


@pytest.fixture
def table(ana, beto):
    """Ana can take the card."""
    return seat_recorded(ana, beto, RECORDED[0], 4)


@pytest.mark.parametrize("mishap", MISHAPS)
def test_where_the_scripts_do_not_start_the_page_stays_plain(visit, table, ana, mishap):
    expect_plain(visit(url(table), ana, **MISHAPS[mishap]))


def test_a_module_that_is_slow_is_not_waited_for_and_starts_when_it_comes(visit, table, beto):
    page, held = visit("about:blank", beto, wait_until_ready=False), []
    page.route("**/table.*.js", lambda route: held.append(route))
    page.goto(url(table), wait_until="domcontentloaded")
    expect(page.locator(NOT_READY)).to_be_attached()
    page.evaluate("test.skip(8000)")
    expect(control(page, "refresh")).to_be_visible()
    expect(page.locator(NOT_READY)).to_be_attached()

    play_on(table, 5)  # a move between the page and its socket is not missed
    eventually(lambda: page.evaluate("0") or held)[0].continue_()
    expect(control(started(page), "refresh")).to_be_hidden()
    expect_status(page, "your-move")


def test_a_take_begun_on_a_plain_page_is_finished_on_the_plain_form(visit, table, ana):
    page = visit(url(table), ana, script=TOO_OLD_AT_FIRST)
    expect_plain(page)
    control(page, "take").click()  # the scripts could start from here on
    page.locator('[name="card"]').select_option("1b")
    control(page, "confirm").click()
    expect_status(started(page), "their-move")


def test_only_a_plain_waiting_room_refreshes_itself(visit, ana):
    table = lifecycle.open_table(host=ana, kind=Kind.LISTED, rules=HouseRules())
    refresh = 'head > meta[http-equiv="refresh"]'
    page = visit(url(table), ana, script=TOO_OLD)
    expect(page.locator(refresh)).to_have_count(1)
    expect(started(visit(url(table), ana)).locator(refresh)).to_have_count(0)


def test_a_good_browser_never_paints_the_plain_form(visit, ana, beto):
    table = seat(ana, beto, rules=HouseRules(cambio=True))
    assert 'class="paper plain"' in ana.client.get(url(table)).text
    page = started(visit(url(table), ana, script=WATCH_FOR_PLAIN))
    expect(page.locator('[data-action="confirm"]')).to_have_count(1)
    assert set(page.evaluate("frames_seen")) == {False}


def test_the_scripts_play_without_what_safari_15_lacks(visit, ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0], 3)
    page = visit(url(table), ana, script=AS_SAFARI_15)
    for _player, move in RECORDED[0]["moves"][3:5]:
        make(page, move)
    play_on(table, 6, page)
    control(page, "rules").click()
    expect(control(page, "back-to-table")).to_be_visible()
