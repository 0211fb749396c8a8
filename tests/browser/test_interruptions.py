"""Two things at once: the table changes under a menu, a draft, an offer or a half-typed line."""

from playwright.sync_api import expect

from games.policies import Kind
from games.tables.reading import load
from tests.games.tables.hands import DRAWN, won_by
from tests.lobby.steps import wait
from tests.tables import act, fields, gather, new_guest, seat, touch, url

from .playing import control, expect_current, expect_status, make, press, quick_tap, skip, started

OLDER_AT_FIRST = """if (!sessionStorage.hasLoaded) {
    sessionStorage.hasLoaded = window.isOlder = true;
    document.addEventListener("DOMContentLoaded", () => (table.dataset.release = "older"));
}"""


def test_a_stranger_who_sits_still_is_counted_down_even_behind_an_open_menu(visit, ana, beto):
    def time_passes(seconds):
        wait(beto, seconds)
        touch(table=load(pk=table.id))
        expect_current(page, table)

    table = seat(ana, beto, kind=Kind.LISTED, moves=["pass"] * 3)
    page = visit(url(table), beto)
    expect(page.locator("#clock")).to_be_hidden()
    time_passes(41)
    expect(page.locator("#clock")).to_contain_text("Their time", use_inner_text=True)
    expect(page.locator("#clock")).to_be_visible()
    left = int(page.locator("#clock b").text_content())
    skip(page, 1000)
    expect(page.locator("#clock b")).to_have_text(str(left - 1))

    control(page, "menu").click()
    time_passes(left - 1)
    wait(beto, 2)
    skip(page, 1000)  # the page's own count ends, and it asks what that means
    expect(page.locator('[data-action="claim"]')).to_be_attached()
    expect(page.locator("#announcer")).to_contain_text("has run out of time")
    expect(page.locator("#menu")).to_have_attribute("open", "")
    page.keyboard.press("Escape")
    press(page, "claim")
    expect(page.locator(".result h2")).to_have_text("You won!")


def test_a_strangers_offer_leaves_with_them(visit, server, ana, beto):
    table = act(ana, seat(ana, beto, kind=Kind.LISTED), "resign")
    page, other = visit(url(table), ana), server.connect(url(table), beto)
    other.send(fields(table, "rematch"))
    expect(control(page, "rematch")).to_have_text("Accept the rematch")
    other.close()
    wait(ana, 6)
    expect(control(page, "find-match")).to_be_visible()
    expect(control(page, "rematch")).to_have_count(0)


def test_a_stand_in_ends_a_draft_and_its_player_can_come_back(visit, ana, beto):
    idler = new_guest(helps=False)  # who can open a draft on any card
    table = gather(idler, ana, beto, deck=DRAWN)
    page = visit(url(table), idler)
    control(page, "take").click()
    wait(idler, 200)
    act(ana, table, "stand-in")
    expect(page.locator(".nearest .stand-in")).to_be_visible()
    expect(page.locator("[data-draft], #guide:visible")).to_have_count(0)
    expect(page.locator("#table")).to_have_attribute("data-to-move", "1")
    press(page, "come-back")
    expect(page.locator(".stand-in")).to_have_count(0)
    expect(page.locator("#hand button")).to_have_count(8)


def test_a_line_being_typed_outlasts_the_change_of_seats(visit, ana, beto):
    table = won_by(gather(ana, beto, "easy"), 0)
    page = visit(url(table), beto)
    quick_tap(control(page, "talk"))
    page.locator('[name="text"]').fill("Ya casi lle")
    with page.expect_navigation():
        act(ana, table, "seats")
    expect_status(page, "waiting")
    expect(page.locator('[name="text"]')).to_have_value("Ya casi lle")


def test_a_page_from_an_older_release_reloads_between_hands_when_left_alone(visit, ana, beto):
    table = seat(ana, beto)
    page = visit(url(table), ana, script=OLDER_AT_FIRST)
    make(page, "pass", quick_tap)
    skip(page, 2000)
    quick_tap(control(page, "menu"))
    act(beto, table, "resign")
    expect_status(page, "over")
    skip(page, 2000)
    assert page.evaluate("window.isOlder")
    page.keyboard.press("Escape")
    with page.expect_navigation():
        skip(page, 2000)
    assert not started(page).evaluate("window.isOlder")
