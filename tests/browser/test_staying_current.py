"""Lag, reloads, second tabs and dead sockets."""

import pytest
from playwright.sync_api import expect

from games.conquian import HouseRules
from games.tables.reading import load
from tests.games.conquian.positions import RECORDED
from tests.tables import play, seat, seat_recorded, url

from .network import Line
from .playing import (
    card,
    control,
    expect_current,
    expect_status,
    make,
    moves_played,
    moves_sent,
    press,
    settle,
)

HAND = RECORDED[0]


def test_a_move_between_the_page_load_and_the_socket_is_not_missed(visit, ana, beto):
    table = seat_recorded(ana, beto, HAND)

    def move_first(page):
        page.route("**/table.js", lambda route: (play(table, "pass"), route.continue_()))

    expect_status(visit(url(table), beto, before=move_first), "your-move")


def test_a_move_made_while_offline_shows_on_return(visit, ana, beto):
    table = seat_recorded(ana, beto, HAND)
    page = visit(url(table), beto)
    page.context.set_offline(True)
    expect(page.locator("#connection")).to_have_text("Reconnecting…")
    expect(page.locator("#connection")).to_be_visible()
    play(table, "pass")
    page.context.set_offline(False)
    expect_status(page, "your-move")
    expect(page.locator("#connection")).to_be_hidden()


def test_a_socket_that_dies_silently_is_noticed_and_replaced(visit, server, ana, beto):
    table = seat_recorded(ana, beto, HAND)
    with Line(server) as line:
        page = visit(url(table), ana, site=line)
        make(page, "pass")
        line.cut()
        play(table, "pass", "pass")
        expect(page.locator("#connection")).to_be_visible()
        for _ in range(2):
            page.wait_for_event("request")  # it keeps trying
        line.mend()
        expect_current(page, table)
        expect(page.locator("#connection")).to_be_hidden()
        make(page, "pass")


@pytest.mark.parametrize("delay", [0, 0.15])
def test_a_double_tap_passes_one_card(visit, server, ana, beto, delay):
    table = seat_recorded(ana, beto, HAND, 1)  # a pass, after which the same player moves
    with Line(server, delay) as line:
        page = visit(url(table), beto, site=line)
        settle(page)
        # Tapped from inside the page, so that a busy machine cannot stretch the gap.
        page.evaluate("""() => {
            const tap = () => document.querySelector('[data-action=pass]').click();
            const table = document.getElementById('table');
            new MutationObserver(tap).observe(table, { attributeFilter: ['data-version'] });
            tap(); tap();
        }""")
        expect(page.locator("#table")).to_have_attribute("data-decision", "1-2")
        assert moves_sent(page) == ["pass"]
    assert moves_played(table) == 2


def test_a_press_that_began_before_a_new_card_does_not_pass_it(visit, ana, beto):
    table = seat_recorded(ana, beto, HAND, 1)
    page, other_tab = visit(url(table), beto), visit(url(table), beto)
    control(page, "pass").hover()
    page.mouse.down()
    make(other_tab, "pass")
    expect_current(page, table)
    settle(page)
    page.mouse.up()
    assert moves_sent(page) == []
    assert moves_played(table) == 2


def test_a_move_from_a_stale_tab_is_one_step_only(visit, ana, beto):
    table = seat_recorded(ana, beto, HAND, 1)
    stale = visit(url(table), beto, java_script_enabled=False)
    make(visit(url(table), beto), "pass")
    control(stale, "pass").click()
    expect(stale.locator(".plain-notice")).to_contain_text("already moved on")
    expect_current(stale, table)
    assert moves_played(table) == 2


def test_a_tap_shows_before_the_server_answers(visit, server, ana, beto):
    with Line(server) as line:
        page = visit(url(seat_recorded(ana, beto, HAND, 3)), ana, site=line)
        make(page, "pass")
        line.cut()
        control(page, "take").click()
        expect(card(page, "mine", "2b")).to_be_visible()
        control(page, "cancel-draft").click()
        press(page, "pass")
        assert page.locator("#table").get_attribute("data-sent") == "pass"


def test_a_reload_in_every_phase_offers_the_same_choices(visit, ana, beto):
    def choices(page):
        return page.locator("#table [data-action], #table [data-card]").evaluate_all(
            "all => all.map(one => one.dataset.action ?? one.dataset.card)"
        )

    table = seat_recorded(ana, beto, HAND, 18)
    pages = [visit(url(table), guest) for guest in (ana, beto)]
    for player, move, offered in [(0, "pass", "force"), (1, "force", "take")]:
        make(pages[player], move)
        page = pages[1 - player]
        expect_status(page, "your-move")
        before = choices(page)
        page.reload()
        assert choices(page) == before
        assert offered in before
        assert "pass" not in before

    table = seat(ana, beto, rules=HouseRules(card_shark=True, cambio=True))
    page, (first, second) = pages[0], table.deal.state.hands
    page.goto(url(table))
    make(page, f"give {first[0]}")
    top = play(table, f"give {second[0]}").deal.state.stock[0]
    page.reload()
    expect(page.locator("#hand .new")).to_have_attribute("data-card", str(second[0]))
    make(page, "peek")
    page.reload()
    expect(card(page, "stock", top)).to_be_visible()
    assert not {"peek", "swap"} & set(choices(page))


def test_resigning_asks_first(visit, ana, beto):
    table = seat(ana, beto)
    page = visit(url(table), ana)
    control(page, "menu").click()
    control(page, "resign").click()
    expect(page.get_by_text("Give up this hand?")).to_be_visible()
    assert load(pk=table.id).mover
    control(page, "confirm-resign").click()
    expect(page.locator("#said")).to_have_text("You resigned.")
