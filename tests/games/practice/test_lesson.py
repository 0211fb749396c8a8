import pytest

from games.board.viewpoint import suggest
from games.bots import Grade, review
from games.conquian import Act, deal, parse_card
from games.practice.views import start_lesson
from games.records.results import records
from games.refusals import Refusal
from games.tables import lesson
from tests.tables import play, seat


def positions():
    state = deal(map(parse_card, lesson.DECK.split()))
    for step in lesson.STEPS:
        yield state, step
        state = state.play(step.move)


def test_the_learner_is_prompted_at_each_of_their_moves_and_wins(ana):
    assert all(bool(step.prompt) == (state.mover == 0) for state, step in positions())
    table = play(start_lesson(guest=ana), *(str(step.move) for step in lesson.STEPS))
    assert table.hand.winner == 0
    assert not any(map(any, records(ana).values()))


def test_take_opens_on_the_layout_that_the_lesson_asks_for():
    takes = [(state, step) for state, step in positions() if step.prompt and step.move.melds]
    assert len(takes) == 5
    assert all(suggest(state.view(0))[0] == step.move.melds for state, step in takes)


def test_the_coach_finds_no_mistake_in_the_lesson_and_would_force_too():
    steps = [(state.view(0), step.move) for state, step in positions() if step.prompt]
    grades = [(move.act, found.grade) for view, move in steps if (found := review(view, move))]
    assert len(grades) == 7
    assert Grade.MISTAKE not in {grade for _, grade in grades}
    assert (Act.FORCE, Grade.BEST) in grades


def test_every_wrong_step_is_explained():
    for number, (state, step) in enumerate(positions()):
        for move in state.legal_moves() if step.prompt else []:
            if move != step.move:
                with pytest.raises(Refusal) as refusal:
                    lesson.check(number, move)
                wrong_throw = move.act is Act.TAKE and move.melds == step.move.melds
                assert (
                    "Well melded" in str(refusal.value)
                    if wrong_throw
                    else str(refusal.value) == step.why
                )


def test_the_lesson_is_offered_until_it_is_finished_or_ten_hands_are_played(ana, beto):
    def is_offered(guest):
        return 'data-action="lesson"' in guest.client.get("/").text

    table = start_lesson(guest=ana)
    assert is_offered(ana)
    play(table, *(str(step.move) for step in lesson.STEPS))
    assert not is_offered(ana)
    for _ in range(10):
        assert is_offered(beto)
        seat(beto, "easy")
    assert not is_offered(beto)
