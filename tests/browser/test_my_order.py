"""My hand in my own order."""

from playwright.sync_api import expect

from games.conquian import HouseRules
from tests.games.conquian.positions import RECORDED
from tests.tables import act, seat, seat_recorded, url

from .playing import (
    card,
    cards,
    control,
    expect_current,
    make,
    middle_of,
    quick_tap,
    started,
    violations,
)

HAND = RECORDED[0]
NOTE_REQUESTS = "fetch = navigator.sendBeacon = (address) => test.sent.push(address)"


def test_taps_and_keys_make_an_order_that_lasts_and_is_never_sent(visit, ana, beto):
    page = visit(url(seat_recorded(ana, beto, HAND, 3)), ana, script=NOTE_REQUESTS)
    first, second, *others, last = dealt = cards(page, "hand")
    expect(control(page, "sort")).to_have_count(0)
    where = page.locator("#hand").bounding_box()
    card(page, "hand", last).click()
    expect(card(page, "hand", last)).to_have_attribute("aria-pressed", "true")
    page.locator("#moveRight").click()  # past the end is the other end
    expect(page.locator("#moveRight")).to_be_focused()
    card(page, "hand", last).click()
    card(page, "hand", first).press("Shift+ArrowRight")
    expect(card(page, "hand", first)).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("to place 3 of 10")
    mine = [last, second, first, *others]
    assert cards(page, "hand") == mine
    assert page.locator("#hand").bounding_box() == where
    assert set(map(str, page.evaluate("test.sent"))) == {"{}"}  # its answers to the server's beats
    assert violations(page) == []

    make(page, "pass", quick_tap)
    assert cards(page, "hand") == mine
    page.reload()
    assert cards(started(page), "hand") == mine
    make(page, "take 2o-2e-2b throw 1b", quick_tap)
    gone = {"2o", "2e", "1b"}
    assert cards(page, "hand") == [text for text in mine if text not in gone]

    control(page, "sort").click()
    page.reload()
    assert cards(page, "hand") == [text for text in dealt if text not in gone]


def a_finger_on(page):
    """Playwright's own touchscreen can only tap."""
    screen = page.context.new_cdp_session(page)
    return lambda kind, *points: screen.send(
        "Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)}
    )


def test_a_finger_drags_a_card_while_pushes_arrive(visit, ana, beto):
    table = seat_recorded(ana, beto, HAND)
    page = visit(url(table), beto, has_touch=True)
    first, *others, last = cards(page, "hand")
    touch = a_finger_on(page)
    touch("touchStart", middle_of(card(page, "hand", first)))
    touch("touchMove", middle_of(card(page, "hand", others[1])))
    act(ana, table, "pass")
    expect_current(page, table)
    touch("touchMove", middle_of(card(page, "hand", last)))
    touch("touchEnd")
    expect(page.locator("#hand .card").last).to_have_attribute("data-card", first)
    assert cards(page, "hand") == [*others, last, first]


def test_a_drag_in_a_draft_chooses_nothing_and_the_next_hand_is_sorted(visit, ana, beto):
    table = seat(ana, beto, rules=HouseRules(cambio=True))
    page = visit(url(table), ana, size=(1280, 800))
    first, second, third, *others = cards(page, "hand")
    card(page, "hand", second).click()
    card(page, "hand", first).drag_to(card(page, "hand", third))
    assert cards(page, "hand") == [second, third, first, *others]
    expect(page.locator('#hand [aria-pressed="true"]')).to_have_attribute("data-card", second)

    for guest, do in [(ana, "resign"), (ana, "rematch"), (beto, "rematch")]:
        table = act(guest, table, do)
    expect_current(page, table)
    assert cards(page, "hand") == list(map(str, table.hand.state.hands[table.hand.player_at(0)]))
