"""The home page is plain, and what is typed or chosen anywhere is kept."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.models import Guest
from games.practice.daily.deals import next_day_begins
from tests.daily import next_deal, resign
from tests.servers import eventually
from tests.tables import seat, url

from .playing import control, ready, set_hidden, table_on, violations
from .test_coming_back import pass_midnight

# Each control that shows: how far down it ends, and what it looks like.
CONTROLS = """() => [...document.querySelectorAll("a[href], button, input, select, summary")]
  .filter((each) => each.checkVisibility())
  .map((each) => {
    const { backgroundColor, borderTopColor, borderTopWidth } = getComputedStyle(each);
    const { top, bottom } = each.getBoundingClientRect();
    const border = borderTopWidth === "0px" ? "" : borderTopColor;
    return { name: each.dataset.action ?? each.name, top, bottom, look: backgroundColor + border };
  })"""


def stored(guest):
    return Guest.objects.get(pk=guest.pk)


@pytest.mark.parametrize("path", ["/es/", "/en/"])
def test_the_home_page_has_few_controls_and_every_way_in_on_its_first_screen(visit, path):
    page = visit(path, size=(360, 512))
    controls = page.evaluate(CONTROLS)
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


def test_a_home_page_that_wakes_shows_what_was_chosen_elsewhere(visit, ana):
    page = visit("/", ana)
    set_hidden(page, True)
    ana.client.post("/choices/", {"hand_size": 8, "cambio": "on"})
    set_hidden(page, False)
    expect(page.locator("#rules-summary")).to_contain_text("8 cards with cambio")


def test_a_name_typed_before_the_scripts_start_is_saved(visit, ana):
    held = []

    def hold_scripts(page):
        page.route("**/record.js", lambda route: held.append(route))

    page = visit("/faq/", ana, before=hold_scripts, wait_until_ready=False)
    page.goto("/me/", wait_until="commit")
    page.locator('[name="name"]').fill("Ñoño")
    eventually(lambda: page.wait_for_timeout(10) or held)
    held[0].continue_()
    control(ready(page), "rename").click()
    expect(page.locator(".introduce .saved")).to_have_text("Saved.")
    assert stored(ana).name == "Ñoño"


def test_saved_goes_as_soon_as_more_is_typed(visit, ana):
    page = visit("/me/", ana)
    page.locator('[name="name"]').fill("An")
    page.keyboard.press("Enter")
    expect(page.locator(".introduce .saved")).to_have_text("Saved.")
    page.keyboard.type("a")
    expect(page.locator(".introduce .saved")).to_be_empty()
    set_hidden(page, True)
    eventually(lambda: stored(ana).name == "Ana")


def test_a_deck_chosen_in_one_browser_and_sound_in_another_both_hold(visit, ana):
    first, second = visit("/me/", ana), visit("/me/", ana)
    for page, choice in ((first, '[name="faces"][value="french"]'), (second, '[name="sound"]')):
        page.locator(choice).click()
        expect(page.locator(".preferences .saved")).to_have_text("Saved.")
    assert (stored(ana).faces, stored(ana).sound) == ("french", not ana.sound)


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize(
    ("path", "field", "typed"), [("/", "code", "BBBB"), ("/me/", "name", "La computadora")]
)
def test_back_and_reload_work_after_a_refusal(visit, ana, scripts, path, field, typed):
    page = visit(path, ana, java_script_enabled=scripts, wait_until_ready=scripts)
    page.locator(f'[name="{field}"]').fill(typed)
    page.keyboard.press("Enter")
    expect(page.locator("[data-refusal], .errorlist, .refused, #id_name_error")).to_be_in_viewport()
    expect(page.locator(f'[name="{field}"]')).to_have_value(typed)
    page.goto("/faq/")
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


@pytest.mark.parametrize("path", ["/", "/daily/"])
def test_a_page_that_wakes_after_midnight_offers_the_new_day(visit, ana, path):
    for _ in range(3):
        resign(ana, next_deal(ana))
    page = visit(path, ana)
    expect(page.get_by_role("button", name="Play today's")).to_have_count(0)
    set_hidden(page, True)
    pass_midnight()
    set_hidden(page, False)
    expect(page.get_by_role("button", name="Play today's")).to_be_visible()


def test_the_day_turns_at_the_readers_own_hour(visit):
    page = visit("/daily/", timezone_id="America/Phoenix")  # all year an hour behind Mexico City
    hour = (next_day_begins() - timedelta(hours=1)).strftime("%I:%M")
    expect(page.locator("#day-turns")).to_contain_text(f"{hour} PM, your time")


def test_the_rules_open_with_no_connection_and_the_table_stays(visit, ana, beto):
    page = visit(url(table := seat(ana, beto)), ana)
    page.context.set_offline(True)
    control(page, "rules").click()
    expect(page.locator("#rules-status")).to_contain_text("connection")
    page.keyboard.press("Escape")
    assert table_on(page).id == table.id


def test_the_rules_print_as_ink_on_paper_with_no_controls(visit):
    page = visit("/es/reglas/", size=(720, 1000))
    page.emulate_media(media="print")
    assert [each for each in page.evaluate(CONTROLS) if each["name"]] == []
    expect(page.locator("h1")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator("#rules-real-cards")).to_be_visible()
