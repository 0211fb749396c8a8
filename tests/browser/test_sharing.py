"""Sharing a link or a result, and the name that goes with them."""

import re

import pytest
from playwright.sync_api import expect

from games.models import Guest
from tests.games.tables.hands import next_hand, won_by
from tests.lobby.steps import host, invitation
from tests.tables import gather, url

from .playing import control, started, sync, violations

browsers = pytest.mark.parametrize(
    ("browser_is", "says"),
    [
        ("navigator.clipboard.writeText = async (text) => (window.copied = text)", "copied"),
        ("navigator.clipboard.writeText = () => Promise.reject(new Error())", "selected"),
        ("delete Navigator.prototype.clipboard; document.execCommand = () => false", "selected"),
    ],
)


@browsers
def test_sharing_never_says_copied_falsely(visit, ana, browser_is, says):
    page = visit("/", ana)
    control(page, "host").click()
    link = page.locator("[data-invite]").get_attribute("data-invite")
    started(page)
    page.evaluate(f"() => {{ {browser_is}; }}")
    control(page, "share").click()
    expect(page.locator(".share-result")).to_contain_text(re.compile(says, re.I))
    assert page.evaluate("window.copied ?? getSelection().toString()") == link


@browsers
def test_a_match_is_shared_with_its_score_and_its_page(visit, ana, beto, browser_is, says):
    table = gather(ana, beto, "easy", target=3)
    for _ in range(2):
        table = next_hand(won_by(table, 0), ana, beto)
    table = won_by(table, 0)
    page = started(visit(url(table), beto))
    page.evaluate(f"() => {{ {browser_is}; }}")
    control(page, "share-match").click()
    expect(page.locator(".share-result")).to_contain_text(re.compile(says, re.I))
    expect(page.locator("#share-match")).to_be_in_viewport(ratio=1)
    text = page.evaluate("window.copied ?? getSelection().toString()")
    assert text.startswith("La Sirena Alegre won our match of Conquián. Beans: La Sirena Alegre 3,")
    assert text.endswith(page.url.replace(url(table), f"/m/{table.match_link.address}/"))
    assert violations(page) == []
    control(page, "close-share").click()
    expect(control(page, "share-match")).to_be_focused()


def test_the_name_is_saved_before_the_link_is_shared(visit, ana):
    def stored_name(_message):
        return Guest.objects.get(pk=ana.pk).name

    page = started(visit(url(host(ana)), ana, before=lambda page: page.clock.install()))
    page.expose_function("storedName", stored_name)
    page.evaluate("() => { navigator.share = async (m) => (window.named = await storedName(m)); }")
    page.locator('[name="name"]').fill("La computadora")
    page.keyboard.press("Enter")
    expect(page.locator(".introduce .refused")).to_contain_text("computer")
    page.locator('[name="name"]').fill("Tía Lupe")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)  # sharing waits for only so long
    control(page, "share").dispatch_event("click")  # as in Safari, where the field keeps the focus
    expect(page.locator(".place").first).to_contain_text("Tía Lupe")
    page.clock.resume()
    assert page.wait_for_function("() => window.named !== undefined && [named]").json_value() == [
        "Tía Lupe"
    ]


def test_an_arrival_disturbs_neither_a_seat_menu_nor_a_name_and_nor_does_the_deal(visit, ana, beto):
    table = host(ana, players=4, hand_size=8)
    link = invitation(ana, table)[1]
    page = started(visit(url(table), ana))
    seat_menu = page.locator("#place-3 details")
    seat_menu.locator("summary").click()
    name = page.locator('[name="name"]')
    name.press_sequentially("Tía Lu")

    beto.client.post(link)
    sync(page)
    expect(page.locator("#place-1")).to_contain_text("El Gallo Valiente")
    expect(seat_menu).to_have_attribute("open", "")
    expect(name).to_be_focused()

    ana.client.post(f"{url(table)}rules/", {"players": 2, "hand_size": 9})
    ana.client.post(url(table), {"do": "deal"})
    sync(page)
    expect(page.locator(".nearest .who")).to_contain_text("Tía Lu")
    expect(page.locator("#menu .explained")).to_contain_text("9 cards")
    page.keyboard.type("pe\n")
    expect(page.locator(".nearest .who")).to_contain_text("Tía Lupe")
