"""Second taps, second tabs and dead sockets."""

from playwright.sync_api import expect

from tests.games.conquian.positions import RECORDED
from tests.tables import play, seat_recorded, url

from .network import Line
from .playing import (
    NOT_READY,
    card,
    control,
    expect_current,
    expect_status,
    go_offline,
    go_online,
    make,
    moves_played,
    moves_sent,
    play_on,
    reconnect,
    settle,
    skip,
    started,
)
from .scenes import turn_to

HAND = RECORDED[0]


def expect_to_notice(page):
    """Within eight seconds of the last beat, which may have been on its way when the line died."""
    banner = page.locator("#connection")
    assert any(skip(page, 8000) or banner.is_visible() for _ in range(2))


def test_a_move_made_while_offline_shows_on_return(visit, ana, beto):
    table = seat_recorded(ana, beto, HAND)
    page = visit(url(table), beto)
    go_offline(page)
    expect(page.locator("#connection")).to_have_text("Reconnecting…")
    play(table, "pass")
    go_online(page)
    expect_status(page, "your-move")


def test_a_tap_shows_at_once_and_a_socket_that_dies_silently_is_replaced(visit, server, ana, beto):
    table = seat_recorded(ana, beto, HAND, 3)
    with Line(server) as line:
        line.sockets_may_open.clear()
        page = started(visit(line.url + url(table), ana, wait_until_ready=False))
        control(page, "pass").click()  # before the socket has opened
        expect(page.locator(NOT_READY)).to_be_attached()
        assert page.locator("#table").get_attribute("data-sent") == "pass"
        assert moves_played(table) == 3
        line.sockets_may_open.set()
        expect(card(page, "centre", "2b")).to_be_visible()

        line.cut()
        control(page, "take").click()
        expect(card(page, "mine", "2b")).to_be_visible()
        control(page, "cancel-draft").click()
        play_on(table, 7)
        expect_to_notice(page)
        for _ in range(2):
            with page.expect_request("**/ping"):
                skip(page, 700)  # it keeps trying
        line.mend()
        reconnect(page)
        expect_current(page, table)
        make(page, "pass")


def test_a_cache_that_holds_the_static_files_is_not_taken_for_the_server(visit, server, ana, beto):
    with Line(server) as line:
        page, sockets = visit(line.url + url(seat_recorded(ana, beto, HAND)), ana), []
        page.route("**/static/**", lambda route: route.fulfill(status=200))
        page.on("websocket", lambda socket: sockets.append(socket))
        line.refuse()
        expect_to_notice(page)
        for _ in range(2):
            with page.expect_event("requestfailed"):
                skip(page, 700)
        assert not sockets
        line.mend()
        reconnect(page)


def test_no_tap_passes_a_card_that_has_not_been_seen(visit, ana, beto):
    table = seat_recorded(ana, beto, HAND, 1)  # a pass, after which the same player moves
    page = visit(url(table), beto)
    page.evaluate("test.hold()")
    for _ in range(2):  # however long the answer takes
        settle(page)
        control(page, "pass").dispatch_event("click")
    assert page.locator("#table").get_attribute("data-sent") == "pass"
    page.evaluate("test.release()")
    expect(page.locator("#table")).to_have_attribute("data-decision", "1-2")
    control(page, "pass").click()  # and however soon it comes
    assert moves_sent(page) == ["pass"]
    assert moves_played(table) == 2

    # Nor does a press that began before the card came.
    table = turn_to(page, seat_recorded(ana, beto, HAND, 1))
    control(page, "pass").hover()
    page.mouse.down()
    play(table, "pass")  # in another tab
    expect_current(page, table)
    settle(page)
    page.mouse.up()
    assert moves_sent(page) == []
    assert moves_played(table) == 2
