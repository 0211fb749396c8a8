"""A tournament on real processes, with no socket open to it, while they fail."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.utils import timezone

from games.computer import skill
from games.runtime import background
from games.tables.models import HandRow, MoveRow, Participant
from games.tables.presence import PAGE_LEASE
from lobby.tournaments import entrants
from lobby.tournaments.models import Tournament
from manita import asgi
from tests.clock import clock
from tests.lobby.tournaments.club import Club
from tests.servers import eventually
from tests.tables import act, fields, restack, url

from .forks import ForkedServer
from .visitors import fetch, sit_at


def stay_for(club, seconds):
    """Time passes with everybody there. Whatever falls due is left for a server to do."""
    clock.move(seconds=seconds)
    Tournament.objects.update(heard_at=timezone.now())
    entrants.mark_looking(club.row.pk, [guest.pk for guest in club.people], PAGE_LEASE)


def test_two_processes_pair_each_round_once_and_a_kill_loses_no_point(postgres, redis):
    with ForkedServer(REDIS_URL=redis.url) as one, ForkedServer(REDIS_URL=redis.url) as two:
        club = Club(4, rounds=3, hands=2).start()
        club.finish_round()
        stay_for(club, 30)
        eventually(lambda: club.row.round == 2)

        # The kill comes while the hands of two tables are ending.
        tables = club.tables()
        seats = [sit_at(one, table, club.at(table)[0]) for table in tables]
        for seat, table in zip(seats, tables, strict=True):
            seat.send(fields(table, "resign"))
        seats[0].board(tables[0].revision + 1)
        one.stop(kill=True)
        for table in tables:  # whether or not it was saved, sending it again counts it once
            fetch(two, url(table), fields(table, "resign"), guest=club.at(table)[0])
        assert sum(club.points().values()) == 2 * (4 + 2)

        stay_for(club, 15)
        eventually(lambda: all(table.hand.number == 2 for table in club.tables()))
        for table in club.tables():
            act(club.at(table)[1], table, "resign")
        eventually(lambda: club.row.stage == "break")
        one.start()
        Tournament.objects.update(due_at=timezone.now())
        stay_for(club, 0)
        eventually(lambda: club.row.round == 3)
        club.finish_round()
        eventually(lambda: club.row.stage in ("judging", "over"))
    pairs = club.row.pairings.values_list("first", "second")
    assert len(pairs) == len(set(map(frozenset, pairs))) == 3 * 2
    assert sum(club.points().values()) == 2 * HandRow.objects.count() == 2 * 3 * 2 * 2
    assert "Traceback" not in one.log.read_text() + two.log.read_text()


def test_a_server_that_was_down_past_every_deadline_costs_nobody_a_hand(transactional_db):
    club = Club(4, hands=2).start()
    clock.move(minutes=20)
    with ForkedServer():
        assert club.row.due_at > timezone.now() + timedelta(minutes=7)
        club.look()
    assert club.row.due_at > timezone.now() + timedelta(minutes=7)
    assert [table.stage for table in club.tables()] == ["playing"] * 2
    assert not Participant.objects.exclude(stand_in="").exists()


def test_the_computer_moves_with_no_page_open(site):
    club = Club(3).start()
    table = restack(next(table for table in club.tables() if table.against_computer), leader=1)
    clock.move(seconds=4)
    assert site.until(MoveRow.objects.filter(hand=table.hand.id).exists)


def test_the_server_reviews_the_hands_and_gives_the_prize_for_best_play(server, monkeypatch):
    async def start_reviewing():
        return background.spawn(job())

    [job] = (job for job in asgi.JOBS if job is skill.review_hands)
    # The real helper gives way to every other process, so on a busy machine it might never run.
    monkeypatch.setattr(skill, "helper_process", ThreadPoolExecutor)
    monkeypatch.setattr(skill, "FLAT_OUT", 1000)
    club = Club(4, rounds=1, hands=2).start()
    club.finish_round(played_out=True)
    reviewing = server.run(start_reviewing())
    eventually(lambda: club.row.stage == "over")
    assert "data-best-play" in club.page().text
    clock.tick(skill.HELPER_KEPT_SECONDS)
    eventually(reviewing.done)
