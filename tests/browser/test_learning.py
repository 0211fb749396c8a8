"""The lesson, on a phone."""

from playwright.sync_api import expect

from games.policies import Kind
from games.tables import lesson
from tests.tables import new_guest

from .playing import card, control, make, press, quick_tap, table_on, violations


def test_the_lesson_explains_wrong_steps_and_ends_with_the_rules_that_were_chosen(visit):
    page = visit("/", new_guest(hand_size=8, level="medium"), locale="es-MX")
    control(page, "lesson").click()
    expect(page.locator("#said")).to_contain_text("Paso 1 de 9")
    press(page, "pass")
    expect(page.locator("#notice")).to_contain_text("No dejes ir esa carta")
    control(page, "take").click()
    card(page, "hand", "2b").click()
    control(page, "confirm").click()
    expect(page.locator("#notice")).to_contain_text("paga con el as de copas")
    control(page, "cancel-draft").click()

    steps = [step for step in lesson.STEPS if step.prompt]
    for number, step in enumerate(steps, start=1):
        expect(page.locator(".step")).to_have_text(f"Paso {number} de 9")
        make(page, str(step.move), quick_tap)
    expect(page.locator(".result h2")).to_have_text("¡Ganaste!")
    assert violations(page) == []

    with page.expect_navigation():
        press(page, "play-computer")
    table = table_on(page)
    assert table.kind == Kind.COMPUTER
    assert (table.rules.hand_size, table.players[1].level) == (8, "medium")
