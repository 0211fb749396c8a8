"""A room's waiting room, and its host's say in who belongs."""

from playwright.sync_api import expect

from games.tables import lifecycle
from games.tables.models import Ending
from games.tables.reading import load
from tests.games.tables.hands import won_by
from tests.lobby.steps import room
from tests.tables import act, new_guest, url

from .forms import follow, submit
from .playing import control, expect_status, press, resize, skip

SMALL = {"size": (360, 512), "locale": "es-MX"}  # the longer language


def expect_on_first_screen(page, action):
    expect(control(page, action)).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0


def reopen(table, link, *friends):
    """These friends fill the table, the second seat wins a hand, and the last of them stands up."""
    for friend in friends:
        friend.client.post(link)
    act(friends[-1], lifecycle.end_hand(load(pk=table.id), Ending.WON, 1), "stand")


def test_a_new_room_shows_its_invitation_and_its_talk_on_any_screen(visit, ana, beto):
    table, _link = room(ana, beto, players=4, target=5)
    page = visit(url(table), ana, **SMALL)
    expect(page.locator("[data-invite]")).to_be_in_viewport(ratio=1)

    # A television has a large QR code beside the seats.
    resize(page, (1920, 1080))
    for part in (".qr svg", "[data-code]", ".places"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator(".qr svg").bounding_box()["width"] > 1080 / 3

    # A line shows without scrolling back up.
    resize(page, (360, 640))
    page.evaluate("scrollTo(0, 400)")
    act(beto, table, "chat", text="ya llegué")
    expect(page.locator(".bubble")).to_be_in_viewport(ratio=1)
    control(page, "talk").click()
    page.locator('#chat [name="text"]').click()
    page.keyboard.insert_text("pásale")
    page.keyboard.press("Enter")
    expect(page.locator("#lines p")).to_have_text(["ya llegué", "pásale"])


def test_the_lead_changes_as_people_come_and_the_score_is_in_sight(visit, ana, beto, caro):
    table, link = room(ana, beto, players=4, target=5)
    reopen(table, link, caro, dani := new_guest())
    page = visit(url(table), ana, **SMALL)
    dani.client.post(f"{url(table)}join/")
    expect(page.locator(".place.free")).to_have_count(0)
    expect_on_first_screen(page, "deal")
    expect(page.locator("#last-result")).to_be_in_viewport(ratio=1)
    expect(page.locator("#last-result")).to_contain_text("El Gallo Valiente: 1 ")


def test_a_plain_waiting_room_leads_with_what_to_do_now(visit, ana, beto, caro):
    table, link = room(ana, beto, caro, players=4, target=5)
    page = visit(url(table), ana, java_script_enabled=False, **SMALL)
    expect(page.locator("[data-invite]")).to_be_in_viewport(ratio=1)

    # Too few seats are refused in sight, and the other language is still the table's page.
    control(page, "house-rules").click()
    page.locator('[name="players"][value="2"]').click()
    control(page, "change-rules").click()
    expect(page.get_by_text("personas sentadas").locator("visible=true").first).to_be_in_viewport(
        ratio=1
    )
    assert load(pk=table.id).rules.players == 4
    control(page, "menu").click()
    english = follow(page, control(page, "language"))
    assert english.url.split("?")[0].endswith(url(table))
    assert '<html lang="en"' in english.text()
    page.goto("about:blank")  # or it would refresh itself

    reopen(table, link, dani := new_guest())
    other = visit(url(table), dani, java_script_enabled=False, **SMALL)
    expect_on_first_screen(other, "join-table")
    submit(other, "join-table")
    page.goto(f"{url(table)}?lang=es")
    expect_on_first_screen(page, "deal")


def test_the_host_puts_one_watcher_out_and_makes_room_for_another(visit, ana, beto, caro):
    cousin = new_guest()
    table, _link = room(ana, beto, new_guest(), caro, cousin)
    act(caro, table, "chat", text="spam")
    host, watcher, unwanted = (visit(url(table), g, **SMALL) for g in (ana, cousin, caro))
    for page in (host, watcher):
        skip(page, 3500)  # the bubble lies on the room's button for that long
    control(host, "room").click()
    host.locator('[data-action="remove"]', has_text=caro.alias).click()
    expect(control(host, "confirm-remove")).to_be_in_viewport(ratio=0.9)
    press(host, "confirm-remove")
    expect(unwanted.locator("#chat")).to_have_count(0)
    expect(unwanted.locator("main")).to_contain_text("sacó")
    expect(watcher.locator("#lines li")).to_have_count(0)

    control(host, "room").click()
    expect(host.locator("#members")).not_to_contain_text(caro.alias)
    a_new_link_reaches_everyone(host, watcher)
    assert load(pk=table.id).hand == table.hand

    won_by(table, 0)
    press(watcher, "ask-to-play")
    expect(host.locator(".bubble")).to_contain_text(cousin.alias)
    with host.expect_navigation():
        press(host, "seats")
    control(host, "house-rules").click()
    host.locator('[name="players"][value="4"]').check()
    submit(watcher, "join-table")
    expect_status(watcher, "waiting")
    expect(host.locator("#place-3")).to_contain_text(cousin.alias)


def a_new_link_reaches_everyone(host, other):
    old = other.locator("[data-invite]").get_attribute("data-invite")
    control(host, "new-link").click()
    control(host, "confirm-new-link").click()
    expect(host.locator("[data-invite]")).not_to_have_attribute("data-invite", old)
    expect(host.locator("[data-invite]")).to_be_in_viewport()
    new = host.locator("[data-invite]").get_attribute("data-invite")
    control(other, "room").click()
    expect(other.locator("[data-invite]")).to_have_attribute("data-invite", new)
    for page in (host, other):
        page.keyboard.press("Escape")
