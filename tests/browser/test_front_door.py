"""The home page is plain, and what is typed or chosen on it is kept."""

import pytest
from playwright.sync_api import expect

from games.models import Guest, Table
from tests.servers import eventually

from .playing import control, controls_on, ready, table_on, violations


def stored(guest):
    return Guest.objects.get(pk=guest.pk)


@pytest.mark.parametrize("path", ["/es/", "/en/"])
def test_the_home_page_has_few_controls_and_every_way_in_on_its_first_screen(visit, path):
    page = visit(path, size=(360, 512))
    controls = controls_on(page)
    first = [each for each in controls if each["top"] < 512]
    whole = {each["name"] for each in first if each["bottom"] <= 512}
    assert whole >= {"play-computer", "host", "find-match", "code", "join", "lesson", "house-rules"}
    assert len(first) <= 8
    assert len({each["look"] for each in first}) <= 3
    assert len(controls) <= 16
    assert violations(page) == []


def test_a_choice_is_kept_with_no_button_pressed_and_a_stranger_is_sought_under_it(visit, ana):
    page = visit("/es/", ana, size=(360, 512))
    control(page, "house-rules").click()
    page.get_by_role("button", name="8 cartas con cambio").click()
    expect(page.locator(".saved")).to_have_text("Guardado.")
    page.reload()
    expect(page.locator("#rules-summary")).to_contain_text("8 cartas con cambio")
    control(page, "find-match").click()
    assert table_on(page).rules.cambio
    expect(page.locator("html")).to_have_attribute("lang", "es")


def test_what_a_larger_table_was_offered_goes_when_two_are_chosen_again(visit, ana):
    page = visit("/?choose", ana)
    for players in "42":
        page.locator(f'[name="players"][value="{players}"]').check()
    expect(page.locator("#rules-summary")).to_have_text("2 players · 10 cards · Easy")
    page.locator('[name="players"][value="4"]').check()
    eventually(lambda: stored(ana).players == 4)
    page.reload()
    ready(page).locator('[name="players"][value="2"]').check()
    expect(page.locator('[name="most_down"]')).not_to_be_checked()


@pytest.mark.parametrize(
    ("path", "field", "typed", "scripts"),
    [
        ("/", "code", "BBBB", True),
        ("/", "code", "BBBB", False),
        ("/me/", "name", "La computadora", False),
    ],
)
def test_back_and_reload_work_after_a_refusal(visit, ana, scripts, path, field, typed):
    page = visit(path, ana, java_script_enabled=scripts)
    page.locator(f'[name="{field}"]').fill(typed)
    page.keyboard.press("Enter")
    expect(page.locator("[data-refusal], .errorlist, .refused, #id_name_error")).to_be_in_viewport()
    expect(page.locator(f'[name="{field}"]')).to_have_value(typed)
    page.goto("about:blank")
    for step in (page.go_back, page.reload):
        step()
        expect(page.locator(f'[name="{field}"]')).to_be_visible()


def test_a_form_sent_with_no_connection_stays_and_says_so(visit):
    page = visit("/")
    page.locator("#code").fill("HJLM")
    page.context.set_offline(True)
    control(page, "join").click()
    expect(page.locator("#not-sent")).to_be_in_viewport(ratio=1)
    expect(page.locator("#code")).to_have_value("HJLM")


def test_with_cookies_blocked_the_page_says_so_and_opens_no_table(visit):
    page = visit("/")
    page.context.clear_cookies()
    control(page, "host").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Manita needs cookies")
    assert violations(page) == []
    assert not Table.objects.exists()
