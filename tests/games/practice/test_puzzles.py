"""Puzzles, through their pages."""

import re

import pytest

from games.bots.puzzles import Difficulty, Task, difficulty_of, find_puzzle, open_puzzle
from games.practice.models import SolvedPuzzle
from games.practice.puzzles import count_solved, note_solved
from games.records.merging import merge
from games.tables.models import TableRow
from games.text.cards import card_name
from games.text.narration import describe_move
from tests.lobby.steps import attribute, find_match, said
from tests.sockets import cards_in


def page_of(puzzle):
    return f"/puzzles/{puzzle.address}/"


def opened(response):
    return open_puzzle(response.url.split("/")[2])


@pytest.mark.parametrize("difficulty", Difficulty)
@pytest.mark.parametrize("task", Task)
def test_every_answer_is_accepted_and_other_moves_are_told_why(ana, task, difficulty):
    puzzle = find_puzzle(task, difficulty, seed=1)
    assert difficulty_of(puzzle) is difficulty
    others = [move for move in puzzle.view.legal_moves() if move not in puzzle.answers]
    for move in others[:3]:
        page = ana.client.post(page_of(puzzle), {"do": str(move)}, follow=True)
        assert attribute(page, "data-outcome") == "wrong"
        assert all(card_name(card) in said(page) for card in puzzle.check(move).cards)
    assert count_solved(ana) == 0
    for move in puzzle.answers:
        page = ana.client.post(page_of(puzzle), {"do": str(move)}, follow=True)
        assert attribute(page, "data-outcome") == "solved"
    following = open_puzzle(re.search(r'"/puzzles/([^/]+)/" data-action="puzzle"', page.text)[1])
    assert following.task is not task
    assert count_solved(ana) == 1
    assert not TableRow.objects.exists()


def test_the_page_shows_the_solvers_view_and_gives_no_win_away(ana):
    puzzle = find_puzzle(Task.WIN, Difficulty.EASY, seed=1)
    view, page = puzzle.view, ana.client.get(page_of(puzzle))
    laid = [card for table in view.tables for meld in table for card in meld]
    assert cards_in(page.text) == set(map(str, (*view.hand, view.centre, *view.dead, *laid)))
    assert attribute(page, "data-ways") == ""
    assert 'data-action="hint"' not in page.text


def test_the_plain_form_solves_one(ana):
    puzzle = find_puzzle(Task.SAFE, Difficulty.EASY, seed=1)
    move, form = puzzle.answers[0], ana.client.post(page_of(puzzle), {"open": "take"})
    assert f'name="place-{puzzle.view.centre}"' in form.text
    places = {f"place-{card}": n for n, meld in enumerate(move.melds, 1) for card in meld}
    page = ana.client.post(
        page_of(puzzle), {"do": "take", "card": str(move.card), **places}, follow=True
    )
    assert "Solved!" in said(page)


def test_the_tasks_take_turns_and_get_harder_unless_a_level_is_chosen(ana):
    seen = []
    while count_solved(ana) < 16:
        seen.append(puzzle := opened(ana.client.get("/puzzles/")))
        note_solved(ana, puzzle)
    seen = list({puzzle.address: puzzle for puzzle in seen}.values())
    assert [puzzle.task for puzzle in seen[:3]] == list(Task)
    assert list(map(difficulty_of, seen)) == ["easy"] * 6 + ["medium"] * 9 + ["hard"]
    chosen = ana.client.get("/puzzles/?level=easy&after=win")
    assert (opened(chosen).task, difficulty_of(opened(chosen))) == (Task.OUTS, "easy")
    assert "after=outs&amp;level=easy" in ana.client.get(chosen.url).text


def test_bad_input_is_refused_in_words(ana):
    page = page_of(find_puzzle(Task.OUTS, Difficulty.EASY, seed=1))
    assert ana.client.get(page[:-9] + "/").status_code == 404
    assert ana.client.get("/puzzles/?level=x").status_code == 400
    assert "We could not read that" in said(ana.client.post(page, {"do": "dance"}))
    assert ana.client.post(page, {"do": "peek"}).status_code == 409


def test_the_record_counts_them_across_browsers_until_the_guest_is_forgotten(ana, beto):
    first, second = (find_puzzle(Task.WIN, Difficulty.EASY, seed) for seed in (1, 2))
    for guest, puzzle in ((ana, first), (beto, first), (beto, second)):
        note_solved(guest, puzzle)
    assert "1 puzzle solved" in said(ana.client.get("/me/"))
    merge(guest=beto, into=ana)
    assert "2 puzzles solved" in said(ana.client.get("/me/"))
    ana.client.post("/me/forget/")
    assert not SolvedPuzzle.objects.exists()


def test_a_seeker_keeps_their_place_over_a_puzzle(ana, beto):
    find_match(ana)
    page = ana.client.get("/puzzles/").url
    assert "Still looking for a stranger" in said(ana.client.get(page))
    assert find_match(beto).called_at
    assert "Someone has come to play!" in said(ana.client.get(page))


def test_an_answer_has_an_address_which_shows_it_again_but_solves_nothing(ana, beto):
    puzzle = find_puzzle(Task.SAFE, Difficulty.EASY, seed=1)
    shown = ana.client.post(page_of(puzzle), {"do": str(puzzle.answers[0])}).url
    for guest in (ana, beto):
        assert attribute(guest.client.get(shown), "data-outcome") == "solved"
    assert (count_solved(ana), count_solved(beto)) == (1, 0)


def test_a_puzzle_that_is_left_for_a_call_keeps(ana, beto):
    puzzle = find_puzzle(Task.SAFE, Difficulty.HARD, seed=1)
    table = find_match(ana)
    ana.client.post(f"/t/{table.slug}/accept/", {"next": f"{page_of(puzzle)}?level=hard"})
    assert "Back to my puzzle" in said(ana.client.get("/"))
    assert ana.client.get("/puzzles/").url == page_of(puzzle)
    ana.client.post(page_of(puzzle), {"do": str(puzzle.answers[0])})
    assert ana.client.get("/puzzles/").url != page_of(puzzle)


@pytest.mark.parametrize("task", Task)
def test_the_answer_can_be_seen_and_then_does_not_count(ana, task):
    puzzle = find_puzzle(task, Difficulty.EASY, seed=1)
    link = re.search(r'"([^"]+)" data-action="show-answer"', ana.client.get(page_of(puzzle)).text)
    page = ana.client.get(link[1])
    assert describe_move(puzzle.answers[0], puzzle.view) in said(page)
    assert 'data-action="puzzle"' in page.text
    assert count_solved(ana) == 0
