"""Hints, motion, keys and the announcer."""

import pytest
from playwright.sync_api import expect

from tests.games.conquian.positions import RECORDED
from tests.tables import seat_recorded, url

from .playing import (
    card,
    control,
    expect_status,
    listen,
    make,
    moves_played,
    settle,
    started,
)

HAND = RECORDED[0]


def test_a_hint_fills_in_the_draft(visit, ana):
    page = visit(url(seat_recorded(ana, "easy", HAND, 30)), ana)
    control(page, "hint").click()
    expect(page.locator("#notice")).to_contain_text(
        "Take the 5 of bastos and throw the 6 of copas."
    )
    control(page, "take").click()
    expect(control(page, "confirm")).to_have_text("Throw the 6 of copas")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_travel_unless_motion_is_reduced(visit, ana, beto, motion, moves):
    table = seat_recorded(ana, beto, HAND, 6)
    page = visit(url(table), ana, reduced_motion=motion)
    page.evaluate("""() => {
        const { animate } = Element.prototype;
        window.travelled = new Set();
        Element.prototype.animate = function (...how) {
            travelled.add(this.parentElement.dataset.card);
            return animate.apply(this, how);
        };
    }""")
    make(visit(url(table), beto), "take 3o-3c-3b throw 10e")
    expect_status(page, "your-move")
    assert set(page.evaluate("[...travelled]")) == ({"3o", "3c", "3b", "10e"} if moves else set())


def test_each_move_is_announced_once_and_a_hidden_tab_shows_my_move(visit, ana, beto):
    table = seat_recorded(ana, beto, HAND, 6)
    page = visit(url(table), ana)
    expect(page.locator("[aria-live], [role=status], [role=alert]")).to_have_count(1)
    page.evaluate("() => { Object.defineProperty(document, 'hidden', { value: true }); }")
    listen(page)
    other = visit(url(table), beto)
    make(other, "take 3o-3c-3b throw 10e")
    other.close()
    expect(page.locator(".away")).to_be_visible()
    assert page.evaluate("heard") == [
        "El Gallo Valiente took the 3 of bastos. El Gallo Valiente threw the sota of espadas. "
        "Take it or pass."
    ]
    assert "Your move!" in page.title()


def test_i_am_told_when_i_am_let_off_a_card_that_fits_my_run(visit, ana, beto):
    table = seat_recorded(ana, beto, HAND, 18)
    page, other = visit(url(table), ana), visit(url(table), beto)
    make(page, "pass")
    make(other, "allow")
    expect(page.locator("#said")).to_contain_text("You were let off the 5 of espadas.")


def test_single_keys_pass_take_and_confirm(visit, ana, beto):
    table = seat_recorded(ana, beto, HAND, 3)
    page = started(visit(url(table), ana, size=(1280, 800)))
    badge = "button => getComputedStyle(button, '::after').content"
    assert '"P"' in control(page, "pass").evaluate(badge)
    page.keyboard.press("p")
    expect(card(page, "centre", "2b")).to_be_visible()
    page.keyboard.press("t")
    card(page, "hand", "1b").click()
    page.keyboard.press("c")
    expect_status(page, "their-move")
    assert moves_played(table) == 5


def test_keys_do_nothing_while_typing_behind_a_menu_or_once_switched_off(visit, ana, beto):
    table = seat_recorded(ana, beto, HAND, 4)
    page = started(visit(url(table), ana, size=(1280, 800)))
    settle(page)
    control(page, "talk").click()
    page.locator('[name="text"]').press_sequentially("tp")
    expect(page.locator('[name="text"]')).to_have_value("tp")
    control(page, "menu").click()
    page.keyboard.type("tp")
    page.get_by_label("Single keys").uncheck()
    page.reload()
    started(page).keyboard.type("tp")
    expect(page.locator("[data-draft], [data-sent], [aria-keyshortcuts]")).to_have_count(0)
    assert moves_played(table) == 4
