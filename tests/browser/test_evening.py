"""A real room: phones that lock or are replaced, a connection that drops, and a television."""

import pytest
from django.db import transaction
from playwright.sync_api import expect

from tests.lobby.handovers.steps import lose_phone
from tests.lobby.tournaments.club import Club
from tests.tables import act, url

from .forms import submit
from .playing import cards, control, go_offline, set_hidden, skip, violations

PHONE = {"size": (360, 512), "locale": "es-MX"}
# As on an iPhone: it is granted only after a tap, and it is lost when the page is hidden.
AFTER_A_TAP = """
  let hasTapped = false;
  addEventListener("pointerdown", () => (hasTapped = true));
  Object.defineProperty(navigator, "wakeLock", { configurable: true, value: { async request() {
    if (!hasTapped) throw new DOMException("", "NotAllowedError");
    window.locks = (window.locks ?? 0) + 1;
    return (window.lock = new EventTarget());
  }}});
"""
NO_WAKE_LOCK = "delete Navigator.prototype.wakeLock"
CUT_SHORT = """() => [...document.querySelectorAll("th span, .meeting span, .podium b, .side b")]
  .filter((name) => name.clientWidth && name.scrollWidth > name.clientWidth + 1)
  .map((name) => name.textContent)"""


def test_a_phone_stays_awake_after_a_tap_and_again_on_its_return(visit):
    club = Club(3)
    phone = visit(club.path, club.people[0], script=AFTER_A_TAP, **PHONE)
    expect(phone.locator(".stay b:visible")).to_contain_text("Toca la pantalla una vez")
    for _tap in range(2):
        phone.locator("h1").click()
    expect(phone.locator(".stay b:visible")).to_have_text("Tu pantalla no se va a apagar.")
    set_hidden(phone, True)
    phone.evaluate("lock.released = true; lock.dispatchEvent(new Event('release'))")
    set_hidden(phone, False)
    expect(phone.locator(".stay b:visible")).to_have_text("Tu pantalla no se va a apagar.")
    assert phone.evaluate("locks") == 2


@pytest.mark.parametrize("options", [{"script": NO_WAKE_LOCK}, {"java_script_enabled": False}])
def test_a_phone_that_cannot_stay_awake_is_told_what_to_do(visit, options):
    club = Club(3)
    phone = visit(club.path, club.people[0], **options, **PHONE)
    expect(phone.locator(".stay b:visible")).to_contain_text("quita el bloqueo automático")


def test_an_entrant_changes_browser_in_mid_hand_while_the_organiser_plays(visit):
    club = Club(3, hands=2)
    club.enter("Eva", club.organiser)
    table = club.start().table_of(club.organiser)
    old = next(guest for guest in club.at(table) if guest != club.organiser)
    organiser = visit(url(table), club.organiser, **PHONE)
    lose_phone(old)
    new = visit(club.link, **PHONE)
    new.get_by_label("Tu nombre").fill(old.name)
    with new.expect_navigation():
        control(new, "join").click()
    expect(new.locator("#handover")).to_contain_text("Avísale a quien organiza")

    expect(organiser.locator("#handover h2")).to_have_text(f"¿Es {old.name}?")
    assert violations(organiser) == violations(new) == []
    skip(organiser, 400)
    submit(organiser, "hand-over")
    new.wait_for_url(f"**{url(table)}")
    expect(new.locator("#actions")).to_contain_text("sus cartas siguen ocultas")
    assert cards(new, "hand") == []
    act(club.organiser, table, "resign")
    expect(control(new, "rematch")).to_be_visible()

    # A lost connection is told once, with what to do about it.
    go_offline(new)
    expect(new.locator("#strip .if-cut-off")).to_be_visible()
    assert new.locator("body").inner_text().count("Reconectando") == 1


def test_long_names_that_begin_alike_show_whole_on_the_big_screen(visit):
    club = Club(0, rounds=1, hands=2)
    for ending in "ABCDEFGHIJ":
        club.enter(f"María Guadalupe Mo {ending}")
    screen = visit(club.start().path + "screen/", club.organiser, size=(1280, 720), locale="es-MX")
    assert screen.evaluate(CUT_SHORT) == []
    with transaction.atomic():
        club.finish_round()
    expect(screen.locator('[data-podium="1"] > b')).to_have_count(5)
    assert screen.evaluate(CUT_SHORT) == []
    assert screen.evaluate("document.documentElement.scrollHeight <= innerHeight")
