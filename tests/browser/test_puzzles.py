"""Puzzles on the real table."""

import pytest
from playwright.sync_api import expect

from games.bots.puzzles import Difficulty, Task, find_puzzle
from games.conquian import Act

from .playing import card, control, press, regroup, violations


def attempt(page, move):
    def by_keyboard(element):
        element.press("Enter")

    expect(page.locator("html")).to_have_attribute("data-scripts", "started")
    with page.expect_navigation():
        if move.act is Act.PASS:
            press(page, "pass", by_keyboard)
            return
        by_keyboard(control(page, "take"))
        regroup(page, move.melds, by_keyboard)
        if move.card:
            by_keyboard(card(page, "hand", move.card))
        press(page, "confirm", by_keyboard)


@pytest.mark.parametrize(
    ("task", "locale"), [(Task.WIN, "es-MX"), (Task.OUTS, "en-US"), (Task.SAFE, "es-MX")]
)
def test_a_puzzle_is_missed_then_solved_by_keyboard(visit, task, locale):
    puzzle = find_puzzle(task, Difficulty.MEDIUM, seed=1)
    wrong = [move for move in puzzle.view.legal_moves() if move not in puzzle.answers][-1]
    page = visit(f"/puzzles/{puzzle.address}/", size=(360, 512), locale=locale)
    for move, outcome in ((wrong, "wrong"), (puzzle.answers[0], "solved")):
        attempt(page, move)
        expect(page.locator("#play")).to_have_attribute("data-outcome", outcome)
        expect(page.locator("#said")).to_be_in_viewport(ratio=1)
        if task is Task.SAFE:  # the others have the same markup
            assert violations(page) == []
    expect(control(page, "puzzle")).to_be_focused()


def test_an_answer_with_no_connection_waits_to_be_sent_again_and_leads_to_the_next(visit):
    puzzle = find_puzzle(Task.SAFE, Difficulty.EASY, seed=1)
    page, move = visit(f"/puzzles/{puzzle.address}/"), puzzle.answers[0]
    page.context.set_offline(True)
    control(page, "take").click()
    regroup(page, move.melds, lambda element: element.click())
    card(page, "hand", move.card).click()
    press(page, "confirm")
    expect(page.locator("#notice")).to_contain_text("no connection")
    page.context.set_offline(False)
    press(page, "confirm")
    expect(page.locator("#play")).to_have_attribute("data-outcome", "solved")

    page.keyboard.press("Enter")
    expect(page.locator("#play")).not_to_have_attribute("data-task", Task.SAFE)
    page.go_back()
    expect(page.locator("#play")).to_have_attribute("data-outcome", "solved")
