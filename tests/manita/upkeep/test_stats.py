"""`manita stats` counts what happened, by the day in Mexico City."""

import json
from datetime import datetime, timedelta

from games.days import ZONE, today
from games.policies import Kind
from games.tables import closing
from lobby import sweep
from lobby.strangers.models import SearchCount
from manita.upkeep import stats
from tests.clock import clock
from tests.lobby.steps import find_match, host, invitation
from tests.lobby.tournaments.club import Club
from tests.manita.commands import contents, manita
from tests.tables import act, new_guest, seat, url


def finish(one, other, **how):
    return act(one, seat(one, other, **how), "resign")


def column(name):
    return [day[name] for day in stats.read()["days"]]


def searches():
    total = stats.read()["total"]
    return total["searches"], total["found"]


def test_it_counts_people_once_a_day_and_knows_who_came_back(each_database, ana, beto, caro):
    finish(ana, "easy")
    clock.move(days=40)
    finish(ana, beto), finish(ana, beto, kind=Kind.LISTED)
    clock.move(days=2)
    finish(beto, "easy"), finish(caro, "easy")
    seat(new_guest(), new_guest())  # still in play
    closing.abandon(table=seat(new_guest(), "easy"))
    before = contents()

    figures = json.loads(manita("stats", "--json").stdout)
    days = figures["days"]
    assert [days[0]["day"], days[-1]["day"]] == [str(today() - timedelta(29)), str(today())]
    rows = [(day["players"], day["new"], day["returning"], day["hands"]) for day in days]
    assert rows == [(0, 0, 0, 0)] * 27 + [(2, 1, 1, 2), (0, 0, 0, 0), (2, 1, 1, 2)]
    total = figures["total"]
    assert (total["players"], total["new"], total["returning"], total["hands"]) == (3, 2, 2, 4)
    kinds = {kind: count for kind, count in total["hands_by_kind"].items() if count}
    assert kinds == {"computer": 2, "private": 1, "open": 1}

    header, *lines = (line.split() for line in manita("stats").stdout.splitlines())
    last = dict(zip(header, lines[29], strict=True))
    assert (last["day"], last["players"], last["computer"]) == (str(today()), "2", "2")
    assert lines[30][:5] == ["total", "3", "2", "2", "4"]
    assert contents() == before


def test_a_day_turns_at_midnight_in_mexico_city(ana):
    clock.set(datetime(2030, 5, 1, 23, 59, 59, tzinfo=ZONE))
    finish(ana, "easy")
    clock.move(seconds=1)
    finish(ana, "easy"), finish(ana, "easy")
    assert column("hands")[-2:] == [1, 2]
    clock.move(days=29)
    assert (column("hands")[0], sum(column("hands")), sum(column("new"))) == (2, 2, 0)


def test_every_kind_of_table_that_is_stored_has_a_column():
    assert set(stats.KINDS) == set(Kind) - {Kind.PUZZLE}


def test_a_tournament_counts_on_the_day_that_it_begins(db):
    club, _never_begun = Club(4, rounds=2, hands=2), Club(3)
    clock.move(days=1)
    club.look()
    club.start().play_to_the_end()
    assert (column("tournaments")[-2:], column("players")[-1]) == ([0, 1], 4)
    assert stats.read()["total"]["hands_by_kind"]["tournament"] == 8


def test_a_search_counts_once_however_it_moves_and_is_found_at_the_deal(ana, beto, caro):
    find_match(ana), find_match(ana), find_match(ana, hand_size=9)
    his = find_match(beto, hand_size=8)
    assert searches() == (2, 0)
    ana.client.post(f"{url(his)}join/")
    assert searches() == (2, 2)
    table = act(beto, act(ana, his, "resign"), "seats")
    act(beto, table, "deal")  # another hand is no new search
    caro.client.post(f"{url(find_match(caro))}cancel/")
    assert searches() == (3, 2)


def test_neither_the_computer_nor_an_invited_friend_is_a_seeker(ana, beto, caro):
    act(ana, find_match(ana), "seat 1 0 easy")
    assert searches() == (1, 0)
    caro.client.post(invitation(host(beto, listed=True))[1])
    assert searches() == (2, 1)


def test_the_counts_of_searches_name_nobody_and_go_when_they_are_no_longer_shown(ana):
    assert [field.name for field in SearchCount._meta.fields] == ["id", "day", "begun", "found"]
    find_match(ana)
    for days, left in ((29, 1), (1, 0)):
        clock.move(days=days)
        sweep.clear_away()
        assert SearchCount.objects.count() == searches()[0] == left
