"""People switch apps, read the rules and stand up, the server dies, and none of it costs them."""

import re

from playwright.sync_api import expect

from games.conquian import HouseRules
from games.live import socket
from games.tables import lifecycle, presence
from games.tables.models import WAITING, Ending
from games.tables.reading import load
from tests.clock import clock
from tests.games.tables.hands import DRAWN, next_hand, won_by
from tests.lobby.steps import find_match, look, room, seated, wait
from tests.manita.forks import ForkedServer
from tests.servers import eventually
from tests.tables import act, gather, new_guest, play, restack, touch, url

from .forms import submit
from .matches import beans_on, deck_won_by, play_out, stack, win_at_once
from .playing import (
    control,
    expect_current,
    expect_status,
    go_offline,
    go_online,
    listen,
    press,
    reconnect,
    set_hidden,
    violations,
)


def has_looked_away(table, guest):
    return eventually(lambda: guest.pk in [p.guest_id for p in presence.unanswered(table)])


def test_four_finish_a_match_through_a_kill_of_the_server(visit, ana, beto, caro):
    people = [ana, beto, caro, new_guest()]
    table = gather(*people, target=3)
    for winner in (0, 2, 0):
        table = next_hand(win_at_once(table, winner), *people)
    stack(table, deck_won_by(0))
    with ForkedServer() as server:
        page = visit(server.url + url(table), ana)
        play_out(table, [page], upto=1)
        server.stop(kill=True)
        expect(page.locator("#connection")).to_be_visible()
        server.start()
        reconnect(page)
        play_out(table, [page])
        expect(page.locator("#result")).to_have_attribute("data-match-winner", "0")
        assert beans_on(page) == {0: 3, 1: 0, 2: 1, 3: 0}
    assert (seated(table), load(pk=table.id).hand.number) == ([each.pk for each in people], 4)
    assert "Traceback" not in server.log.read_text()


def test_someone_who_stands_up_and_then_looks_away_keeps_their_beans_and_their_seat(
    visit, ana, beto, caro
):
    table = won_by(room(ana, beto, caro, target=3)[0], 1)
    hers, his = visit(url(table), ana), visit(url(table), beto, size=(360, 512), locale="es-MX")
    with hers.expect_navigation():
        press(his, "stand")
    expect(hers.locator("#room")).to_contain_text("stood up.")
    expect(control(his, "join-table")).to_be_in_viewport(ratio=1)
    assert his.evaluate("scrollY") == 0
    control(his, "join-table").click()
    expect(hers.locator('[data-seat="1"]')).to_have_attribute("data-score", "1")
    set_hidden(his, True)
    expect(hers.locator("#place-1")).to_contain_text("away")
    press(hers, "deal")
    expect(hers.locator("#seat-1")).to_contain_text("stand-in")
    set_hidden(his, False)
    expect(hers.locator("#moves")).to_contain_text("came back.")
    assert beans_on(his) == {0: 0, 1: 1, 2: 0}


def test_a_seeker_who_reads_the_rules_misses_neither_the_call_nor_her_move(visit, ana, beto):
    page = visit(url(table := find_match(ana)), ana, size=(360, 512))
    set_hidden(page, True)
    has_looked_away(table, ana)
    set_hidden(page, False)
    eventually(lambda: not presence.unanswered(table))
    control(page, "rules").click()
    expect(page.locator("#rules")).to_be_visible()
    has_looked_away(table, ana)
    assert find_match(beto).stage in WAITING
    expect(page.locator("#rules .reminder")).to_have_text("Someone has come to play!")
    set_hidden(page, True)
    expect(page).to_have_title(re.compile("Someone has come to play!"))
    set_hidden(page, False)
    beto.client.get(url(table))
    page.locator("#rules form button").click()
    expect(page.locator("#centre")).to_be_visible()

    touch(table=restack(table, leader=1))
    expect_status(page, "their-move")
    my_move_and_my_clock_show_over_the_rules_and_every_sheet(page, table)


def my_move_and_my_clock_show_over_the_rules_and_every_sheet(page, table):
    control(page, "rules").click()
    expect(page.locator("#rules")).to_be_visible()
    expect(page.locator("#rules .reminder")).to_be_hidden()
    play(table, "pass")
    my_move = re.compile(r"Your move! \d+\ss")
    expect(page.locator("#rules .reminder")).to_have_text(my_move)
    # In one step, since the article is fetched again and may be replaced at any moment.
    page.locator("#rules article").wait_for()
    page.evaluate("document.querySelector('#rules article > :last-child').scrollIntoView()")
    expect(page.locator("#rules .reminder")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    for sheet in ("menu", "log", "talk"):
        expect(page.locator(".bar .reminder")).to_be_hidden()
        control(page, sheet).click()
        expect(page.locator(".bar .reminder")).to_have_text(my_move)
        page.locator(".bar .reminder").click()


def test_the_home_page_keeps_a_place_brings_the_call_and_tells_of_its_loss(visit, ana, beto):
    table = find_match(ana)
    page = visit("/", ana)
    expect(control(page, "kept-place")).to_be_visible()
    clock.move(minutes=2)
    eventually(lambda: not presence.gone(table))
    find_match(beto)
    expect(control(page, "accept")).to_be_visible()
    assert socket.count() == 1
    wait(beto, 15)
    expect(page.locator("#kept-place")).to_contain_text("You did not answer in time")
    assert not violations(page)
    beto.client.get(url(table))
    assert submit(page, "place-lost") == url(table)
    look(ana, table)
    assert seated(table) == [ana.pk, beto.pk]


def test_a_hidden_page_that_gets_its_network_back_leaves_its_stand_in_playing(
    visit, ana, beto, caro
):
    table = gather(ana, beto, caro, deck=DRAWN)
    page = visit(url(table), ana)
    set_hidden(page, True)
    has_looked_away(table, ana)
    go_offline(page)
    wait(beto, 80)
    act(beto, table, "stand-in")
    go_online(page)
    expect(page.locator("#said")).to_contain_text("Your stand-in")
    assert load(pk=table.id).hand.stand_ins[0] == "away"
    listen(page)
    set_hidden(page, False)
    expect(page.locator("#moves")).to_contain_text("You came back.")
    assert "".join(page.evaluate("heard")).count("You came back.") == 1


def test_a_deal_that_starts_the_score_again_asks_first_and_waits_for_the_rules(
    visit, ana, beto, caro
):
    table, _link = room(ana, beto, caro, dani := new_guest(), players=4, target=3)
    act(dani, lifecycle.end_hand(load(pk=table.id), Ending.WON, 0), "stand")
    page = visit(url(table), ana, size=(360, 512))
    expect(page.locator("#last-result")).to_be_in_viewport(ratio=1)
    control(page, "deal").click()
    expect(control(page, "confirm-deal")).to_be_visible()
    assert not violations(page)
    touch(table=load(pk=table.id))  # a push leaves the question open
    expect_current(page, table)
    expect_status(page, "waiting")
    expect(control(page, "confirm-deal")).to_be_visible()

    # A rule applies as it is chosen, or else it is undone.
    control(page, "house-rules").click()
    page.locator('[name="players"][value="2"]').click()  # not `check`: the refusal soon undoes it
    expect(page.locator("#table-rules .saved")).to_contain_text("3 people are seated")
    expect(page.locator("#table-rules .saved")).to_be_in_viewport(ratio=1)
    expect(page.locator('[name="players"][value="4"]')).to_be_checked()
    assert load(pk=table.id).rules.players == 4

    held = []
    page.route("**/t/*/rules/", lambda route: held.append(route))
    page.locator('[name="card_shark"]').check()
    control(page, "deal").click()
    control(page, "confirm-deal").click()
    eventually(lambda: page.evaluate("0") or held)[0].continue_()
    expect(page.locator("#centre")).to_be_visible()
    assert load(pk=table.id).hand.state.rules == HouseRules(8, card_shark=True, players=3)
    assert beans_on(page) == {0: 0, 1: 0, 2: 0}
