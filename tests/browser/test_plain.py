"""A browser starts the scripts, or else it plays by the plain form."""

import pytest
from playwright.sync_api import expect

from games.conquian import HouseRules
from games.models import Kind
from games.tables import lifecycle
from tests.games.conquian.positions import RECORDED
from tests.tables import seat, seat_recorded, url

from .playing import control, expect_status, make

WATCH_FOR_PLAIN = """window.frames_seen = [];
(function look() {
  const plain = document.querySelector(".plain-only");
  frames_seen.push(Boolean(plain?.offsetHeight));
  requestAnimationFrame(look);
})();"""

AS_SAFARI_15 = """delete SubmitEvent.prototype.submitter;
delete Array.prototype.at;
delete String.prototype.at;
delete Element.prototype.ariaDisabled;
delete HTMLDialogElement.prototype.showModal;
delete AbortSignal.timeout;"""


def too_old(page):
    page.add_init_script("CSS.supports = () => false")


def losing(pattern):
    return lambda page: page.route(pattern, lambda route: route.abort())


def breaking(source):
    def before(page):
        page.add_init_script("addEventListener('error', (event) => event.preventDefault())")
        page.route(
            "**/table.js", lambda route: route.fulfill(body=source, content_type="text/javascript")
        )

    return before


def losing_idiomorph(page):
    page.add_init_script("addEventListener('error', (event) => event.preventDefault())")
    losing("**/idiomorph*")(page)


MISHAPS = {
    "too old": too_old,
    "no script arrives": losing("**/*.js"),
    "the module is lost": losing("**/table.js"),
    "the library is lost": losing_idiomorph,
    "unknown syntax": breaking("export class { ?"),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_where_the_scripts_do_not_start_the_plain_form_plays(visit, ana, beto, mishap):
    table = seat_recorded(ana, beto, RECORDED[0], 4)
    page = visit(url(table), ana, before=MISHAPS[mishap], service_workers="block")
    expect(page.locator(".talk")).to_be_hidden()
    control(page, "take").click()
    page.locator('[name="card"]').select_option("1b")
    control(page, "confirm").click()
    expect_status(page, "their-move")
    expect(control(page, "refresh")).to_be_visible()


def test_a_module_that_never_arrives_is_not_waited_for(visit, ana, beto):
    page = visit(
        "/faq/",
        beto,
        before=lambda page: page.clock.install(),
        service_workers="block",
        wait_until_ready=False,
    )
    held = []
    page.route("**/table.js", lambda route: held.append(route))
    page.goto(url(seat(ana, beto)), wait_until="domcontentloaded")
    page.clock.fast_forward(8000)
    expect(control(page, "refresh")).to_be_visible()
    page.unroute_all()
    expect(page.locator("html")).to_have_attribute("data-scripts", "started")
    expect(control(page, "refresh")).to_be_hidden()


def test_only_a_plain_waiting_room_refreshes_itself(visit, ana):
    table = lifecycle.open_table(host=ana, kind=Kind.LISTED, rules=HouseRules())
    refresh = 'head > meta[http-equiv="refresh"]'
    expect(visit(url(table), ana, before=too_old).locator(refresh)).to_have_count(1)
    expect(visit(url(table), ana).locator(refresh)).to_have_count(0)


def test_a_good_browser_never_paints_the_plain_form(visit, ana, beto):
    table = seat(ana, beto, rules=HouseRules(cambio=True))
    assert 'class="paper plain"' in ana.client.get(url(table)).text
    page = visit(url(table), ana, before=lambda page: page.add_init_script(WATCH_FOR_PLAIN))
    expect(page.locator("html")).to_have_attribute("data-scripts", "started")
    expect(page.locator('[data-action="confirm"]')).to_have_count(1)
    assert set(page.evaluate("frames_seen")) == {False}


def test_a_take_begun_before_the_scripts_arrive_is_finished_on_the_plain_form(visit, ana, beto):
    page = visit(url(seat_recorded(ana, beto, RECORDED[0], 4)), ana, before=losing("**/table.js"))
    page.unroute_all()
    control(page, "take").click()
    page.locator('[name="card"]').select_option("1b")
    control(page, "confirm").click()
    expect(page.locator("html")).to_have_attribute("data-scripts", "started")
    expect_status(page, "their-move")


def test_the_scripts_play_without_what_safari_15_lacks(visit, ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0], 3)
    pages = [
        visit(url(table), guest, before=lambda page: page.add_init_script(AS_SAFARI_15))
        for guest in (ana, beto)
    ]
    for player, move in RECORDED[0]["moves"][3:6]:
        make(pages[player], move)
    control(pages[0], "rules").click()
    expect(control(pages[0], "back-to-table")).to_be_visible()
