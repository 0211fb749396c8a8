"""Whole hands, played on the page against the real server."""

import random

from playwright.sync_api import expect

from games.bots import choose_move
from games.conquian import Act, HouseRules, parse_move
from games.tables.reading import load
from tests.games.conquian.positions import RECORDED
from tests.servers import eventually
from tests.tables import seat, seat_recorded, url

from .playing import cards, control, expect_current, expect_status, make, press, table_on


def play_out(page, table, guest, make):
    """Play the guest's side as the medium player would, until the hand is over."""
    rng = random.Random(0)

    def settled():
        now = load(pk=table.id)
        return (now.mover is None or now.mover.guest_id == guest) and now

    while (table := eventually(settled)).mover:
        expect_current(page, table)
        state = table.deal.state
        make(page, str(choose_move("medium", state.view(state.mover), rng)))
    expect_status(page, "over")
    return table


def test_two_friends_play_a_hand_with_a_borrow_a_force_and_a_win(visit, ana, beto):
    hand = RECORDED[0]
    table = seat_recorded(ana, beto, hand)
    pages = [visit(url(table), ana), visit(url(table), beto, size=(1280, 800))]
    for player, move in hand["moves"]:
        make(pages[player], move)

    expect(pages[0].locator(".result h2")).to_have_text("You won!")
    expect(pages[1].locator(".result h2")).to_have_text("La Sirena Alegre won")
    assert len(cards(pages[0], "mine")) == len(cards(pages[1], "theirs")) == 11
    expect(pages[1].locator(".seat.other")).to_have_attribute("data-score", "1")

    press(pages[0], "rematch")
    expect(control(pages[1], "rematch")).to_have_text("Accept the rematch")
    press(pages[1], "rematch")
    expect_status(pages[1], "your-move")
    expect_status(pages[0], "their-move")


def test_one_press_starts_a_hand_against_the_computer(visit):
    page = visit("/", reduced_motion="no-preference", has_touch=True)
    control(page, "play-computer").tap()
    table = table_on(page)
    table = play_out(page, table, table.players[0].guest_id, make)
    assert table.deal.ending in ("won", "drawn")
    state, mine = table.deal.state, table.deal.player_at(0)
    assert cards(page, "their-hand") == [str(card) for card in state.hands[1 - mine]]


def test_a_hand_by_keyboard_alone(visit, ana):
    table = seat(
        ana, "easy", rules=HouseRules(8, card_shark=True, cambio=True), deck=RECORDED[1]["deck"]
    )
    page = visit(url(table), ana)

    def key(element):
        element.wait_for()
        target = element.element_handle()
        for _ in range(60):
            way = target.evaluate(
                "target => target === document.activeElement ? '' :"
                "target.compareDocumentPosition(document.activeElement) & 4 ? 'Shift+Tab' : 'Tab'"
            )
            if not way:
                return page.keyboard.press("Enter")
            page.keyboard.press(way)
        raise AssertionError("the keyboard cannot reach it")

    play_out(page, table, ana.pk, lambda page, move: make(page, move, key))
    press(page, "rematch", key)
    expect(page.locator('[name="hand"]')).to_have_value("2")


def test_a_hand_with_scripts_off(visit, ana):
    table = seat(
        ana, "easy", rules=HouseRules(8, card_shark=True, cambio=True), deck=RECORDED[1]["deck"]
    )
    page = visit(url(table), ana, java_script_enabled=False)

    def submit(page, notation):
        move = parse_move(notation)
        if move.act is not Act.GIVE:
            control(page, move.act).click()
        if move.act not in (Act.GIVE, Act.SWAP, Act.TAKE):
            return page.wait_for_load_state()
        page.locator('[name="card"]').select_option(str(move.card or ""))
        places = {f"place-{card}": str(n) for n, meld in enumerate(move.melds, 1) for card in meld}
        for field in page.locator('[name^="place-"]').all():
            field.select_option(places.get(field.get_attribute("name"), ""))
        return control(page, "confirm").click()

    table = play_out(page, table, ana.pk, submit)
    assert Act.TAKE in {event.act for event in table.deal.state.history}


def test_with_scripts_off_a_refused_take_keeps_its_choices_and_refresh_catches_up(visit, ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0], 4)
    waiting, page = (visit(url(table), guest, java_script_enabled=False) for guest in (beto, ana))
    control(page, "take").click()
    page.locator('[name="place-4e"]').select_option("1")
    page.locator('[name="card"]').select_option("1b")
    control(page, "confirm").click()
    expect(page.locator(".plain-notice")).to_contain_text("Each meld must be")
    expect(page.locator('[name="place-4e"]')).to_have_value("1")

    page.locator('[name="place-4e"]').select_option("")
    control(page, "confirm").click()
    expect_status(page, "their-move")
    control(waiting, "refresh").click()
    expect_status(waiting, "your-move")
