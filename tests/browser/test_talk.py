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
from .playing import control, expect_status, listen, moves_played, set_hidden, started, sync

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


def test_lines_that_arrive_while_i_type_are_all_in_sight_and_spare_my_own(visit, table, ana, beto):
    hers, his = (visit(url(table), guest, size=SMALL) for guest in (ana, beto))
    control(hers, "talk").click()
    field(hers).fill("a medio esc")
    listen(hers)
    said = ["Este es un mensaje largo, de los que ocupan varias líneas en un teléfono", "jaja", "y"]
    say(his, *said)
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
    page = visit(url(table), ana, size=size, before=lambda page: page.clock.install())
    hand = page.locator("#hand").bounding_box()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)  # so that no bubble goes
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
    hers, his = (visit(url(table), guest) for guest in (ana, beto))
    hers.evaluate("scrollTo(0, 400)")
    say(his, "ya llegué")
    expect(hers.locator(".bubble")).to_be_in_viewport(ratio=1)


def test_nothing_is_lost_either_way_while_i_am_offline(visit, server, table, ana, beto):
    with Line(server) as line:
        hers, his = started(visit(url(table), ana, site=line)), visit(url(table), beto)
        control(hers, "talk").click()
        line.cut()
        say(his, "¿sigues ahí?")
        expect(listed(his)).to_have_count(1)
        say(hers, "se fue", "la señal")
        expect(hers.locator("#outbox li")).to_have_text(["se fue", "la señal"])
        line.mend()
        for page in (hers, his):
            expect(listed(page)).to_have_text(["¿sigues ahí?", "se fue", "la señal"])
        expect(hers.locator("#outbox li")).to_have_count(0)


def test_a_line_that_comes_to_a_hidden_page_stays_unread_everywhere(visit, table, ana, beto):
    page, home = visit(url(table), ana), visit("/", ana)
    control(page, "talk").click()
    set_hidden(page, True)
    act(beto, table, "chat", text="hola")
    expect(count(page)).to_have_attribute("data-unread", "1")
    expect(home.locator("#my-tables")).to_contain_text("1 unread message")
    set_hidden(page, False)
    eventually(lambda: lines.read_to(table.id, ana.pk))
    sync(home)
    expect(home.locator("#my-tables")).not_to_contain_text("unread")


def test_a_line_that_is_too_long_stays_in_the_field(visit, table, ana):
    page = visit(url(table), ana, locale="es-MX", size=SMALL)
    say(page, "ñ" * 121)
    expect(page.locator("#talk-refused")).to_contain_text("120 letras")
    expect(page.locator("#talk-refused")).to_be_in_viewport(ratio=1)
    expect(field(page)).to_have_value("ñ" * 121)


def test_a_watcher_talks_with_no_scripts(visit, ana, beto):
    table, link = room(ana, beto, players=2)
    act(ana, table, "chat", text="¿quién anda ahí?")
    page = visit(link, new_guest(), java_script_enabled=False, wait_until_ready=False)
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
    expect(listed(page)).to_have_count(0, timeout=15_000)
    Stored.objects.create(**{**line, "text": "después"})  # with the same id
    expect(count(page)).to_have_attribute("data-unread", "1", timeout=15_000)


def test_a_bubble_gives_way_to_the_reminder_and_back_closes_the_menu(visit, table, ana, beto):
    keep = "CloseWatcher = class extends CloseWatcher { constructor() { window.back = super() } }"
    page = visit(url(table), ana, before=lambda page: page.add_init_script(keep))
    act(beto, table, "chat", text="hola " * 24)
    expect(page.locator(".bubble")).to_be_visible()
    control(page, "menu").click()
    expect(page.locator(".bar .reminder")).to_be_visible()
    assert page.locator(".bubble").is_hidden()
    page.evaluate("back.requestClose()")  # which is what Android's Back does
    expect(page.locator("details[open]")).to_have_count(0)
