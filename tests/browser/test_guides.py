"""Reading the rules and the FAQ."""

import pytest
from playwright.sync_api import expect

from tests.tables import seat, url

from .playing import (
    cards,
    control,
    controls_on,
    expect_status,
    fits_across,
    go_online,
    resize,
    table_on,
    violations,
)


def test_a_visitor_reads_the_rules_and_the_faq_and_starts_the_lesson(visit):
    page = visit("/")
    page.get_by_role("link", name="How to play").click()
    page.get_by_role("link", name="Forcing").click()
    expect(page.get_by_role("heading", name="Forcing")).to_be_in_viewport()
    expect(page.locator("#rules-forcing").get_by_label("five of copas").first).to_be_visible()

    page.get_by_role("link", name="Questions", exact=True).click()
    page.get_by_role("link", name="Fair play").click()
    expect(page.get_by_role("heading", name="Does the computer see")).to_be_in_viewport()

    page.get_by_role("link", name="How to play", exact=True).click()
    control(page, "lesson").click()
    expect_status(page, "your-move")
    assert table_on(page).kind == "lesson"


@pytest.mark.parametrize("path", ["/faq/", "/rules/?table=somewhere"])
def test_the_guides_fit_the_screen_and_are_accessible(visit, path):
    page = visit(path, locale="es-MX", size=(1440, 900))
    for size in ((1440, 900), (320, 568)):
        resize(page, size)
        assert fits_across(page)
        assert violations(page) == []


def test_the_rules_print_as_ink_on_paper_with_no_controls(visit):
    page = visit("/es/reglas/", size=(720, 1000))
    page.emulate_media(media="print")
    assert [each for each in controls_on(page) if each["name"]] == []
    expect(page.locator("h1")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator("#rules-real-cards")).to_be_visible()


def test_the_rules_open_over_a_table_and_disturb_nothing_on_it(visit, ana, beto):
    page = visit(url(seat(ana, beto)), ana)
    layout = "all => all.map(each => JSON.stringify(each.getBoundingClientRect()))"
    page.evaluate("document.fonts.ready")
    before = page.locator("#table .card").evaluate_all(layout)

    page.context.set_offline(True)
    control(page, "rules").click()
    expect(page.locator("#rules-status")).to_contain_text("connection")
    page.keyboard.press("Escape")
    go_online(page)

    control(page, "rules").click()
    expect(page.locator("#rules .guide-cloth").first).to_have_css("display", "flex")
    ids = page.locator("[id]").evaluate_all("all => all.map(each => each.id)")
    assert len(ids) == len(set(ids))
    assert violations(page) == []

    page.get_by_role("button", name="Back to the table").click()
    assert page.locator("#table .card").evaluate_all(layout) == before


def test_without_scripts_the_rules_keep_the_way_back_in_sight(visit, ana, beto):
    page = visit(url(seat(ana, beto)), ana, java_script_enabled=False)
    hand = cards(page, "hand")
    control(page, "rules").click()
    control(page, "language").click()
    page.get_by_role("link", name="Consejos").click()
    expect(control(page, "back-to-table")).to_be_in_viewport()
    control(page, "back-to-table").click()
    expect_status(page, "your-move")
    assert cards(page, "hand") == hand
