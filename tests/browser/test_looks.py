"""The table is accessible. test_layout.py runs axe on the phases of a hand."""

import pytest
from playwright.sync_api import expect

from tests.games.conquian.positions import RECORDED
from tests.tables import seat_recorded, url

from .playing import card, control, resize, skip, violations
from .scenes import SCENES, push, visit_scene


def expect_accessible(page):
    page.evaluate("scrollTo(0, 0)")  # a button half scrolled under the top bar looks too small
    assert violations(page) == []


def open_and_check(page, *actions):
    for action in actions:
        control(page, action).click()
    expect_accessible(page)


def test_axe_finds_nothing_in_a_rooms_sheets_or_on_a_desktop(visit):
    page = visit_scene(visit, SCENES["talk"]())
    expect_accessible(page)
    skip(page, 3500)  # a bubble lies on the room's button for that long
    open_and_check(page, "room", "remove")
    open_and_check(page, "menu", "resign")
    open_and_check(page, "log")
    page.keyboard.press("Escape")

    resize(push(page, SCENES["4 their move"]()), (1440, 900))
    expect_accessible(page)
    control(page, "rules").click()
    page.locator("dialog article").wait_for()
    expect_accessible(page)


def test_axe_finds_nothing_in_a_waiting_room(visit):
    page = visit_scene(visit, SCENES["waiting"]())
    expect_accessible(page)
    open_and_check(page, "change-seat", "house-rules")  # neither covers anything


@pytest.mark.parametrize("name", ["dead cards", "invitation", "match", "reopened", "stood up"])
def test_axe_finds_nothing_on_the_other_pages_of_a_table(visit, name):
    expect_accessible(visit_scene(visit, SCENES[name]()))


def test_meaning_does_not_rest_on_colour_or_small_text(visit, ana, beto):
    page = visit(url(seat_recorded(ana, beto, RECORDED[0], 20)), ana)
    page.emulate_media(color_scheme="dark")
    assert "only" in page.locator('meta[name="color-scheme"]').get_attribute("content")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    expect(page.locator("#centre")).to_contain_text("Forced!")
    expect(card(page, "centre", "5e")).to_have_accessible_name("five of espadas")
    control(page, "take").click()
    chosen = card(page, "hand", "7e")
    chosen.click()
    assert chosen.evaluate("card => getComputedStyle(card, '::after').content") == '"✓"'
    control(page, "confirm").click()
    expect(page.locator("#said")).to_contain_text("threw the 7 of espadas")
