"""The home page is plain, and what is typed or chosen on it is kept."""

from playwright.sync_api import expect

from games.guests.models import Guest
from games.policies import Kind
from games.tables.models import TableRow
from tests.lobby.steps import host, invitation
from tests.servers import eventually
from tests.tables import url

from .forms import follow, submit, table_at
from .playing import control, controls_on, ready, table_on, violations


def stored(guest):
    return Guest.objects.get(pk=guest.pk)


def expect_few_controls_and_every_way_in_on_the_first_screen(page):
    controls = controls_on(page)
    first = [each for each in controls if each["top"] < 512]
    whole = {each["name"] for each in first if each["bottom"] <= 512}
    assert whole >= {"play-computer", "host", "find-match", "code", "join", "lesson", "house-rules"}
    assert len(first) <= 8
    assert len({each["look"] for each in first}) <= 3
    assert len(controls) <= 16


def test_a_choice_is_kept_with_no_button_pressed_and_a_stranger_is_sought_under_it(visit, ana):
    def choose_players(count):
        ready(page).locator(f'[name="players"][value="{count}"]').check()

    page = visit("/es/", ana, size=(360, 512))
    expect_few_controls_and_every_way_in_on_the_first_screen(page)
    assert violations(page) == []

    # What a larger table was offered goes when two are chosen again.
    control(page, "house-rules").click()
    for count in (4, 2):
        choose_players(count)
    expect(page.locator("#rules-summary")).to_have_text("2 jugadores · 10 cartas · Fácil")

    page.get_by_role("button", name="8 cartas con cambio").click()
    eventually(lambda: (stored(ana).players, stored(ana).hand_size) == (2, 8))
    expect(page.locator(".saved")).to_have_text("Guardado.")
    choose_players(4)
    eventually(lambda: stored(ana).players == 4)
    page.reload()
    expect(page.locator("#rules-summary")).to_contain_text("8 cartas con cambio")
    control(page, "house-rules").click()
    choose_players(2)
    expect(page.locator('[name="most_down"]')).not_to_be_checked()

    control(page, "find-match").click()
    assert table_on(page).rules.cambio
    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect(control(page, "play-computer")).to_be_visible()  # for the wait


def expect_refusal_to_survive_back_and_reload(page, name, typed):
    field = page.locator(f'[name="{name}"]')
    field.fill(typed)
    page.keyboard.press("Enter")
    expect(page.locator("[data-refusal], .errorlist, .refused, #id_name_error")).to_be_in_viewport()
    expect(field).to_have_value(typed)
    page.goto("about:blank")
    for step in (page.go_back, page.reload):
        step()
        expect(field).to_be_visible()


def test_a_visitor_is_told_of_no_connection_a_wrong_code_and_blocked_cookies(visit):
    page = visit("/en/", size=(360, 512))
    expect_few_controls_and_every_way_in_on_the_first_screen(page)
    expect(page.locator('a[href="/tournaments/"]')).to_be_visible()
    assert "Forcing" in follow(page, page.get_by_role("link", name="How to play")).text()

    page.locator("#code").fill("HJLM")
    page.context.set_offline(True)
    control(page, "join").click()
    expect(page.locator("#not-sent")).to_be_in_viewport(ratio=1)
    expect(page.locator("#code")).to_have_value("HJLM")
    page.context.set_offline(False)

    # With Wi-Fi off, the machine that runs Manita can still reach it.
    page.evaluate("void Object.defineProperty(navigator, 'onLine', { value: false })")
    with page.expect_navigation():
        control(page, "join").click()

    expect_refusal_to_survive_back_and_reload(page, "code", "BBBB")

    page.context.clear_cookies()
    control(page, "host").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Manita needs cookies")
    assert violations(page) == []
    assert not TableRow.objects.exists()


def test_with_no_scripts_strangers_are_sought_and_back_works_after_a_wrong_code(visit, ana):
    page = visit("/", ana, java_script_enabled=False)
    assert table_at(submit(page, "find-match")).kind == Kind.LISTED
    expect_refusal_to_survive_back_and_reload(page, "code", "BBBB")


def test_with_no_scripts_a_button_saves_preferences_and_back_works_after_a_refused_name(visit, ana):
    page = visit("/me/", ana, java_script_enabled=False)
    page.get_by_label("French deck").check()
    submit(page, "save-preferences")
    assert stored(ana).faces == "french"
    expect_refusal_to_survive_back_and_reload(page, "name", "La computadora")


def test_the_one_button_of_an_invitation_and_of_the_rules_is_on_the_first_screen(visit, ana):
    table = host(ana, hand_size=8, cambio="on", card_shark="on", most_down="on", target=5)
    page = visit(invitation(table)[1], size=(360, 512), locale="es-MX")
    expect(control(page, "join")).to_be_in_viewport(ratio=1)
    page.goto("/rules/")
    expect(control(page, "play")).to_be_in_viewport(ratio=1)


def test_a_new_room_shows_only_inviting_and_seats_until_someone_comes(visit, ana, beto):
    table = host(ana, players=3, hand_size=8)
    page = visit(url(table), ana)
    expect(page.locator("#room-panel")).to_be_hidden()
    beto.client.post(invitation(table)[1])
    expect(page.locator("#room-panel")).to_be_visible()

    # The one picker of the level holds for a computer that is yet to sit, and for one that has.
    control(page, "house-rules").click()
    page.locator('[name="players"][value="4"]').check()
    page.locator('[name="level"][value="hard"]').check()
    page.locator('#place-3 [data-level="hard"]').click()
    expect(page.locator("#place-3 .level")).to_contain_text("hard")
    page.locator('[name="level"][value="medium"]').check()
    expect(page.locator("#place-3 .level")).to_contain_text("medium")
