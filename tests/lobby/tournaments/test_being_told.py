"""Nobody is left wondering: why points were not scored, who has answered, and what comes next."""

import re

import pytest

from games.tables.reading import load
from lobby.tournaments.models import Pairing
from lobby.tournaments.scoring import POINTS
from tests.lobby.steps import attribute, look, said, wait
from tests.tables import act, url

from .club import Club

pytestmark = pytest.mark.django_db


def start_without_the_last(club):
    club.wait(60)
    club.look(*club.people[:-1])
    return club.start()


def test_whoever_missed_a_call_is_told_why_on_any_page_and_that_she_is_in_the_next():
    club = start_without_the_last(Club(5, hands=2))
    club.wait(31)
    eva = club.people[-1]
    assert "You missed round 1: see why" in said(eva.client.get("/puzzles/", follow=True))
    page = said(club.page(eva))
    assert "no points in round 1, since your phone did not answer the call" in page
    assert "You play in the next" in page
    club.finish_round()
    club.next_round()
    assert "You missed round 1: see why" in said(look(eva, club.table_of(eva)))
    club.finish_round()
    assert "data-missed" not in club.page(eva).text
    assert "Round 1: 0 points You had no table" in said(club.page(eva))


def test_resting_and_coming_late_are_not_blamed_on_the_phone():
    club = Club(5, rounds=3, hands=2).start()
    ana = club.people[0]
    club.do("pause", ana)
    club.finish_round()
    late = club.enter("Félix")
    club.next_round()
    assert "Round 2: 0 points You had asked to rest." in said(club.page(ana))
    assert "Round 1: 0 points You were not in the tournament" in said(club.page(late))
    assert "did not answer" not in said(club.page(ana)) + said(club.page(late))


def test_a_hand_that_ends_with_a_stand_in_is_explained_at_the_table_and_afterwards():
    club = Club(4, hands=2).start()
    table = club.tables()[0]
    late, other = club.at(table)[:: 1 if table.mover.position == 0 else -1]
    wait(other, 61)
    club.wait(0)
    act(other, table, "resign")
    assert "with a stand-in in your place, so it scores nothing" in said(look(late, table))
    assert "No points for your last hand" in said(look(late, club.deal_next(table)))
    act(other, table, "resign")
    page = said(club.page(late))
    assert "Round 1: 2 points" in page
    assert "You won 1 hand. In round 1, 1 hand ended with a stand-in in your place" in page
    assert "Round 1: 0 points" in said(club.page(other))
    assert "You lost 2 hands." in said(club.page(other))


def test_hands_that_were_stopped_or_never_dealt_are_accounted_for():
    club = Club(4, hands=4).start()
    club.do("end")
    club.do("stop-hands")
    page = said(club.page(club.people[0]))
    assert "Round 1: 4 points" in page
    assert "stopped counts as a draw. 3 hands were not dealt before the round ended" in page
    for row in Pairing.objects.all():
        assert sum(POINTS[each] for each in row.first_outcomes) == row.first_points


def test_a_deserted_round_says_that_nobody_came_back():
    club = Club(4, hands=2).start()
    club.silence(3 * 3600 + 60)
    assert "2 hands scored nothing, since nobody came back" in said(club.page(club.people[0]))


def test_the_organiser_sees_who_has_answered_and_can_wait_for_the_rest():
    club = start_without_the_last(Club(4))
    page = said(club.page())
    assert "No answer yet from Don Chema." in page
    assert "Have answered: Ana, Beto and Caro." in page
    assert club.do("wait", club.people[0]).status_code == 403
    for _minute in range(2):
        club.wait(25)
        club.do("wait")
        club.do("wait")  # a second tap adds nothing
        assert attribute(club.page(), "data-left") == "60"
        club.wait(30)
    assert club.row.stage == "calling"
    club.look(club.people[-1])
    assert all(map(club.table_of, club.people))


def test_the_page_warns_of_a_repeat_before_it_happens_and_promises_no_more():
    club = Club(6, rounds=7, hands=2).start()
    assert "so that nobody meets twice" in said(club.page())
    club.finish_round()
    assert "a second time" not in said(club.page())
    for guest in club.people[4:]:
        club.do("leave", guest)
    assert "some may meet a second time" in said(club.page())
    while club.row.stage == "break":
        club.next_round()
        assert "nobody meets twice" not in said(club.page())
        club.finish_round()


def test_a_call_that_only_two_old_rivals_have_answered_warns_of_it():
    club = Club(4, rounds=3, hands=2).start()
    rivals = club.at(club.tables()[0])
    club.finish_round()
    club.wait(28)
    club.look(*rivals)
    club.do("next")
    assert "some may meet a second time" in said(club.page())


@pytest.fixture
def ended():
    return Club(3, rounds=1, hands=2).start().play_to_the_end()


def test_again_reaches_a_page_that_was_opened_after_the_end(site, ended):
    ana, beto, _caro = ended.people
    home = ana.client.get("/")
    assert "quiet-aside" in home.text
    with site.connect("/lobby/", ana, query="&" + attribute(home, "data-aside")) as socket:
        assert "data-call" not in socket.next("strip")
        again = ended.do("again").url
        assert f'formaction="{again}"' in socket.next("strip")
    assert "Invited, and yet to answer: Ana, Beto and Caro." in said(
        ended.organiser.client.get(again)
    )
    ana.client.post(again, {"do": "enter"})
    beto.client.post(f"{again}?stay", {"do": "leave"})
    assert "Invited, and yet to answer: Caro." in said(ended.organiser.client.get(again))
    assert "data-call" not in beto.client.get("/").text


def test_cancelling_it_leads_everyone_back_to_the_result_and_it_can_be_offered_anew(site, ended):
    ana, beto, _caro = ended.people
    key = attribute(ended.organiser.client.get(ended.path + "screen/"), "data-key")
    again = ended.do("again").url
    ana.client.post(again, {"do": "enter"})
    assert "I will play again" in said(ended.page(beto))
    with site.connect(again, ana) as socket:
        socket.next("regions")
        assert ended.organiser.client.post(again, {"do": "end"}, follow=True).wsgi_request.path == (
            ended.path
        )
        assert "data-leads-back" in "".join(socket.next("regions"))
    page = said(ended.page(beto))
    assert "cancelled the one that was to follow" in page
    assert "I will play again" not in page
    assert ana.client.get(f"{again}screen/?k={key}").url == f"{ended.path}screen/?k={key}"

    third = ended.do("again").url
    assert third != again
    assert ana.client.get(again).url == ended.path
    assert f'formaction="{third}"' in ended.page(ana).text


def test_a_tournament_that_ended_hours_ago_is_no_longer_followed(ended):
    ended.wait(3 * 3600 + 1)
    assert 'my-tournament" class' not in ended.people[0].client.get("/faq/").text


def test_no_countdown_reads_as_a_time_of_day():
    club = Club(4, hands=2).start()
    table = load(pk=club.table_of(club.people[0]).id)
    club.finish_round()
    club.do("hold")
    for path in (club.path, club.path + "screen/", url(table)):
        words = said(club.people[0].client.get(path))
        assert re.search(r"(19|20) min \d+ s", words)
        assert not re.search(r"\d:\d\d", words)
