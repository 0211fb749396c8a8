"""A tournament on real processes, with no socket open to it, while they fail."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from games.models import Hand, Move, Participant
from lobby.tournaments.models import Tournament
from tests.clock import clock
from tests.lobby.tournaments.club import Club
from tests.servers import Server, eventually
from tests.tables import act, fields, restack, url

from .visitors import fetch, sit_at


def test_two_processes_pair_each_round_once_and_a_kill_loses_no_point(postgres, redis):
    with Server(REDIS_URL=redis.url) as one, Server(REDIS_URL=redis.url) as two:
        club = Club(8, rounds=3, hands=2).start()
        club.finish_round()
        clock.move(seconds=30)
        club.look()
        eventually(lambda: club.row.round == 2)

        # The kill comes while the hands of four tables are ending.
        tables = club.tables()
        seats = [sit_at(one, table, club.at(table)[0]) for table in tables]
        for seat, table in zip(seats, tables, strict=True):
            seat.send(fields(table, "resign"))
        seats[0].board(tables[0].revision + 1)
        one.stop(kill=True)
        for table in tables:  # whether or not it was saved, sending it again counts it once
            fetch(two, url(table), fields(table, "resign"), guest=club.at(table)[0])
        assert sum(club.points().values()) == 2 * (8 + 4)

        club.look()
        clock.move(seconds=15)
        club.look()  # the tournament's clock runs only while somebody is there
        eventually(lambda: all(table.deal.number == 2 for table in club.tables()))
        for table in club.tables():
            act(club.at(table)[1], table, "resign")
        eventually(lambda: club.row.stage == "break")
        one.start()
        Tournament.objects.update(due_at=timezone.now())
        club.look()
        eventually(lambda: club.row.round == 3)
        club.finish_round()
        eventually(lambda: club.row.stage in ("judging", "over"))
    pairs = club.row.pairings.values_list("first", "second")
    assert len(pairs) == len(set(map(frozenset, pairs))) == 3 * 4
    assert sum(club.points().values()) == 2 * Hand.objects.count() == 2 * 3 * 4 * 2
    assert "Traceback" not in one.log.read_text() + two.log.read_text()


def test_a_server_that_was_down_past_every_deadline_costs_nobody_a_hand(transactional_db):
    club = Club(4, hands=2).start()
    clock.move(minutes=20)
    Tournament.objects.update(heard_at=F("heard_at") - timedelta(minutes=20))
    with Server():
        started_at = timezone.now()
        club.look()
    assert club.row.due_at > started_at + timedelta(minutes=7)
    assert [table.status for table in club.tables()] == ["playing"] * 2
    assert not Participant.objects.exclude(stand_in="").exists()


def test_the_computer_moves_with_no_page_open(server):
    club = Club(3).start()
    table = restack(next(table for table in club.tables() if table.against_computer), leader=1)
    clock.move(seconds=4)
    eventually(Move.objects.filter(hand=table.deal.id).exists)


def test_the_server_reviews_the_hands_and_gives_the_prize_for_best_play(server):
    club = Club(4, rounds=1, hands=2).start()
    club.finish_round(played_out=True)
    eventually(lambda: club.row.stage == "over", seconds=90)
    assert "data-best-play" in club.page().text
