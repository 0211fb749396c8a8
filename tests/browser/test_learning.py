"""The lesson and my hands, on a phone."""

from playwright.sync_api import expect

from games.models import Kind
from games.practice import lesson
from tests.games.conquian.positions import RECORDED
from tests.tables import seat_recorded

from .playing import card, control, make, press, table_on, violations


def test_the_lesson_explains_wrong_steps_and_ends_against_easy(visit):
    page = visit("/", locale="es-MX")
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
        make(page, str(step.move))
    expect(page.locator(".result h2")).to_have_text("¡Ganaste!")
    assert violations(page) == []

    with page.expect_navigation():
        press(page, "play-computer")
    table = table_on(page)
    assert (table.kind, table.players[1].level) == (Kind.COMPUTER, "easy")


def test_my_hands_lead_to_a_replay_until_i_am_forgotten(visit, ana, beto):
    seat_recorded(ana, beto, RECORDED[0], None)
    page = visit("/me/", ana)
    expect(page.get_by_role("link", name="Replay")).to_have_count(1)
    page.locator(".ask-first summary").click()
    assert violations(page) == []
    control(page, "forget").click()
    expect(page.get_by_text("we have forgotten you")).to_be_visible()
    expect(page.get_by_role("link", name="Replay")).to_have_count(0)
