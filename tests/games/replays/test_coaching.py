"""What the coach says in a replay, held against what happened."""

import re

import pytest

from games.bots import Grade, review
from games.bots.skill import accuracy, review_hand
from games.computer.skill import skill_of
from games.conquian import HouseRules, parse_move
from games.practice import views
from games.replays import retry
from games.replays.past import past
from games.tables import leaving, lesson
from games.tables.models import HandRow, Participant
from games.text.advice import sum_up
from games.text.narration import describe_move
from tests.games.conquian.positions import RECORDED
from tests.replays import go_away, played_out, replay_url, resign, seat_all, text_of
from tests.tables import act, play, seat, seat_recorded, stacked

HAND = RECORDED[0]
MOVES = [move for _player, move in HAND["moves"]]


def page_of(guest, table, move=0):
    return guest.client.get(replay_url(table), {"move": move}).text


def marked(page, mark):
    items = re.findall(r'id="line-(\d+)"(.*?)</li>', page)
    return [int(number) for number, item in items if re.search(f'<b class="({mark})"', item)]


def test_a_missed_win_is_noted_with_its_move(ana, beto):
    table = play(seat_recorded(ana, beto, HAND, 45), "pass")
    page = page_of(ana, table, 46)
    assert re.match("You (passed|rejected) the ace of espadas", text_of(page, "said"))
    note = text_of(page, "verdict")
    assert note.startswith("A missed win. Coach: Take the ace of espadas and win.")
    assert 'value="45" data-action="try-again"' in page
    assert "See move 46" in text_of(page, "coach")


@pytest.mark.parametrize(("players", "leader"), [(2, 1), (3, 2), (4, 1)])
def test_the_notes_marks_and_figures_are_those_of_my_own_moves(ana, players, leader):
    table = played_out(seat_all([ana], HouseRules(8, players=players), leader=leader, seed=3))
    played, me, page = past(table.hand.slug), table.hand.player_at(0), page_of(ana, table)
    views = {n: step.state.view(me) for n, step in enumerate(played.steps, 1)}
    verdicts = {n: review(view, played.moves[n - 1]) for n, view in views.items() if view.my_move}
    judged = {n: verdict for n, verdict in verdicts.items() if verdict}
    assert marked(page, "best|close|mistake") == list(judged) != []
    for n, verdict in judged.items():
        assert describe_move(verdict.best, views[n]) in text_of(page_of(ana, table, n), "verdict")

    slips = [n for n, verdict in judged.items() if verdict.grade is Grade.MISTAKE]
    assert marked(page, "mistake") == slips
    assert page.count('<path class="slip"') == len(slips)
    assert page.count("<circle") == len(marked(page, "luck")) > 0
    assert ("no real mistake" in page) == (not slips)

    whole = review_hand(played.steps[0].state, played.moves, me)
    assert text_of(page, "summary") == sum_up(whole.summary)
    assert f"and {round(100 * whole.result)} after the last move" in page
    stored = skill_of(ana.played.get())
    assert f"Your accuracy was {accuracy(stored)}%" in text_of(page, "skill")


def test_the_chart_is_drawn_alike_in_both_languages(ana, beto):
    table = seat_recorded(ana, beto, HAND, None)

    def drawing(language):
        page = ana.client.get(replay_url(table), headers={"accept-language": language}).text
        return re.search(r'<path class="grid".*?</svg>', page, re.S)[0]

    assert drawing("es") == drawing("en")


def test_the_lesson_is_not_scolded(ana):
    table = play(views.start_lesson(guest=ana), *(str(step.move) for step in lesson.STEPS))
    page = page_of(ana, table, 9)
    assert text_of(page, "said").startswith("You forced")
    assert text_of(page, "summary").startswith("The lesson chose these moves")
    assert not re.search('data-grade|class="(mistake|close|slip)"', page)


def test_a_stand_ins_moves_are_not_held_against_me(ana, beto):
    table = go_away(seat_recorded(ana, beto, HAND, 45), ana)
    table = leaving.call_stand_in(table=table, guest_id=beto.pk, turn=table.hand.turn)
    page = page_of(ana, played_out(play(table, "pass")))  # it passes the winning card
    assert max(marked(page, "best|close|mistake")) < 46
    assert page.count('<path class="slip"') == len(marked(page, "mistake"))
    assert text_of(page, "summary").startswith("The computer made some of your moves")
    assert "does not count" in text_of(page, "skill")


def test_a_hand_with_a_hint_has_notes_but_no_skill(ana):
    table = seat_recorded(ana, "easy", HAND, None)
    Participant.objects.update(helped=True)
    page = page_of(ana, table)
    assert marked(page, "best")
    assert "does not count" in text_of(page, "skill")


def test_a_hand_tried_again_is_judged_from_where_it_began(ana, beto):
    seat_recorded(ana, beto, HAND, None)
    again = retry.try_again(guest=ana, hand=HandRow.objects.get(), number=45)
    page = page_of(ana, play(again, MOVES[45]))
    assert marked(page, "best|close|mistake") == [46]
    assert "does not count" in text_of(page, "skill")


def test_nobody_is_praised_for_a_hand_with_no_choice(ana, beto):
    page = page_of(ana, resign(seat_recorded(ana, beto, HAND), beto))
    assert "no real mistake" not in page
    assert text_of(page, "summary") == "This hand was not played to its end."
    assert "does not count" in text_of(page, "skill")


def test_a_mistake_in_my_record_leads_to_its_note(ana, beto):
    play(seat_recorded(ana, beto, HAND, 45), "pass")
    skill_of(ana.played.get())
    link = re.search(r'href="([^"]+)">See why', ana.client.get("/me/").text)[1]
    assert text_of(ana.client.get(link).text, "verdict").startswith("A missed win")


def test_where_only_the_melds_differ_both_are_drawn(ana, beto):
    deck = stacked("5o 5c 6e 7e 10b 12b 1o 3c 2b 11c", stock="5e")
    takes = ["take 5o-5c-5e throw", "take 5e-6e-7e throw"]
    table = seat(ana, beto, deck=deck)
    best = review(table.hand.state.view(0), parse_move("pass")).best
    (other,) = (
        f"{take} {best.card}" for take in takes if parse_move(f"{take} {best.card}") != best
    )
    table = play(table, other)
    act(beto, table, "resign")
    note = page_of(ana, table, 1).partition('id="verdict"')[2].partition("try-again")[0]
    assert "The same move, with the melds laid another way." in note
    for whose, move in (("mine", parse_move(other)), ("coach", best)):
        drawn = re.search(f'data-melds="{whose}">(.*?)</div>', note)[1]
        assert re.findall(r"#card-(\w+)", drawn) == list(map(str, move.melds[0]))
