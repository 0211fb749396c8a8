"""Preferences apply when chosen, and "pass for me" knows when to wait."""

import re

import pytest
from playwright.sync_api import expect

from games.conquian import HouseRules
from games.models import Guest, Kind
from tests.games.conquian.positions import RECORDED
from tests.servers import eventually
from tests.tables import new_guest, seat, seat_recorded, stacked, url

from .playing import card, cards, control, make, moves_played, moves_sent, started, violations

HAND = RECORDED[0]
LONGER_THAN_A_BEAT, TIME_TO_CHEAT = 1600, 3500  # milliseconds; see pass-for-me.js
# After three passes the first player is offered a useless 12 of espadas. The next card makes a set.
USELESS = stacked(
    "2o 2c 4e 6b 10o 11c 7e 1b 5o 3c", "1o 1c 3e 5b 7o 10c 11e 4b 6o 12c", "3b 12e 2b"
)


def choose(page, *labels):
    control(page, "menu").click()
    for label in labels:
        page.get_by_label(label).click()
    expect(page.locator(".preferences .saved")).to_have_text("Saved.")
    page.keyboard.press("Escape")


def test_faces_order_and_large_print_apply_at_once_even_in_a_draft(visit, ana, beto):
    page = visit(url(seat_recorded(ana, beto, HAND, 4)), ana)
    control(page, "take").click()
    card(page, "hand", "1b").click()
    choose(page, "French deck", "By number", "Large print")
    expect(control(page, "save-preferences")).to_have_count(0)
    expect(page.locator("body")).to_have_class(re.compile("large-print"))
    expect(control(page, "confirm")).to_have_text("Throw the ace of clubs")
    expect(page.locator("#hand .card").nth(1)).to_have_attribute("data-card", "1b")
    assert "french.svg" in card(page, "hand", "1c").locator("use").get_attribute("href")

    control(page, "confirm").click()  # pushes keep to them too
    expect(page.locator("#said")).to_contain_text("You took the 2 of clubs")
    page.reload()
    expect(page.locator("body")).to_have_class(re.compile("large-print"))
    assert cards(page, "hand")[:2] == ["1c", "2e"]


def test_muting_applies_at_once_and_typed_talk_stays_text(visit, ana, beto):
    table = seat(ana, beto)
    page, other = (started(visit(url(table), guest)) for guest in (ana, beto))

    def type_line(line):
        control(other, "talk").click()
        other.locator('[name="text"]').fill(line)
        other.keyboard.press("Enter")
        expect(other.locator("#lines p").last).to_have_text(line)
        expect(other.locator('[name="text"]')).to_have_value("")
        other.keyboard.press("Escape")

    expect(other.locator(".other .presence.here")).to_be_attached()
    type_line(line := "<b>¡órale!</b> &amp; {card} 🫘")
    expect(page.locator(".bubble bdi")).to_have_text(line)
    expect(page.locator(".bubble bdi *")).to_have_count(0)

    choose(page, "Show what the others say")
    make(page, "pass")  # so the server has heard all that this page sent before
    type_line("¿Otra?")
    make(other, "pass")
    expect(page.locator("#said")).to_contain_text("El Gallo Valiente")
    assert "¿Otra?" not in page.locator("body").text_content()


@pytest.mark.parametrize("sound", [True, False])
def test_sound_is_a_choice(visit, beto, sound):
    guest = new_guest(sound=not sound)
    page = visit(url(seat_recorded(guest, beto, HAND)), guest, before=lambda p: p.clock.install())
    choose(page, "Sound")
    page.clock.run_for(200)  # past the sample
    page.evaluate("""() => {
        window.notes = 0;
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++;
    }""")
    make(page, "pass")
    assert bool(page.evaluate("notes")) == sound


def test_a_choice_made_offline_says_so_and_is_saved_on_return(visit, ana):
    page = started(visit("/me/", ana))
    page.context.set_offline(True)
    page.get_by_label("Large print").check()
    saved = page.locator(".preferences .saved")
    expect(saved).to_have_text("Not saved yet: there is no connection.")
    assert violations(page) == []
    page.context.set_offline(False)
    expect(saved).to_have_text("Saved.")
    assert Guest.objects.get(pk=ana.pk).large_print


def test_a_plain_page_keeps_its_save_button(visit, ana):
    page = visit("/me/", ana, java_script_enabled=False)
    page.get_by_label("French deck").check()
    control(page, "save-preferences").click()
    assert Guest.objects.get(pk=ana.pk).faces == "french"


def test_pass_for_me_stops_at_a_card_that_melds_and_among_strangers(visit, beto):
    guest = new_guest(pass_for_me=True)
    start = {"deck": USELESS, "moves": ["pass"] * 3}
    tables = [
        seat(guest, beto, kind=Kind.LISTED, **start),
        seat(guest, "easy", rules=HouseRules(card_shark=True), **start),
        seat(guest, "easy", **start),
        seat(guest, beto, **start),
    ]
    for table, passes in zip(tables, (0, 1, 1, 1), strict=True):
        page = visit(url(table), guest, before=lambda page: page.clock.install())
        page.clock.run_for(TIME_TO_CHEAT)
        expect(card(page, "centre", "2b" if passes else "12e")).to_be_visible()
        page.clock.run_for(TIME_TO_CHEAT)
        assert moves_sent(page) == ["pass"] * passes
    assert list(map(moves_played, tables)) == [3, 4, 4, 4]


def test_pass_for_me_waits_for_the_menu_the_rules_the_log_and_the_connection(visit, ana, beto):
    table = seat(ana, beto, deck=USELESS, moves=["pass"] * 3)
    page = visit(url(table), ana, before=lambda page: page.clock.install())
    control(page, "menu").click()
    expect(page.get_by_text("Friends may read your hand from how quickly you pass")).to_be_visible()
    page.get_by_label("Pass for me").check()
    expect(page.locator("[data-pass-for-me]")).to_be_attached()
    # From here time moves only when told to, so that no pass slips in between two sheets.
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)

    def expect_no_pass():
        page.clock.run_for(LONGER_THAN_A_BEAT)
        expect(page.locator("[data-sent], #notice:visible")).to_have_count(0)
        assert moves_played(table) == 3

    expect_no_pass()
    expect(page.locator("#menu")).to_have_attribute("open", "")
    control(page, "log").click()
    expect_no_pass()
    control(page, "rules").click()
    expect(page.locator("#rules")).to_be_visible()
    expect_no_pass()

    page.context.set_offline(True)
    expect(page.locator("#connection")).to_be_visible()
    page.keyboard.press("Escape")
    expect_no_pass()
    page.context.set_offline(False)
    page.clock.resume()
    expect(card(page, "centre", "2b")).to_be_visible()


def test_saved_is_true_of_all_that_an_old_page_shows(visit, ana):
    page = started(visit("/me/", ana))
    Guest.objects.filter(pk=ana.pk).update(faces="french", large_print=True, name="Anita")
    page.get_by_label("Sound").check()
    expect(page.locator(".preferences .saved")).to_have_text("Saved.")
    expect(page.get_by_label("French deck")).to_be_checked()
    expect(page.locator("html")).to_have_class("large-print")
    control(page, "rename").click()
    expect(page.locator(".introduce .saved")).to_contain_text("Not saved")
    expect(page.get_by_label("Your name")).to_have_value("Anita")
    page.get_by_label("Spanish deck").check()
    eventually(lambda: Guest.objects.get(pk=ana.pk).faces == "spanish")


def test_back_does_not_save_an_older_name_over_a_newer_one(visit, ana):
    page = started(visit("/me/", ana))
    page.get_by_label("Your name").fill("Anita")
    control(page, "rename").click()
    expect(page.locator(".introduce .saved")).to_have_text("Saved.")
    page.goto("/rules/")
    Guest.objects.filter(pk=ana.pk).update(name="Chela")
    page.go_back()
    expect(started(page).get_by_label("Your name")).to_have_value("Chela")
    assert Guest.objects.get(pk=ana.pk).name == "Chela"
