"""Puzzles on the real table."""

import pytest
from playwright.sync_api import expect

from games.bots.puzzles import Difficulty, Task, find_puzzle
from games.conquian import Act

from .playing import card, control, press, regroup, started, violations


def by_keyboard(element):
    element.press("Enter")


def draft(page, move):
    """Returns the button that would then send the move."""
    if move.act is Act.PASS:
        return "pass"
    by_keyboard(control(started(page), "take"))
    regroup(page, move.melds, by_keyboard)
    if move.card:
        by_keyboard(card(page, "hand", move.card))
    return "confirm"


def expect_outcome(page, outcome):
    expect(page.locator("#play")).to_have_attribute("data-outcome", outcome)
    expect(page.locator("#said")).to_be_in_viewport(ratio=1)


def a_wrong_move(puzzle):
    return [move for move in puzzle.view.legal_moves() if move not in puzzle.answers][-1]


def test_a_puzzle_is_missed_then_solved_through_a_lost_connection_and_leads_to_the_next(visit):
    puzzle = find_puzzle(Task.SAFE, Difficulty.MEDIUM, seed=1)
    page = visit(f"/puzzles/{puzzle.address}/", size=(360, 512), locale="es-MX")
    press(page, draft(page, a_wrong_move(puzzle)), by_keyboard)
    expect_outcome(page, "wrong")
    assert violations(page) == []

    page.context.set_offline(True)
    press(page, button := draft(page, puzzle.answers[0]))
    expect(page.locator("#notice")).to_contain_text("conexión")
    page.context.set_offline(False)
    press(page, button)
    expect_outcome(page, "solved")
    assert violations(page) == []

    expect(control(page, "puzzle")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#play")).not_to_have_attribute("data-task", Task.SAFE)
    page.go_back()
    expect(page.locator("#play")).to_have_attribute("data-outcome", "solved")


@pytest.mark.parametrize(("task", "locale"), [(Task.WIN, "es-MX"), (Task.OUTS, "en-US")])
def test_each_other_kind_of_puzzle_is_missed_then_solved_by_keyboard(visit, task, locale):
    puzzle = find_puzzle(task, Difficulty.MEDIUM, seed=1)
    page = visit(f"/puzzles/{puzzle.address}/", size=(360, 512), locale=locale)
    for move, outcome in ((a_wrong_move(puzzle), "wrong"), (puzzle.answers[0], "solved")):
        press(page, draft(page, move), by_keyboard)
        expect_outcome(page, outcome)
    expect(control(page, "puzzle")).to_be_focused()
