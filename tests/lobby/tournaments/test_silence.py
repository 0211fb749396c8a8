"""No round is used up, and no hand forfeited, while nobody is there."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.tables import presence
from games.tables.models import Participant
from lobby.tournaments import rounds
from tests.lobby.steps import attribute, said
from tests.tables import act

from .club import Club

pytestmark = pytest.mark.django_db
HOUR = 3600


def state(club):
    tables = [(t.stage, t.hand.number, *t.hand.stand_ins) for t in club.tables()]
    return club.row.stage, club.row.round, tables, club.standings()


def time_left(club):
    return club.row.due_at - club.row.heard_at


@pytest.mark.parametrize("ended_by", ["a page", "a table's socket", "a restart"])
def test_every_clock_stands_still_in_a_round(ended_by):
    club = Club(4, hands=2).start()
    playing, pausing = club.tables()
    act(club.at(pausing)[0], pausing, "resign")
    before, left = state(club), time_left(club)
    for _ in range(5):
        club.silence(120)
    assert "the clocks have stopped" in said(page := club.page())
    assert "countdown" not in page.text
    assert state(club) == before

    if ended_by == "a page":
        club.look(club.people[0])
    elif ended_by == "a restart":
        rounds.resume_all()
    else:
        presence.stay([playing.players[0].seat_id])
        rounds.keep_time(club.row)
    assert "the clocks have stopped" not in said(club.page())
    assert time_left(club) == left
    club.wait(5)
    assert state(club) == before
    club.wait(60)
    assert Participant.objects.exclude(stand_in="").exists()


def test_a_break_stands_still_and_the_first_one_back_does_not_end_it():
    club = Club(4).start()
    club.finish_round()
    for _ in range(10):
        club.silence(60)
    screen = club.organiser.client.get(club.path + "screen/")
    for page in (screen, club.people[0].client.get("/rules/")):
        assert "Round 2 of 3 is waiting for players" in said(page)
    club.look(club.people[0])
    assert (club.row.stage, club.row.round) == ("break", 1)
    club.look()
    club.wait(31)
    club.look()
    assert len(club.tables()) == club.row.round == 2


def test_a_long_break_is_not_made_longer_by_phones_that_are_put_away():
    club = Club(4).start()
    club.do("hold")
    club.finish_round()
    club.silence(15 * 60)
    assert "A break, before round 2" in said(club.page())
    club.look()
    assert club.row.due_at <= timezone.now() + timedelta(minutes=5)


@pytest.mark.parametrize("answering", [0, 1])
def test_a_round_that_fewer_than_two_answer_is_not_used(answering):
    club = Club(4, rounds=2, hands=2).start()
    club.finish_round()
    for guest in club.people[answering:]:
        club.do("pause", guest)
    for _ in range(4):
        club.look()
        club.wait(45)
    ana = club.people[0]
    screens = [club.path, club.path + "screen/", "/rules/"]
    for page in (club.page(), *map(ana.client.get, screens)):
        assert "Round 2 of 2 is waiting for players" in said(page)
    assert (attribute(club.page(), "data-status"), club.row.round) == ("playing", 1)

    for guest in club.people:  # the first two back do not get the round to themselves
        club.do("enter", guest)
        club.look(guest)
    club.wait(31)
    club.look()
    assert len(club.tables()) == club.row.round == 2


def test_after_three_hours_it_ends_as_it_stands():
    club = Club(4, hands=4).start()
    table = club.tables()[0]
    act(club.at(table)[0], table, "resign")
    standings = club.standings()
    club.silence(3 * HOUR - 60)
    assert club.row.stage == "playing"
    club.silence(61)
    assert attribute(page := club.page(), "data-status") == "over"
    assert "Nobody came back for three hours" in said(page)
    assert club.standings() == standings
    assert {table.stage for table in club.tables()} == {"closed"}


def test_tables_are_scored_alike_if_it_had_been_ended_before_the_three_hours():
    club = Club(4, hands=4).start()
    pausing, playing = club.tables()
    act(club.at(pausing)[0], pausing, "resign")
    club.do("end")
    club.silence(4 * HOUR)
    points = club.points()
    assert [points[guest.name] for guest in (*club.at(pausing), *club.at(playing))] == [3, 5, 4, 4]
    assert "Nobody came back" in said(club.page())


def test_one_in_which_no_hand_was_finished_names_no_winner():
    club = Club(4).start()
    club.silence(4 * HOUR)
    assert "Nobody scored a point." in said(page := club.page())
    assert attribute(page, "data-report") is None


def test_one_whose_first_call_was_never_answered_can_be_begun_again():
    club = Club(4)
    club.wait(60)
    club.start().wait(31)
    club.silence(4 * HOUR)
    assert attribute(club.page(), "data-status") == "waiting"
    club.look()
    assert club.start().row.round == 1


def test_a_server_that_was_off_overnight_ends_nothing():
    club = Club(4).start()
    type(club.row).objects.update(heard_at=timezone.now() - timedelta(hours=12))
    rounds.resume_all()
    club.silence(60)
    assert club.row.stage == "playing"
