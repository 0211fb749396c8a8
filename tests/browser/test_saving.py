"""My name and my preferences are saved as they are chosen, and the page says truly whether so."""

from playwright.sync_api import expect

from games.guests.models import Guest
from tests.servers import eventually

from .playing import control, ready, set_hidden, skip, started, violations


def stored(guest):
    return Guest.objects.get(pk=guest.pk)


def test_a_name_is_saved_even_if_it_is_typed_before_the_scripts_start_or_left_half_typed(
    visit, ana
):
    held = []
    page = visit("about:blank", ana, wait_until_ready=False)
    page.route("**/record.*.js", lambda route: held.append(route))
    page.goto("/me/", wait_until="commit")
    name, saved = page.get_by_label("Your name"), page.locator(".introduce .saved")
    name.fill("Ñoño")
    eventually(lambda: page.evaluate("0") or held)[0].continue_()
    control(ready(page), "rename").click()
    expect(saved).to_have_text("Saved.")
    assert stored(ana).name == "Ñoño"

    name.fill("La computadora")
    page.keyboard.press("Enter")
    expect(page.locator(".introduce .refused")).to_be_in_viewport()
    expect(name).to_have_value("La computadora")

    name.fill("An")
    page.keyboard.press("Enter")
    expect(saved).to_have_text("Saved.")
    page.keyboard.type("a")
    expect(saved).to_be_empty()
    set_hidden(page, True)
    eventually(lambda: stored(ana).name == "Ana")

    # Back does not save that name over a newer one.
    page.unroute("**/record.*.js")
    page.goto("/nowhere/")
    Guest.objects.filter(pk=ana.pk).update(name="Chela")
    page.go_back()
    expect(started(page).get_by_label("Your name")).to_have_value("Chela")
    assert stored(ana).name == "Chela"


def test_saved_is_true_of_all_that_an_old_page_shows_and_is_not_said_while_offline(visit, ana):
    page = visit("/me/", ana)
    saved = page.locator(".preferences .saved")
    Guest.objects.filter(pk=ana.pk).update(faces="french", large_print=True, name="Anita")
    page.get_by_label("Sound").uncheck()
    expect(saved).to_have_text("Saved.")
    assert (stored(ana).faces, stored(ana).sound) == ("french", False)
    expect(page.get_by_label("French deck")).to_be_checked()
    expect(page.locator("html")).to_have_class("large-print")
    control(page, "rename").click()
    expect(page.locator(".introduce .saved")).to_contain_text("Not saved")
    expect(page.get_by_label("Your name")).to_have_value("Anita")

    page.context.set_offline(True)
    page.get_by_label("Spanish deck").check()
    expect(saved).to_have_text("Not saved yet: there is no connection.")
    assert violations(page) == []
    page.context.set_offline(False)
    eventually(lambda: skip(page, 2000) or saved.text_content() == "Saved.")
    assert stored(ana).faces == "spanish"
