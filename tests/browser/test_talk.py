"""A room's talk, as it is typed and read during a hand."""

import re

import pytest
from playwright.sync_api import expect

from games.rooms import lines
from games.rooms.models import Bookmark
from games.rooms.models import Line as Stored
from tests.clock import clock
from tests.games.conquian.positions import RECORDED
from tests.lobby.steps import room
from tests.servers import eventually
from tests.tables import act, new_guest, seat_recorded, url

from .forms import submit
from .network import Line
from .playing import (
    control,
    expect_status,
    listen,
    moves_played,
    reconnect,
    resize,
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


def test_nothing_that_i_type_is_lost_or_taken_for_a_move(visit, server, table, ana, beto):
    with Line(server) as line:
        page = visit(line.url + url(table), ana, locale="es-MX", size=SMALL)
        a_line_that_is_too_long_stays_in_the_field(page)
        typing_goes_on_after_a_line_and_after_a_reload(page)
        a_key_just_after_the_sheet_closes_is_no_move(page)
        assert moves_played(table) == 4

        # The line dies without a word, and both of us go on talking.
        line.cut()
        act(beto, table, "chat", text="¿sigues ahí?")
        say(page, "se fue", "la señal")
        expect(page.locator("#outbox li")).to_have_text(["se fue", "la señal"])
        eventually(lambda: skip(page, 1000) or page.locator("#connection").is_visible())
        line.mend()
        reconnect(page)
        skip(page, 2500)  # when a line is sent again
        before = ["espera", "sigo pensando", "pues tal"]
        expect(listed(page)).to_have_text([*before, "¿sigues ahí?", "se fue", "la señal"])
        expect(page.locator("#outbox li")).to_have_count(0)


def a_line_that_is_too_long_stays_in_the_field(page):
    say(page, "ñ" * 121)
    expect(page.locator("#talk-refused")).to_contain_text("120 letras")
    expect(page.locator("#talk-refused")).to_be_in_viewport(ratio=1)
    expect(field(page)).to_have_value("ñ" * 121)
    field(page).clear()


def typing_goes_on_after_a_line_and_after_a_reload(page):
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


def a_key_just_after_the_sheet_closes_is_no_move(page):
    page.evaluate("""() => {
        const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        press("s");
        talk.open = false;
        document.activeElement.blur();
        press("p");
    }""")  # noqa: E501
    say(page, "")
    expect(listed(page)).to_have_count(3)


def test_what_others_say_is_in_sight_and_in_the_way_of_nothing(visit, table, ana, beto):
    def hear(*texts):
        clock.move(seconds=15)  # nobody may say much at once
        for text in texts:
            act(beto, table, "chat", text=text)

    keep = "CloseWatcher = class extends CloseWatcher { constructor() { window.back = super() } }"
    page = visit(url(table), ana, size=SMALL, script=keep)
    lines_that_arrive_while_i_type_spare_my_own(page, hear)
    for size in (SMALL, (1440, 900)):
        page.keyboard.press("Escape")
        resize(page, size)
        bubbles_name_their_speakers_and_cover_nothing(page, hear)

    # A bubble gives way to the reminder, and Back closes the menu.
    page.keyboard.press("Escape")
    resize(page, (360, 640))
    hear("hola " * 24)
    expect(page.locator(".bubble")).to_be_visible()
    control(page, "menu").click()
    expect(page.locator(".bar .reminder")).to_be_visible()
    assert page.locator(".bubble").is_hidden()
    page.evaluate("back.requestClose()")  # which is what Android's Back does
    expect(page.locator("details[open]")).to_have_count(0)


def lines_that_arrive_while_i_type_spare_my_own(page, hear):
    control(page, "talk").click()
    field(page).fill("a medio esc")
    listen(page)
    said = ["Este es un mensaje largo, de los que ocupan varias líneas en un teléfono", "jaja", "y"]
    hear(*said)
    expect(listed(page)).to_have_text(said)
    for line in listed(page).all():
        expect(line).to_be_in_viewport(ratio=1)
    expect(field(page)).to_have_value("a medio esc")
    expect(field(page)).to_be_focused()
    expect(count(page)).to_be_hidden()
    page.wait_for_function("() => heard.join().includes(': y')")
    assert " ".join(page.evaluate("heard")).count("El Gallo Valiente: jaja") == 1


def bubbles_name_their_speakers_and_cover_nothing(page, hear):
    hand = page.locator("#hand").bounding_box()
    hear("W" * 120, "a" + "\u0301" * 100, "שלום!")
    expect(count(page)).to_have_attribute("data-unread", "3")
    expect(page.locator(".bubble").first).to_contain_text("El Gallo Valiente: WWW")
    assert (page.evaluate(COVERED), page.locator("#hand").bounding_box()) == ([], hand)
    page.locator(".bubble").first.click()
    expect(listed(page).last).to_be_in_viewport()
    expect(count(page)).to_be_hidden()


def test_a_line_is_unread_everywhere_until_it_has_been_in_sight(visit, table, ana, beto):
    page, home = visit(url(table), ana), visit("/", ana)
    control(page, "talk").click()
    set_hidden(page, True)
    act(beto, table, "chat", text="antes")
    expect(count(page)).to_have_attribute("data-unread", "1")
    eventually(lambda: "1 unread message" in home.locator("#my-tables").inner_text())
    set_hidden(page, False)
    eventually(lambda: lines.read_to(table.id, ana.pk))
    sync(home)
    expect(home.locator("#my-tables")).not_to_contain_text("unread")

    # A restore takes the line back, and the next one has the same id.
    expect(listed(page)).to_have_text(["antes"])
    control(page, "talk").click()
    line = Stored.objects.values().get()
    Stored.objects.all().delete()
    Bookmark.objects.all().delete()
    eventually(lambda: listed(page).count() == 0)
    Stored.objects.create(**{**line, "text": "después"})
    eventually(lambda: count(page).get_attribute("data-unread") == "1")


def test_a_watcher_talks_with_no_scripts(visit, ana, beto):
    table, link = room(ana, beto, players=2)
    act(ana, table, "chat", text="¿quién anda ahí?")
    (cousin := new_guest()).client.post(link)
    page = visit(url(table), cousin, java_script_enabled=False)
    expect_status(page, "their-move")
    expect(control(page, "talk")).to_contain_text("1")
    control(page, "talk").click()
    field(page).fill("tu primo")
    with_the_sheet_open = submit(page, "chat")
    field(page).clear()
    page.locator('[value="say luck"]').click()
    expect(listed(page)).to_have_text(["¿quién anda ahí?", "tu primo", "Good luck!"])
    expect(listed(page).last).to_be_in_viewport()
    assert page.url.endswith(with_the_sheet_open)


def test_old_talk_stays_put_while_lines_arrive_even_with_no_scroll_anchoring(
    visit, table, ana, beto
):
    for number in range(lines.MOST_KEPT):
        lines.add(table.id, beto.pk, text=f"Recado {number}")
    page = visit(url(table), ana, size=SMALL)
    control(page, "talk").click()
    page.locator(".lines").evaluate("box => (box.style.overflowAnchor = 'none')")
    reading = page.locator("#lines li", has_text="Recado 20")
    reading.scroll_into_view_if_needed()
    before = reading.bounding_box()["y"]
    act(beto, table, "chat", text="W" * 120)
    expect(page.locator("#lines li").last).to_contain_text("WWW")
    assert reading.bounding_box()["y"] == pytest.approx(before, abs=1)
    expect(reading.locator("time")).to_contain_text(re.compile(r"Jan \d+"))
