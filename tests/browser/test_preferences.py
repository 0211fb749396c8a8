"""Preferences apply when chosen, and "pass for me" knows when to wait."""

import re

from playwright.sync_api import expect

from games.conquian import HouseRules
from tests.games.conquian.positions import RECORDED
from tests.tables import act, new_guest, play, seat, seat_recorded, stacked, url

from .playing import (
    card,
    cards,
    choose,
    control,
    expect_current,
    go_offline,
    go_online,
    make,
    moves_played,
    moves_sent,
    quick_tap,
    skip,
)

HAND = RECORDED[0]
LONGER_THAN_A_BEAT, TIME_TO_CHEAT = 1600, 3500  # milliseconds; see pass-for-me.js
# With no event, at which the page would ask for the table and time the answer.
HIDE = "void Object.defineProperty(document, 'hidden', { value: true, configurable: true })"
# After three passes the first player is offered a useless 12 of espadas. The next card makes a set.
USELESS = stacked(
    "2o 2c 4e 6b 10o 11c 7e 1b 5o 3c", "1o 1c 3e 5b 7o 10c 11e 4b 6o 12c", "3b 12e 2b"
)


def test_faces_order_and_large_print_apply_at_once_even_in_a_draft(visit, ana, beto):
    page = visit(url(seat_recorded(ana, beto, HAND, 4)), ana)
    quick_tap(control(page, "take"))
    quick_tap(card(page, "hand", "1b"))
    choose(page, "French deck", "By number", "Large print")
    expect(control(page, "save-preferences")).to_have_count(0)
    expect(page.locator("body")).to_have_class(re.compile("large-print"))
    expect(control(page, "confirm")).to_have_text("Throw the ace of clubs")
    expect(page.locator("#hand .card").nth(1)).to_have_attribute("data-card", "1b")
    assert "/french." in card(page, "hand", "1c").locator("use").get_attribute("href")

    quick_tap(control(page, "confirm"))  # pushes keep to them too
    expect(page.locator("#said")).to_contain_text("You took the 2 of clubs")
    page.reload()
    expect(page.locator("body")).to_have_class(re.compile("large-print"))
    assert cards(page, "hand")[:2] == ["1c", "2e"]


def test_muting_applies_at_once_and_typed_talk_stays_text(visit, server, ana, beto):
    page = visit(url(table := seat(ana, beto)), ana)
    act(beto, table, "chat", text=(line := "<b>¡órale!</b> &amp; {card} 🫘"))
    expect(page.locator(".bubble bdi")).to_have_text(line)
    expect(page.locator("#lines p")).to_have_text(line)
    expect(page.locator(".bubble bdi *")).to_have_count(0)

    choose(page, "Show what the others say")
    make(page, "pass")  # so the server has heard all that this page sent before
    act(beto, table, "chat", text="¿Otra?")
    server.settle()
    play(table, "pass")
    expect_current(page, table)
    assert "¿Otra?" not in page.locator("body").text_content()


def test_pass_for_me_leaves_time_to_cheat_and_stops_at_a_card_that_melds(visit):
    guest = new_guest(pass_for_me=True)
    table = seat(guest, "easy", rules=HouseRules(card_shark=True), deck=USELESS, moves=["pass"] * 3)
    page = visit(url(table), guest)
    skip(page, LONGER_THAN_A_BEAT)
    make(page, "peek", quick_tap)
    expect(card(page, "stock", "2b")).to_be_visible()
    assert not page.locator('[data-action="peek"], [data-action="swap"]').count()
    skip(page, TIME_TO_CHEAT)
    expect(card(page, "centre", "2b")).to_be_visible()
    skip(page, TIME_TO_CHEAT)
    assert moves_sent(page) == ["peek", "pass"]


def test_pass_for_me_waits_for_every_sheet_the_connection_and_a_hidden_tab(visit, ana, beto):
    table = seat(ana, beto, deck=USELESS, moves=["pass"] * 3)
    page = visit(url(table), ana)
    control(page, "menu").click()
    expect(page.get_by_text("Friends may read your hand from how quickly you pass")).to_be_visible()
    page.get_by_label("Pass for me").check()
    expect(page.locator("[data-pass-for-me]")).to_be_attached()

    def expect_no_pass():
        skip(page, LONGER_THAN_A_BEAT)
        expect(page.locator("[data-sent], #notice:visible")).to_have_count(0)
        assert (moves_sent(page), moves_played(table)) == ([], 3)

    expect_no_pass()
    expect(page.locator("#menu")).to_have_attribute("open", "")
    quick_tap(control(page, "log"))
    expect_no_pass()
    quick_tap(control(page, "rules"))
    expect(page.locator("#rules")).to_be_visible()
    expect_no_pass()

    go_offline(page)
    page.keyboard.press("Escape")
    expect_no_pass()
    page.evaluate(HIDE)
    go_online(page)
    expect_no_pass()
    expect(page.locator("#connection")).to_be_hidden()

    page.evaluate("delete document.hidden")
    skip(page, LONGER_THAN_A_BEAT)
    expect(card(page, "centre", "2b")).to_be_visible()
    skip(page, TIME_TO_CHEAT)
    assert moves_sent(page) == ["pass"]
