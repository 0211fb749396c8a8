"""Hands played to their end: by taps, by keys, and with no scripts."""

import pytest
from playwright.sync_api import expect

from games.conquian import HouseRules, parse_move
from games.tables.reading import load
from tests.games.conquian.positions import RECORDED
from tests.tables import act, play, seat, seat_recorded, stacked, url

from .playing import (
    card,
    cards,
    control,
    expect_current,
    expect_status,
    make,
    moves_played,
    play_on,
    press,
    quick_tap,
)

WIN = "take 1o-2o-3o 4c-5c-6c 7o-7e-7b"
# What the table offers now, and what it would offer after a reload.
CHOICES = """async () => {
  const fresh = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  return [document, fresh].map((page) =>
    [...page.querySelectorAll("#table :is([data-action], [data-card]):not(.plain-only, .plain-only *)")]
      .map(({ dataset }) => dataset.action ?? dataset.card));
}"""  # noqa: E501
WAY_TO = """(target) => target === document.activeElement ? "Enter"
  : target.compareDocumentPosition(document.activeElement) & 4 ? "Shift+Tab" : "Tab" """


def choices(page):
    shown, after_a_reload = page.evaluate(CHOICES)
    assert shown == after_a_reload
    return set(shown)


@pytest.fixture
def with_house_rules(ana, beto):
    """Ana needs the 7 that Beto will give her, and the one that lies second in the stock."""
    hands = "1o 2o 3o 4c 5c 6c 12e 12b", "1c 2e 3b 4o 5b 6e 10b 7b"
    deck = stacked(*hands, "11o 7e 7o", size=8)
    return seat(ana, beto, rules=HouseRules(8, card_shark=True, cambio=True), deck=deck)


def test_two_friends_play_a_hand_with_a_borrow_a_force_and_a_win(visit, ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0], 8)
    hers, his = visit(url(table), ana), visit(url(table), beto, size=(1280, 800))
    control(hers, "take").click()  # an ordinary take is three taps, and borrows by itself
    card(hers, "hand", "1c").click()
    expect(control(hers, "confirm")).to_have_text("Throw the ace of copas")
    control(hers, "confirm").click()
    expect_status(hers, "their-move")
    assert load(pk=table.id).hand.state.tables[0] == parse_move("take 2e-3e-4e 2o-2c-2b").melds

    play_on(table, 18, hers, his)
    make(hers, "pass")
    expect_status(his, "your-move")
    assert choices(his) & {"force", "pass"} == {"force"}
    make(his, "force")
    expect_status(hers, "your-move")
    assert choices(hers) & {"take", "pass"} == {"take"}
    make(hers, RECORDED[0]["moves"][20][1], quick_tap)
    play_on(table, 25, his)
    make(his, RECORDED[0]["moves"][25][1], quick_tap)

    play_on(table, 45, hers)
    control(hers, "take").click()  # a winning take is two
    press(hers, "confirm")
    expect(hers.locator(".result h2")).to_have_text("You won!")
    expect(his.locator(".result h2")).to_have_text("La Sirena Alegre won")
    assert len(cards(hers, "mine")) == len(cards(his, "theirs")) == 11
    assert cards(hers, "their-hand") == list(map(str, load(pk=table.id).hand.state.hands[1]))
    expect(his.locator(".seat.other")).to_have_attribute("data-score", "1")

    press(hers, "rematch")
    expect(control(his, "rematch")).to_have_text("Accept the rematch")
    press(his, "rematch")
    expect_status(his, "your-move")
    expect_status(hers, "their-move")


def test_a_hand_by_keyboard_alone(visit, with_house_rules, ana, beto):
    page = visit(url(table := with_house_rules), ana)

    def key(element):
        target = element.element_handle()
        for _ in range(60):
            page.keyboard.press(way := target.evaluate(WAY_TO))
            if way == "Enter":
                return
        raise AssertionError("the keyboard cannot reach it")

    make(page, "give 12b", key)
    play(table, "give 7b")
    expect(page.locator("#hand .new")).to_have_attribute("data-card", "7b")
    make(page, "swap 12e", key)
    make(page, "pass", key)
    play(table, "pass", "pass", "pass")
    expect_current(page, table)
    make(page, WIN, key)
    act(beto, table, "rematch")
    expect_current(page, table)
    press(page, "rematch", key)
    expect(page.locator('[name="hand"]')).to_have_value("2")


def test_a_hand_with_scripts_off(visit, with_house_rules, ana):
    page = visit(url(table := with_house_rules), ana, java_script_enabled=False)

    def confirm(**selected):
        for name, value in selected.items():
            page.locator(f'[name="{name.replace("_", "-")}"]').select_option(value)
        control(page, "confirm").click()

    confirm(card="12b")
    expect_status(page, "their-move")
    play(table, "give 7b")
    control(page, "refresh").click()
    control(page, "swap").click()
    confirm(card="12e")
    expect(card(page, "hand", "7e")).to_be_visible()

    play(table, *["pass"] * 4)
    control(page, "pass").click()  # a move from a stale page is not made on the next card
    expect(page.locator(".plain-notice")).to_contain_text("already moved on")
    expect_current(page, table)
    assert moves_played(table) == 7

    control(page, "take").click()
    right = page.locator('[name="place-4c"]').input_value()
    wrong = page.locator('[name="place-7o"]').input_value()
    confirm(place_4c=wrong)
    expect(page.locator(".plain-notice")).to_contain_text("Each meld must be")
    expect(page.locator('[name="place-4c"]')).to_have_value(wrong)
    confirm(place_4c=right)
    expect(page.locator(".result h2")).to_have_text("You won!")
