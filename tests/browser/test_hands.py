"""Whole hands, played on the page against the real server."""

from playwright.sync_api import expect

from games.snapshot import load
from tests.conquian.positions import RECORDED
from tests.tables import seat_recorded, url

from .playing import cards, control, expect_status, make, press


def test_two_friends_play_a_hand_with_a_borrow_a_force_and_a_win(visit, ana, beto):
    hand = RECORDED[0]
    table = seat_recorded(ana, beto, hand)
    pages = [visit(url(table), ana), visit(url(table), beto, size=(1280, 800))]
    for player, move in hand["moves"]:
        make(pages[player], move)

    for page in pages:
        expect_status(page, "over")
    expect(pages[0].locator(".result h2")).to_have_text("You won!")
    expect(pages[1].locator(".result h2")).to_have_text("La Sirena Alegre won")
    assert len(cards(pages[0], "mine")) == len(cards(pages[1], "theirs")) == 11

    press(pages[0], "rematch")
    expect(control(pages[1], "rematch")).to_have_text("Accept the rematch")
    press(pages[1], "rematch")
    expect_status(pages[1], "your-move")
    expect_status(pages[0], "their-move")
    assert load(pk=table.id).score == (1, 0)
