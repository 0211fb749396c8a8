"""A room's talk, as it is typed and read during a hand."""

import pytest
from playwright.sync_api import expect

from games.models import Bookmark
from games.models import Line as Stored
from games.rooms import lines
from tests.games.conquian.positions import RECORDED
from tests.lobby.steps import room
from tests.servers import eventually
from tests.tables import act, new_guest, seat_recorded, url

from .network import Line
from .playing import (
    control,
    expect_status,
    listen,
    moves_played,
    reconnect,
    set_hidden,
    skip,
    sync,
)

SMALL = (360, 512)
# The pairs of a bubble and a card, a score or another bubble that overlap.
COVERED = """() => [...document.querySelectorAll(".bubble")].flatMap((bubble) => {
    const a = bubble.getBoundingClientRect();
    return [...document.querySelectorAll(".card, .score, .bubble")].filter((other) => {
        const b = other.getBoundingClientRect();
        const meet = a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        return other !== bubble && meet;
    }).map((other) => other.className);
})"""


@pytest.fixture
def table(ana, beto):
    """It is Ana's move."""
    return seat_recorded(ana, beto, RECORDED[0], 4)


def say(page, *texts):
    if page.locator("#chat").is_hidden():
        control(page, "talk").click()
    field(page).click()
    for text in texts:
        page.keyboard.insert_text(text)
        page.keyboard.press("Enter")


def field(page):
    return page.locator('#chat [name="text"]')


def listed(page):
    return page.locator("#lines p")


def count(page):
    return page.locator("#talk summary .count")


def test_typing_on_after_enter_makes_no_move(visit, table, ana):
    page = visit(url(table), ana)
    say(page, "espera")
    page.keyboard.type("sigo pensando")
    expect(listed(page)).to_have_text(["espera"])
    expect(field(page)).to_have_value("sigo pensando")

    control(page, "chat").click()  # with the button, which would otherwise keep the keys
    page.keyboard.type("pues")
    expect(field(page)).to_have_value("pues")
    expect(page.locator("#outbox li")).to_have_count(0)
    page.reload()
    expect(field(page)).to_be_focused()
    page.keyboard.type(" tal")
    expect(field(page)).to_have_value("pues tal")

    page.evaluate("""() => {
        const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        press("s");
        talk.open = false;
        document.activeElement.blur();
        press("p");
    }""")  # noqa: E501
    say(page, "")
    expect(listed(page)).to_have_count(3)
    assert moves_played(table) == 4


def test_a_line_that_is_too_long_stays_in_the_field(visit, table, ana):
    page = visit(url(table), ana, locale="es-MX", size=SMALL)
    say(page, "ñ" * 121)
    expect(page.locator("#talk-refused")).to_contain_text("120 letras")
    expect(page.locator("#talk-refused")).to_be_in_viewport(ratio=1)
    expect(field(page)).to_have_value("ñ" * 121)


def test_lines_that_arrive_while_i_type_are_all_in_sight_and_spare_my_own(visit, table, ana, beto):
    hers = visit(url(table), ana, size=SMALL)
    control(hers, "talk").click()
    field(hers).fill("a medio esc")
    listen(hers)
    said = ["Este es un mensaje largo, de los que ocupan varias líneas en un teléfono", "jaja", "y"]
    for text in said:
        act(beto, table, "chat", text=text)
    expect(listed(hers)).to_have_text(said)
    for line in listed(hers).all():
        expect(line).to_be_in_viewport(ratio=1)
    expect(field(hers)).to_have_value("a medio esc")
    expect(field(hers)).to_be_focused()
    expect(count(hers)).to_be_hidden()
    hers.wait_for_function("() => heard.join().includes(': y')")
    assert " ".join(hers.evaluate("heard")).count("El Gallo Valiente: jaja") == 1


@pytest.mark.parametrize("size", [SMALL, (1440, 900)])
def test_bubbles_name_their_speakers_and_cover_nothing(visit, table, ana, beto, size):
    page = visit(url(table), ana, size=size)
    hand = page.locator("#hand").bounding_box()
    for text in ("W" * 120, "a" + "\u0301" * 100, "שלום!"):
        act(beto, table, "chat", text=text)
    expect(count(page)).to_have_attribute("data-unread", "3")
    expect(page.locator(".bubble").first).to_contain_text("El Gallo Valiente: WWW")
    assert (page.evaluate(COVERED), page.locator("#hand").bounding_box()) == ([], hand)
    page.locator(".bubble").first.click()
    expect(listed(page).last).to_be_in_viewport()
    expect(count(page)).to_be_hidden()


def test_a_line_in_the_waiting_room_shows_without_scrolling(visit, ana, beto):
    table, _link = room(ana, beto)
    page = visit(url(table), ana)
    page.evaluate("scrollTo(0, 400)")
    act(beto, table, "chat", text="ya llegué")
    expect(page.locator(".bubble")).to_be_in_viewport(ratio=1)
    say(page, "pásale")
    expect(listed(page)).to_have_text(["ya llegué", "pásale"])


def test_nothing_is_lost_either_way_while_i_am_offline(visit, server, table, ana, beto):
    with Line(server) as line:
        page = visit(line.url + url(table), ana)
        line.cut()
        act(beto, table, "chat", text="¿sigues ahí?")
        say(page, "se fue", "la señal")
        expect(page.locator("#outbox li")).to_have_text(["se fue", "la señal"])
        eventually(lambda: skip(page, 1000) or page.locator("#connection").is_visible())
        line.mend()
        reconnect(page)
        skip(page, 2500)  # when a line is sent again
        expect(listed(page)).to_have_text(["¿sigues ahí?", "se fue", "la señal"])
        expect(page.locator("#outbox li")).to_have_count(0)


def test_a_line_that_comes_to_a_hidden_page_stays_unread_everywhere(visit, table, ana, beto):
    page, home = visit(url(table), ana), visit("/", ana)
    control(page, "talk").click()
    set_hidden(page, True)
    act(beto, table, "chat", text="hola")
    expect(count(page)).to_have_attribute("data-unread", "1")
    eventually(lambda: "1 unread message" in home.locator("#my-tables").inner_text())
    set_hidden(page, False)
    eventually(lambda: lines.read_to(table.id, ana.pk))
    sync(home)
    expect(home.locator("#my-tables")).not_to_contain_text("unread")


def test_a_watcher_talks_with_no_scripts(visit, ana, beto):
    table, link = room(ana, beto, players=2)
    act(ana, table, "chat", text="¿quién anda ahí?")
    page = visit(link, new_guest(), java_script_enabled=False)
    control(page, "join").click()
    expect_status(page, "their-move")
    expect(control(page, "talk")).to_contain_text("1")
    control(page, "talk").click()
    field(page).fill("tu primo")
    control(page, "chat").click()
    page.locator('[value="say luck"]').click()
    expect(listed(page)).to_have_text(["¿quién anda ahí?", "tu primo", "Good luck!"])
    expect(listed(page).last).to_be_in_viewport()


def test_unread_lines_are_counted_after_a_restore_has_taken_some_back(visit, table, ana, beto):
    page = visit(url(table), ana)
    control(page, "talk").click()
    act(beto, table, "chat", text="antes")
    expect(listed(page)).to_have_text(["antes"])
    control(page, "talk").click()
    eventually(Bookmark.objects.filter(guest=ana).exists)
    line = Stored.objects.values().get()
    Stored.objects.all().delete()
    Bookmark.objects.all().delete()
    eventually(lambda: listed(page).count() == 0)
    Stored.objects.create(**{**line, "text": "después"})  # with the same id
    eventually(lambda: count(page).get_attribute("data-unread") == "1")


def test_a_bubble_gives_way_to_the_reminder_and_back_closes_the_menu(visit, table, ana, beto):
    keep = "CloseWatcher = class extends CloseWatcher { constructor() { window.back = super() } }"
    page = visit(url(table), ana, script=keep)
    act(beto, table, "chat", text="hola " * 24)
    expect(page.locator(".bubble")).to_be_visible()
    control(page, "menu").click()
    expect(page.locator(".bar .reminder")).to_be_visible()
    assert page.locator(".bubble").is_hidden()
    page.evaluate("back.requestClose()")  # which is what Android's Back does
    expect(page.locator("details[open]")).to_have_count(0)
