"""Two things at once: the table changes under a menu, a draft, an offer or a half-typed line."""

from playwright.sync_api import expect

from games.models import Kind
from games.tables.reading import load
from tests.games.tables.hands import DRAWN, won_by
from tests.lobby.steps import wait
from tests.tables import act, gather, new_guest, seat, touch, url

from .playing import control, expect_status, make, press, started, sync

OLDER_AT_FIRST = """if (!sessionStorage.hasLoaded) {
    sessionStorage.hasLoaded = window.isOlder = true;
    document.addEventListener("DOMContentLoaded", () => (table.dataset.release = "older"));
}"""


def test_a_clock_runs_out_behind_an_open_menu(visit, ana, beto):
    table = seat(ana, beto, kind=Kind.LISTED)
    page = started(visit(url(table), beto))
    control(page, "menu").click()
    wait(beto, 58)
    touch(table=load(pk=table.id))
    sync(page)
    expect(page.locator('[data-action="claim"]')).to_be_attached()
    expect(page.locator("#announcer")).to_contain_text("has run out of time")
    expect(page.locator("#menu")).to_have_attribute("open", "")
    page.keyboard.press("Escape")
    press(page, "claim")
    expect_status(page, "over")


def test_a_strangers_offer_leaves_with_them(visit, ana, beto):
    table = act(ana, seat(ana, beto, kind=Kind.LISTED), "resign")
    page, other = (started(visit(url(table), guest)) for guest in (ana, beto))
    press(other, "rematch")
    expect(control(page, "rematch")).to_have_text("Accept the rematch")
    other.close()
    expect(control(page, "find-match")).to_be_visible()
    expect(control(page, "rematch")).to_have_count(0)


def test_a_stand_in_ends_a_draft_and_its_player_can_come_back(visit, ana, beto):
    idler = new_guest(helps=False)  # who can open a draft on any card
    table = gather(idler, ana, beto, deck=DRAWN)
    page = started(visit(url(table), idler))
    control(page, "take").click()
    wait(idler, 200)
    act(ana, table, "stand-in")
    sync(page)
    expect(page.locator(".nearest .stand-in")).to_be_visible()
    expect(page.locator("[data-draft], #guide:visible")).to_have_count(0)
    expect(page.locator("#table")).to_have_attribute("data-to-move", "1")
    press(page, "come-back")
    expect(page.locator(".stand-in")).to_have_count(0)
    expect(page.locator("#hand button")).to_have_count(8)


def test_a_line_being_typed_outlasts_the_change_of_seats(visit, ana, beto):
    table = won_by(gather(ana, beto, "easy"), 0)
    page = started(visit(url(table), beto))
    control(page, "talk").click()
    page.locator('[name="text"]').fill("Ya casi lle")
    with page.expect_navigation():
        act(ana, table, "seats")
        sync(page)
    expect_status(page, "waiting")
    expect(page.locator('[name="text"]')).to_have_value("Ya casi lle")


def test_a_page_from_an_older_release_reloads_between_hands_when_left_alone(visit, ana, beto):
    def before(page):
        page.clock.install()
        page.add_init_script(OLDER_AT_FIRST)

    table = seat(ana, beto)
    page = started(visit(url(table), ana, before=before))
    make(page, "pass")
    page.clock.run_for(2000)
    control(page, "menu").click()
    act(beto, table, "resign")
    sync(page)
    expect_status(page, "over")
    page.clock.run_for(2000)
    assert page.evaluate("window.isOlder")
    with page.expect_navigation():
        page.keyboard.press("Escape")
    assert not started(page).evaluate("window.isOlder")
