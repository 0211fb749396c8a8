"""Single keys and the announcer."""

from playwright.sync_api import expect

from tests.games.conquian.positions import RECORDED
from tests.tables import fields, play, seat_recorded, url

from .playing import (
    card,
    control,
    expect_status,
    listen,
    moves_played,
    moves_sent,
    play_on,
    quick_tap,
    settle,
    started,
)

HAND = RECORDED[0]


def test_each_move_is_announced_once_and_a_hidden_tab_shows_my_move(visit, server, ana, beto):
    table = seat_recorded(ana, beto, HAND, 6)
    other = server.connect(url(table), beto)
    page = visit(url(table), ana)
    expect(page.locator("[aria-live], [role=status], [role=alert]")).to_have_count(1)
    page.evaluate("() => { Object.defineProperty(document, 'hidden', { value: true }); }")
    listen(page)
    other.send(fields(table, "take 3o-3c-3b throw 10e"))
    other.close()
    expect(page.locator(".away")).to_be_visible()
    assert page.evaluate("heard") == [
        "El Gallo Valiente took the 3 of bastos. El Gallo Valiente threw the sota of espadas. "
        "It makes no meld for you."
    ]
    assert "Your move!" in page.title()

    play_on(table, 19, page)
    play(table, "allow")
    expect(page.locator("#said")).to_contain_text("You were let off the 5 of espadas.")


def test_single_keys_play_but_not_while_typing_behind_a_menu_or_once_switched_off(visit, ana, beto):
    table = seat_recorded(ana, beto, HAND, 3)
    page = visit(url(table), ana, size=(1280, 800))
    badge = "button => getComputedStyle(button, '::after').content"
    assert '"P"' in control(page, "pass").evaluate(badge)
    page.keyboard.press("p")
    expect(card(page, "centre", "2b")).to_be_visible()
    page.keyboard.press("t")
    card(page, "hand", "1b").click()
    page.keyboard.press("c")
    expect_status(page, "their-move")
    assert moves_played(table) == 5

    def type_in_vain():
        settle(page)
        sent = moves_sent(page)
        page.keyboard.type("pt")
        assert (moves_sent(page), page.locator("[data-draft]").count()) == (sent, 0)

    # Only the menu is in their way: nothing has the focus, and no sentence has been begun.
    play_on(table, 8, page)
    quick_tap(control(page, "menu"))
    page.evaluate("document.activeElement.blur()")
    expect(page.locator('[aria-keyshortcuts="P"], [aria-keyshortcuts="T"]')).to_have_count(2)
    type_in_vain()

    quick_tap(control(page, "talk"))
    page.locator('[name="text"]').focus()
    type_in_vain()
    expect(page.locator('[name="text"]')).to_have_value("pt")
    quick_tap(control(page, "menu"))
    page.get_by_label("Single keys").uncheck()
    page.reload()
    type_in_vain()
    expect(started(page).locator("[aria-keyshortcuts]")).to_have_count(0)
