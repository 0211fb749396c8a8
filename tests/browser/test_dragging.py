"""Dragging cards, by finger, pen and mouse."""

import pytest
from playwright.sync_api import expect

from games.conquian import HouseRules
from tests.tables import new_guest, play, seat, stacked, url

from .playing import (
    card,
    cards,
    control,
    drafted,
    drag,
    expect_current,
    expect_status,
    middle_of,
    moves_sent,
    resize,
    skip,
)
from .scenes import turn_to

DECK = stacked("5o 5c 6e 7e 10b 11b 12b 1o 3c 2b", "1c 2c 4o", "5e 4b")


class Pointer:
    """Playwright's own touchscreen can only tap, and it has no pen."""

    def __init__(self, page, kind):
        self.screen, self.kind = page.context.new_cdp_session(page), kind

    def send(self, touch, mouse, point):
        if self.kind == "touch":
            points = [] if touch in ("touchEnd", "touchCancel") else [point]
            self.screen.send("Input.dispatchTouchEvent", {"type": touch, "touchPoints": points})
        else:
            held = {"button": "left", "buttons": int(mouse != "mouseReleased"), "clickCount": 1}
            event = {"type": mouse, "pointerType": self.kind, **held, **point}
            self.screen.send("Input.dispatchMouseEvent", event)
        self.point = point

    def press(self, element):
        self.send("touchStart", "mousePressed", middle_of(element))

    def move(self, point):
        self.send("touchMove", "mouseMoved", point)

    def release(self):
        self.send("touchEnd", "mouseReleased", self.point)


def expect_under(pointer, element):
    assert middle_of(element) == pytest.approx(pointer.point, abs=6)


@pytest.mark.parametrize("kind", ["touch", "pen", "mouse"])
def test_a_take_is_two_drags_and_a_confirmation_and_a_push_disturbs_neither(
    visit, server, ana, beto, kind
):
    table = seat(ana, beto, deck=DECK)
    page = visit(
        url(table),
        ana,
        size=(360, 400),
        **({"has_touch": True, "is_mobile": True} if kind == "touch" else {}),
    )
    assert page.evaluate("document.documentElement.scrollHeight > innerHeight")  # it could scroll
    pointer = Pointer(page, kind)
    pointer.press(centre := card(page, "centre", "5e"))
    pointer.move(middle_of(card(page, "hand", "6e")))
    expect(page.locator(".landing.beneath")).to_have_text("Drop it here to take it")
    expect_under(pointer, centre)
    other = server.connect(url(table), beto)
    expect(page.locator(".other .presence.here")).to_be_attached()
    expect_under(pointer, centre)
    pointer.release()
    expect(page.locator(".landing")).to_have_count(0)
    assert drafted(page) == [["5o", "5c", "5e"]]

    pointer.press(throw := card(page, "hand", "1o"))
    pointer.move(middle_of(page.locator("#middle")))
    expect(page.locator(".landing.beneath")).to_have_text("Drop it here to throw it")
    other.close()
    expect(page.locator(".away")).to_be_visible()
    expect_under(pointer, throw)
    for _ in range(6):  # it ends with a flick
        pointer.move({**pointer.point, "x": pointer.point["x"] + 25})
    pointer.release()
    expect(card(page, "throw", "1o")).to_be_visible()
    assert (moves_sent(page), page.evaluate("scrollY")) == ([], 0)
    page.wait_for_timeout(300)  # a fling would be under way by now
    pointer.press(control(page, "confirm"))
    pointer.release()
    expect_status(page, "their-move")
    assert moves_sent(page) == ["take 5o-5c-5e throw 1o"]


def test_a_drag_that_lands_nowhere_costs_nothing_and_an_unsteady_tap_is_a_tap(visit, ana, beto):
    table = seat(ana, beto, deck=DECK)
    page = visit(url(table), ana, has_touch=True)
    finger, hand = Pointer(page, "touch"), cards(page, "hand")
    for zone, text, why in [("centre", "5e", "drag it down"), ("hand", "1o", "first take")]:
        home = middle_of(element := card(page, zone, text))
        finger.press(element)
        finger.move(middle_of(page.locator(".other .plate")))
        finger.release()
        expect(page.locator("#notice")).to_contain_text(why)
        assert middle_of(element) == home

    finger.press(centre := card(page, "centre", "5e"))  # a call comes in mid-drag
    finger.move(middle_of(page.locator("#hand")))
    expect(page.locator(".landing")).to_be_visible()
    finger.send("touchCancel", None, finger.point)
    expect(page.locator(".landing, .dragged, [data-draft]")).to_have_count(0)

    for slide, pressed in [(12, "true"), (20, "false")]:
        finger.press(element := card(page, "hand", "3c"))
        finger.move({**finger.point, "x": finger.point["x"] + slide})
        finger.release()
        expect(element).to_have_attribute("aria-pressed", pressed)
    assert (cards(page, "hand"), moves_sent(page)) == (hand, [])

    # The card dies while it is held.
    finger.press(centre)
    finger.move(middle_of(page.locator("#hand")))
    expect(page.locator(".landing")).to_be_visible()
    expect_current(page, play(table, "pass", "pass"))
    finger.release()
    expect(page.locator(".landing, .dragged, [data-draft]")).to_have_count(0)


def test_cards_are_dragged_between_melds_and_back_and_to_the_cloth_for_a_cambio(visit, ana, beto):
    page = visit(url(seat(ana, beto, deck=DECK)), ana, size=(1280, 800))
    drag(page, card(page, "centre", "5e"), page.locator("#hand"))
    drag(page, card(page, "hand", "6e"), page.locator("#mine .group"))
    expect(page.locator("#notice")).to_contain_text("all of one number")
    mouse = Pointer(page, "mouse")
    for is_dropped in (False, True):  # Escape lets go of the card, and not of the draft
        mouse.press(card(page, "hand", "6e"))
        mouse.move({**middle_of(page.locator("#mine")), "x": 100})
        expect(page.locator(".landing.beneath")).to_have_text("New meld")
        if not is_dropped:
            page.keyboard.press("Escape")
        mouse.release()
        expect(page.locator("#mine .group")).to_have_count(1 + is_dropped)
    drag(page, card(page, "hand", "7e"), card(page, "mine", "6e"))
    drag(page, card(page, "mine", "5e"), card(page, "mine", "6e"))
    assert drafted(page) == [["5o", "5c"], ["5e", "6e", "7e"]]
    for text in ("5o", "5c"):
        drag(page, card(page, "mine", text), page.locator("#hand"))
    for text in ("2b", "3c"):  # a second throw takes the place of the first
        drag(page, card(page, "hand", text), page.locator("#middle"))
    assert "2b" in cards(page, "hand")
    control(page, "confirm").click()
    assert moves_sent(page) == ["take 5e-6e-7e throw 3c"]

    # The centre card goes to the meld that it is dropped on.
    deck = stacked("5o 5c 6b 7b 10b 1o 3c 2e 12e 12o", "1c 2c 4o 4c", "5e 5b")
    moves = ["take 5o-5c-5e 6b-7b-10b throw 12o", "pass", "pass"]
    for onto, meld in [("7b", ["5b", "6b", "7b", "10b"]), ("5e", ["5o", "5c", "5e", "5b"])]:
        turn_to(page, seat(ana, beto, deck=deck, moves=moves))
        drag(page, card(page, "centre", "5b"), card(page, "mine", onto))
        assert meld in drafted(page)

    turn_to(page, seat(ana, beto, rules=HouseRules(cambio=True), deck=DECK))
    resize(page, (640, 360))  # the cloth and the news lie apart
    drag(page, card(page, "hand", "1o"), page.locator(".other .plate"))
    expect(page.locator("#notice")).to_contain_text("It cannot go there")
    drag(page, card(page, "hand", "1o"), page.locator("#middle"))
    expect(control(page, "confirm")).to_have_text("Give the ace of oros")


def test_a_card_that_is_held_is_not_passed_for_me_and_says_what_it_lacks(visit, beto):
    guest = new_guest(pass_for_me=True)
    table = seat(guest, beto, deck=stacked("5o 7o 1c 3c 10c 2e 4e 11e 12b 10b", "", "4o"))
    page = visit(url(table), guest)
    mouse = Pointer(page, "mouse")
    mouse.press(card(page, "centre", "4o"))
    mouse.move(middle_of(page.locator("#hand")))
    skip(page, 1500)
    expect(page.locator(".landing")).to_have_count(0)
    mouse.release()
    expect(page.locator("#notice")).to_have_text(
        "For a meld with the 4 of oros you lack the 3 of oros, the 6 of oros, "
        "the 4 of copas, or the 4 of bastos."
    )
    skip(page, 1500)
    assert moves_sent(page) == []
    page.locator("#notice").click()
    skip(page, 1200)
    assert moves_sent(page) == ["pass"]
