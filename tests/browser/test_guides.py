"""Reading the rules and the FAQ."""

import pytest
from playwright.sync_api import expect

from tests.tables import seat, url

from .playing import cards, control, expect_status, table_on, violations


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


@pytest.mark.parametrize(("size", "locale"), [((320, 568), "es-MX"), ((1440, 900), "en-US")])
def test_the_guides_fit_the_screen_and_are_accessible(visit, size, locale):
    page = visit("/faq/", size=size, locale=locale)
    for path in ("/faq/", "/rules/?table=somewhere"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") == size[0]
        assert violations(page) == []


def test_the_rules_open_over_a_table_and_disturb_nothing_on_it(visit, ana, beto):
    page = visit(url(seat(ana, beto)), ana)
    layout = "all => all.map(each => JSON.stringify(each.getBoundingClientRect()))"
    page.evaluate("document.fonts.ready")
    before = page.locator("#table .card").evaluate_all(layout)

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
