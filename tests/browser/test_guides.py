"""Reading the rules and the FAQ."""

from playwright.sync_api import expect

from tests.sockets import cards_in
from tests.tables import seat, url

from .forms import follow, submit, table_at
from .playing import (
    cards,
    control,
    controls_on,
    fits_across,
    go_online,
    resize,
    violations,
)


def expect_accessible_and_fitting(page):
    for size in ((1440, 900), (320, 568)):
        resize(page, size)
        assert fits_across(page)
    assert violations(page) == []


def test_a_visitor_reads_the_rules_prints_them_and_goes_on_to_the_faq(visit):
    page = visit("/rules/?table=somewhere", locale="es-MX", size=(1440, 900))
    expect_accessible_and_fitting(page)
    page.get_by_role("link", name="Forzar").click()
    expect(page.get_by_role("heading", name="Forzar")).to_be_in_viewport()
    expect(page.locator("#rules-forcing").get_by_label("cinco de copas").first).to_be_visible()

    # In print they are ink on paper, with no controls.
    page.emulate_media(media="print")
    assert [each for each in controls_on(page) if each["name"]] == []
    expect(page.locator("h1")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator("#rules-real-cards")).to_be_visible()

    page.emulate_media(media="screen")
    page.get_by_role("link", name="Preguntas", exact=True).click()
    expect_accessible_and_fitting(page)
    page.get_by_role("link", name="Juego limpio").click()
    expect(page.get_by_role("heading", name="¿La computadora ve")).to_be_in_viewport()

    page.get_by_role("link", name="Cómo se juega", exact=True).click()
    lesson = submit(page, "lesson")
    assert table_at(lesson).kind == "lesson"
    assert 'data-status="your-move"' in page.request.get(lesson).text()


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
    table = follow(page, control(page, "back-to-table")).text()
    assert 'data-status="your-move"' in table
    assert set(hand) <= cards_in(table)
