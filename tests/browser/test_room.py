"""A room's waiting room, and its host's say in who belongs."""

import pytest
from playwright.sync_api import expect

from games.models import Ending
from games.tables import lifecycle
from games.tables.reading import load
from tests.games.tables.hands import won_by
from tests.lobby.steps import room
from tests.tables import act, new_guest, url

from .playing import control, expect_status, press, skip

SMALL = {"size": (360, 512), "locale": "es-MX"}  # the longer language


def expect_on_first_screen(page, action):
    expect(control(page, action)).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize("scripts", [True, False])
def test_the_waiting_room_leads_with_what_to_do_now(visit, ana, beto, caro, scripts):
    table, link = room(ana, beto, players=4, target=5)
    page = visit(url(table), ana, java_script_enabled=scripts, **SMALL)
    expect(page.locator("[data-invite]")).to_be_in_viewport(ratio=1)
    page.goto("about:blank")
    for friend in (caro, dani := new_guest()):
        friend.client.post(link)
    act(dani, lifecycle.end_hand(load(pk=table.id), Ending.WON, 1), "stand")
    other = visit(url(table), dani, java_script_enabled=scripts, **SMALL)
    expect_on_first_screen(other, "join-table")
    dani.client.post(f"{url(table)}join/")
    page.goto(url(table))
    expect_on_first_screen(page, "deal")


def test_the_lead_changes_as_people_come_and_the_score_is_in_sight(visit, ana, beto, caro):
    table, _link = room(ana, beto, caro, target=5)
    act(caro, won_by(table, 1), "stand")
    page = visit(url(table), ana, **SMALL)
    caro.client.post(f"{url(table)}join/")
    expect(page.locator(".place.free")).to_have_count(0)
    expect_on_first_screen(page, "deal")
    expect(page.locator("#last-result")).to_be_in_viewport(ratio=1)
    expect(page.locator("#last-result")).to_contain_text("El Gallo Valiente 1")


def test_a_television_shows_a_large_qr_code_beside_the_seats(visit, ana, beto):
    page = visit(url(room(ana, beto, players=4)[0]), ana, size=(1920, 1080))
    for part in (".qr svg", "[data-code]", ".places"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator(".qr svg").bounding_box()["width"] > 1080 / 3


def test_a_plain_page_refuses_too_few_seats_in_sight_and_its_language_link_stays_at_the_table(
    visit, ana, beto, caro
):
    table, _link = room(ana, beto, caro, players=4)
    page = visit(url(table), ana, java_script_enabled=False)
    control(page, "house-rules").click()
    page.locator('[name="players"][value="2"]').click()
    control(page, "change-rules").click()
    expect(page.get_by_text("seated").locator("visible=true").first).to_be_in_viewport(ratio=1)
    assert load(pk=table.id).rules.players == 4
    control(page, "menu").click()
    control(page, "language").click()
    page.wait_for_url(f"**{url(table)}*")
    expect(page.locator("#said")).to_contain_text("Falta")


def test_the_host_puts_someone_out_and_makes_a_new_link_in_mid_hand(visit, ana, beto, caro):
    table, _link = room(ana, beto, caro, players=2)
    act(caro, table, "chat", text="spam")
    host, friend, unwanted = (visit(url(table), g, **SMALL) for g in (ana, beto, caro))
    old = friend.locator("[data-invite]").get_attribute("data-invite")
    for page in (host, friend):
        skip(page, 3500)  # the bubble lies on the room's button for that long
    control(host, "room").click()
    host.locator('[data-action="remove"]', has_text=caro.alias).click()
    expect(control(host, "confirm-remove")).to_be_in_viewport(ratio=0.9)
    press(host, "confirm-remove")
    expect(unwanted.locator("#chat")).to_have_count(0)
    expect(unwanted.locator("main")).to_contain_text("sacó")
    expect(friend.locator("#lines li")).to_have_count(0)

    control(host, "room").click()
    expect(host.locator("#members")).not_to_contain_text(caro.alias)
    control(host, "new-link").click()
    control(host, "confirm-new-link").click()
    expect(host.locator("[data-invite]")).not_to_have_attribute("data-invite", old)
    expect(host.locator("[data-invite]")).to_be_in_viewport()
    new = host.locator("[data-invite]").get_attribute("data-invite")
    control(friend, "room").click()
    expect(friend.locator("[data-invite]")).to_have_attribute("data-invite", new)
    assert load(pk=table.id).deal == table.deal


def test_a_watcher_asks_to_play_and_the_host_makes_room(visit, ana, beto, caro):
    table, link = room(ana, beto, caro)
    (cousin := new_guest()).client.post(link)
    won_by(table, 0)
    host, watcher = (visit(url(table), guest, **SMALL) for guest in (ana, cousin))
    press(watcher, "ask-to-play")
    expect(host.locator(".bubble")).to_contain_text(cousin.alias)
    with host.expect_navigation():
        press(host, "seats")
    control(host, "house-rules").click()
    host.locator('[name="players"][value="4"]').check()
    control(watcher, "join-table").click()
    expect_status(watcher, "waiting")
    expect(host.locator("#place-3")).to_contain_text(cousin.alias)
