"""Sharing a link or a result, and the name that goes with them."""

import re

from playwright.sync_api import expect

from games.guests.models import Guest
from tests.games.tables.hands import next_hand, won_by
from tests.lobby.steps import host, invitation
from tests.tables import gather, url

from .playing import control, violations

# What a browser may do when it is asked to copy, and what the page must then say.
BROWSERS = [
    ("navigator.clipboard.writeText = () => Promise.reject(new Error())", "selected"),
    ("navigator.clipboard.writeText = async (text) => (window.copied = text)", "copied"),
    ("delete Navigator.prototype.clipboard; document.execCommand = () => false", "selected"),
]


def share(page, action, browser_is, says):
    """Returns what has been copied, or else selected."""
    page.evaluate(f"() => {{ window.copied = null; getSelection().empty(); {browser_is}; }}")
    control(page, action).click()
    expect(page.locator(".share-result")).to_contain_text(re.compile(says, re.I))
    return page.evaluate("window.copied ?? getSelection().toString()")


def test_a_match_is_shared_with_its_score_and_its_page(visit, server, ana, beto):
    table = gather(ana, beto, "easy", target=3)
    for _ in range(2):
        table = next_hand(won_by(table, 0), ana, beto)
    table = won_by(table, 0)
    page = visit(url(table), beto)
    for browser in BROWSERS:
        text = share(page, "share-match", *browser)
        assert text.startswith(
            "La Sirena Alegre won our match of Conquián. La Sirena Alegre: 3 beans,"
        )
        assert text.endswith(f"{server.url}/m/{table.match_link.slug}/")
        expect(page.locator("#share-match")).to_be_in_viewport(ratio=1)
        if browser is BROWSERS[0]:
            assert violations(page) == []
        control(page, "close-share").click()
        expect(control(page, "share-match")).to_be_focused()


def test_a_host_gives_her_name_and_shares_the_link_while_people_arrive(visit, ana, beto):
    table = host(ana, players=4, hand_size=8)
    page = visit(url(table), ana)
    link = page.locator("[data-invite]").get_attribute("data-invite")
    for browser in BROWSERS:
        assert share(page, "share", *browser) == link
    the_name_is_saved_before_the_link_is_shared(page, ana)

    # An arrival disturbs neither a seat's menu nor a name that is half typed.
    page.locator('#place-3 [data-action="seat-computer"]').click()
    seat_menu, name = page.locator("#place-3 details"), page.locator('[name="name"]')
    seat_menu.locator("summary").click()
    name.clear()
    name.press_sequentially("Tía Lu")
    beto.client.post(invitation(table)[1])
    expect(page.locator("#place-1")).to_contain_text("El Gallo Valiente")
    expect(seat_menu).to_have_attribute("open", "")
    expect(name).to_be_focused()

    # Nor does the deal.
    ana.client.post(f"{url(table)}rules/", {"players": 2, "hand_size": 9})
    ana.client.post(url(table), {"do": "deal"})
    expect(page.locator(".nearest .who")).to_contain_text("Tía Lu")
    expect(page.locator("#menu .explained")).to_contain_text("9 cards")
    page.keyboard.type("pe\n")
    expect(page.locator(".nearest .who")).to_contain_text("Tía Lupe")


def the_name_is_saved_before_the_link_is_shared(page, guest):
    page.evaluate("""() => {
        navigator.share = async () => (window.said = document.querySelector(".introduce .saved").innerText);
    }""")  # noqa: E501
    page.locator('[name="name"]').fill("La computadora")
    page.keyboard.press("Enter")
    expect(page.locator(".introduce .refused")).to_contain_text("computer")
    page.locator('[name="name"]').fill("Chela")
    control(page, "share").dispatch_event("click")  # as in Safari, where the field keeps the focus
    expect(page.locator(".place").first).to_contain_text("Chela")
    assert page.wait_for_function("() => window.said").json_value() == "Saved."
    assert Guest.objects.get(pk=guest.pk).name == "Chela"
