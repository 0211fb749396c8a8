"""The deals of the day, my record and a second browser."""

import html
import re
from contextlib import ExitStack
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.bots import greedy
from games.days import next_day_begins
from tests import daily
from tests.clock import clock
from tests.daily import next_deal, play_out
from tests.games.conquian.positions import RECORDED
from tests.lobby.steps import attribute, look, said
from tests.replays import replay_url
from tests.sockets import cards_in
from tests.tables import new_guest, seat, seat_recorded, url

from .forms import follow, submit, table_at
from .playing import (
    control,
    expect_status,
    fits_across,
    press,
    set_hidden,
    table_on,
    violations,
)

SMALL = {"size": (320, 568), "locale": "es-MX"}  # the longer language


def sleep_past_midnight(page):
    offer = page.get_by_role("button", name="Play today's")
    expect(offer).to_have_count(0)
    set_hidden(page, True)
    clock.set(next_day_begins())
    set_hidden(page, False)
    expect(offer).to_be_visible()


@pytest.fixture
def in_phoenix(visit):
    """For `before`: a page that may use the clipboard, all year an hour behind Mexico City."""
    with ExitStack() as undo:

        def move(page):
            page.context.grant_permissions(["clipboard-read", "clipboard-write"])
            undo.callback(page.context.clear_permissions)
            tools = page.context.new_cdp_session(page)
            tools.send("Emulation.setTimezoneOverride", {"timezoneId": "America/Phoenix"})
            undo.callback(tools.detach)

        yield move


def test_a_days_last_deal_goes_on_across_midnight(visit, client, ana):
    play_out(next_deal(ana), greedy.play)
    daily.resign(ana, second := next_deal(ana))
    page = visit(url(second), ana, locale="es-MX")
    with page.expect_navigation():
        press(page, "daily")
    third = table_on(page)
    assert third.hand.daily.number == 3
    expect_status(page, "your-move")
    expect(page.locator("#hint")).to_have_count(0)
    assert "one of today's deals" in said(client.get(url(third)))

    clock.set(next_day_begins())
    assert attribute(client.get(url(third)), "data-status") == "their-move"
    daily.resign(ana, third)
    expect_status(page, "over")
    with page.expect_navigation():
        press(page, "daily")
    expect(page.locator("#yesterday .outcome")).to_have_count(3)
    expect(page.locator("[data-streak]")).to_have_text("Racha: 1 día")
    assert violations(page) == []
    fresh = table_at(submit(page, "daily")).hand.daily
    assert (fresh.number, fresh.day) == (1, third.hand.daily.day + timedelta(days=1))


def test_the_days_result_is_copied_whole_and_its_page_wakes_to_the_new_day(visit, ana, in_phoenix):
    for _ in range(3):
        play_out(next_deal(ana))
    page = visit("/daily/", ana, before=in_phoenix)
    control(page, "share").click()
    expect(page.locator(".share-result")).to_have_text("Result copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "3 of 3\nAccuracy: 100%\nStreak: 1 day\nhttp" in copied
    expect(page.locator("#day-turns")).to_contain_text("11:00 at night, your time")
    assert violations(page) == []
    sleep_past_midnight(page)


def test_a_home_page_that_wakes_shows_the_new_day_and_what_was_chosen_elsewhere(visit, ana):
    for _ in range(3):
        daily.resign(ana, next_deal(ana))
    page = visit("/", ana)
    ana.client.post("/choices/", {"hand_size": 8, "cambio": "on"})
    sleep_past_midnight(page)
    expect(page.locator("#rules-summary")).to_contain_text("8 cards with cambio")
    assert table_at(submit(page, "daily")).mover.guest_id == ana.pk


def test_my_private_link_brings_my_hand_and_my_record_to_another_browser(visit, ana, beto):
    seat_recorded(ana, beto, RECORDED[0], None)
    at_the_table = look(ana, table := seat(ana, beto)).text
    my_link = re.search(r'href="([^"]+)"[^>]* data-action="my-link"', at_the_table)[1]
    old = visit(html.unescape(my_link), ana, **SMALL)
    assert (violations(old), fits_across(old)) == ([], True)
    control(old, "sign-in-link").press("Enter")
    new = visit(old.get_by_label("Enlace", exact=True).input_value())
    assert violations(old) == violations(new) == []

    with new.expect_request(lambda request: request.method == "POST") as signing_in:
        control(new, "sign-in").press("Enter")
    expect(control(new, "my-move")).to_be_visible()
    assert "/k/" not in signing_in.value.headers["referer"] + new.evaluate("document.referrer")
    expect(new.get_by_role("link", name="Mi nombre y mi")).to_have_attribute("href", "/me/")
    for page, action in ((new, "my-move"), (old, "back-to-table")):
        answer = follow(page, control(page, action))
        assert answer.url.endswith(url(table))
        assert 'data-status="your-move"' in answer.text()
        assert cards_in(answer.text()) == cards_in(at_the_table)


def test_my_record_has_my_friends_and_replays_until_i_am_forgotten(visit, ana, beto):
    replay = replay_url(seat_recorded(ana, beto, RECORDED[0], None))
    seat(new_guest(name="W" * 20), ana)
    page = visit("/me/", ana, **SMALL)
    expect(page.locator("#friends")).to_contain_text(beto.alias)
    expect(control(page, "my-link")).to_have_attribute("href", "/me/link/")
    expect(page.locator(f'a[href="{replay}"]')).to_be_visible()
    page.locator(".ask-first summary").click()
    assert (violations(page), fits_across(page)) == ([], True)
    forgotten = page.request.get(submit(page, "forget")).text()
    assert "borramos tus datos" in forgotten
    assert replay not in forgotten
