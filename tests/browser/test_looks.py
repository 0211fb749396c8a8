"""The table is accessible. test_layout.py runs axe on the phases of a hand."""

from playwright.sync_api import expect

from tests.games.conquian.positions import RECORDED
from tests.tables import seat_recorded, url

from .playing import card, control, violations
from .scenes import OTHERS, SCENES, show, visit_scene


def test_axe_finds_nothing_in_any_sheet_or_waiting_room(visit):
    page, found = visit("/nowhere/"), {}
    for name in sorted(OTHERS.keys() - {"large print"}):
        show(page, SCENES[name]())
        page.evaluate("scrollTo(0, 0)")  # a button half scrolled under the top bar looks too small
        found[name] = violations(page)
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_axe_finds_nothing_on_a_desktop(visit):
    page = visit_scene(visit, SCENES["4 their move"](), size=(1440, 900))
    assert violations(page) == []
    control(page, "rules").click()
    page.locator("dialog article").wait_for()
    assert violations(page) == []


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
