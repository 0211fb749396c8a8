"""The deals of the day."""

import re
from datetime import UTC, date, datetime
from functools import partial
from random import Random

import pytest
from asgiref.sync import async_to_sync
from websockets.exceptions import ConnectionClosed

from games.bots import greedy, hard
from games.bots.arena import play_hand
from games.bots.skill import accuracy
from games.conquian import deal
from games.practice import daily, models
from games.practice.daily import choose_deck
from games.practice.models import DailyDeal
from games.records.merging import merge
from games.records.results import Record, records
from games.tables.models import HandRow
from games.tables.reading import load, moves_of
from tests.clock import clock
from tests.daily import next_deal, play_out, resign
from tests.games.conquian.positions import cards
from tests.lobby.steps import at_once
from tests.sockets import cards_in
from tests.tables import fields, new_guest, url

BEFORE_MIDNIGHT = datetime(2031, 7, 2, 5, 59, tzinfo=UTC)  # still 1 July in Mexico City


@pytest.fixture(autouse=True)
def a_minute_before_midnight(clock_at_the_start):
    clock.set(BEFORE_MIDNIGHT)


def fact(page, name):
    found = re.search(rf'data-{name}="(\d+)"', page)
    return found and int(found[1])


def looks(guest, table):
    replay = f"/r/{table.hand.slug}/"
    paths = (url(table), replay, f"{replay}steps/", f"{replay}hand.json")
    return {guest.client.get(path).status_code for path in paths}


@pytest.mark.parametrize("number", [1, 2])
def test_a_deal_is_chosen_so_that_play_matters(number):
    deck = choose_deck(number, Random(number))
    for bot, points in ((hard.play, 1), (greedy.play, 0)):
        assert play_hand([bot, hard.play], deal(cards(deck)), number - 1, seed="").points == points


def test_three_deals_once_each_in_which_play_matters(ana, beto):
    for number in models.NUMBERS:
        mine, theirs = next_deal(ana), next_deal(beto)
        assert (mine.hand.daily.number, mine.players[1].level) == (number, "hard")
        assert mine.hand.sealed_text == theirs.hand.sealed_text
        assert next_deal(ana).id == mine.id
        assert (play_out(mine).hand.winner, play_out(theirs, greedy.play).hand.winner) == (0, 1)
    assert ana.client.post("/daily/").url == "/daily/"
    assert records(ana)["hard"] == Record(3, 0, 0)

    beto.client.get("/daily/")
    page = ana.client.get("/daily/").text
    assert (fact(page, "wins"), fact(page, "streak")) == (3, 1)
    theirs = accuracy(sum(beto.played.values_list("skill", flat=True)) / 3)
    assert theirs < 100
    assert re.findall(r"</meter>(\d+)%", page) == ["100", str(theirs)]
    assert "1 other player<" in page
    assert beto.alias not in page
    assert re.search(r"<textarea.*?>(.*)</textarea>", page, re.DOTALL)[1].splitlines() == [
        "Manita · Conquián · July 1",
        "Hands won: 3 of 3",
        "Accuracy: 100%",
        "Streak: 1 day",
        "http://testserver/daily/",
    ]


def test_the_day_turns_at_midnight_in_mexico_city(ana):
    begun = next_deal(ana)
    assert begun.hand.daily.day == date(2031, 7, 1)
    clock.move(minutes=1)
    fresh = next_deal(ana)
    assert (fresh.hand.daily.day, fresh.hand.daily.number) == (date(2031, 7, 2), 1)
    resign(ana, fresh)
    assert fact(ana.client.get("/daily/").text, "streak") == 1
    assert play_out(begun).hand.winner == 0
    page = ana.client.get("/daily/").text
    assert (fact(page, "wins"), fact(page, "streak")) == (0, 2)
    clock.move(days=1)
    assert fact(ana.client.get("/daily/").text, "streak") == 2
    clock.move(days=1)
    assert fact(ana.client.get("/daily/").text, "streak") is None
    resign(ana, next_deal(ana))
    assert fact(ana.client.get("/daily/").text, "streak") == 1


def test_there_is_no_hint_and_no_rematch(ana):
    table = next_deal(ana)
    page = ana.client.get(url(table)).text
    assert 'id="hint"' not in page
    assert table.hand.seal in page
    assert table.hand.daily.salt not in page
    assert "without hints" in ana.client.post(url(table), fields(table, "hint")).text
    table = resign(ana, table)
    assert ana.client.post(url(table), fields(table, "rematch")).status_code == 409
    assert HandRow.objects.count() == 1


def test_only_those_who_have_played_a_deal_see_it_before_the_day_is_over(ana, beto):
    stranger, slow = new_guest(), new_guest()
    table = next_deal(ana)
    assert stranger.client.get(url(table)).status_code == 403
    table, again = play_out(table), f"/r/{table.hand.slug}/again/"
    next_deal(slow)
    resign(beto, next_deal(beto))
    second = resign(ana, next_deal(ana))
    assert [looks(guest, table) for guest in (ana, beto)] == [{200}, {200}]
    assert [looks(guest, table) for guest in (stranger, slow)] == [{403}, {403}]
    assert looks(beto, second) == {403}
    assert {guest.client.post(again).status_code for guest in (ana, beto, stranger)} == {403}
    replay = f"/r/{table.hand.slug}/"
    assert "again" not in ana.client.get(f"{replay}steps/").text
    clock.move(minutes=1)
    assert "again" in ana.client.get(f"{replay}steps/").text
    assert (looks(stranger, table), looks(slow, table)) == ({200}, {403})
    assert [guest.client.post(again).status_code for guest in (ana, slow)] == [302, 403]


def test_merging_in_a_guest_who_has_finished_the_deal_does_not_show_it(ana, beto):
    mine, theirs = next_deal(ana), resign(beto, next_deal(beto))
    merge(guest=beto, into=ana)
    assert looks(ana, theirs) == {403}
    assert ana.client.get(url(mine)).status_code == 200
    assert looks(ana, resign(ana, mine)) == looks(ana, theirs) == {200}


def test_merging_two_guests_who_are_playing_one_deal_keeps_the_first_hand(ana, beto):
    first, second = next_deal(beto), next_deal(ana)
    merge(guest=beto, into=ana)
    assert load(pk=second.id).hand.ending == "abandoned"
    assert looks(ana, second) == {403}
    assert next_deal(ana).id == first.id
    assert looks(ana, resign(ana, load(pk=first.id))) == {200}


def test_a_friends_retry_does_not_show_a_deal_that_i_am_still_playing(ana, beto, caro):
    mine, table = next_deal(ana), resign(beto, next_deal(beto))
    clock.move(minutes=1)
    for _retry_of_a_retry in range(2):
        again = f"/r/{table.hand.slug}/again/"
        assert ana.client.post(again).status_code == 403
        table = load(slug=beto.client.post(again).url.split("/")[2])
        assert ana.client.get(url(table)).status_code == 403
        table = resign(beto, table)
        assert [looks(guest, table) for guest in (ana, beto, caro)] == [{403}, {200}, {200}]
    resign(ana, mine)
    assert looks(ana, table) == {200}


def test_a_socket_shows_it_only_to_those_who_may_see(site, ana, beto):
    table = resign(ana, next_deal(ana))
    with site.connect(url(table), beto) as socket, pytest.raises(ConnectionClosed):
        socket.board()
    assert socket.received == []
    resign(beto, next_deal(beto))
    with site.connect(url(table), beto) as socket:
        assert len(cards_in(socket.board())) >= 20


def test_presses_at_once_agree_on_one_deck_and_open_one_table_each(each_database, ana, beto):
    tables = at_once(*(partial(daily.play_daily, guest=each) for each in (ana, ana, beto, beto)))
    assert len({table.id for table in tables}) == 2
    assert len({table.hand.sealed_text for table in tables}) == 1


def test_deals_are_chosen_ahead_so_that_no_request_has_to(ana, monkeypatch):
    for _round in range(7):
        async_to_sync(daily.choose_ahead)()
    assert DailyDeal.objects.count() == 6
    monkeypatch.delattr(daily, "choose_deck")
    clock.move(days=1, minutes=-1)
    assert next_deal(ana).hand.daily.day == date(2031, 7, 2)


def test_the_same_moves_get_the_same_replies_through_a_socket(site, ana, beto):
    here, there = play_out(next_deal(ana), greedy.play), next_deal(beto)
    moves, state = moves_of(HandRow.objects.get(table=here.id)), there.hand.state
    socket = site.connect(url(there), beto)
    for number, move in enumerate(moves):
        if state.to_move == 0:
            socket.send({"do": str(move), "hand": "1", "number": str(number)})
        state = state.play(move)
    assert moves_of(HandRow.objects.get(table=there.id)) == moves


def test_a_day_that_ends_after_midnight_has_its_total_and_can_be_shared(ana):
    for _ in range(2):
        resign(ana, next_deal(ana))
    third = next_deal(ana)
    clock.move(minutes=2)
    play_out(third)
    page = ana.client.get("/daily/").text
    assert page.index('id="yesterday"') < page.index('id="today"')
    assert "July 1\nHands won: 1 of 3" in page
    assert 'data-action="share"' in page


def test_the_first_deal_says_that_each_is_played_once(ana):
    assert "You play each only once" in ana.client.get("/").text
    assert "You play each only once" in ana.client.post("/daily/", follow=True).text


def shared(guest):
    return re.search(r"(?s)<textarea.*?>(.*?)</textarea>", guest.client.get("/daily/").text)[1]


def test_a_shared_accuracy_is_of_all_three_deals(each_database, ana, beto):
    for _ in range(3):
        play_out(next_deal(beto))
    assert "Accuracy: 100%" in shared(beto)
    play_out(next_deal(ana))
    for _ in range(2):
        resign(ana, next_deal(ana))
    assert "Accuracy" not in shared(ana)


def test_yesterdays_result_is_shared_with_yesterdays_streak(ana):
    for _ in range(3):
        resign(ana, next_deal(ana))
    clock.move(days=1)
    resign(ana, next_deal(ana))
    assert 'data-streak="2"' in ana.client.get("/daily/").text
    assert "Streak: 1 day\n" in shared(ana)


def test_the_home_page_names_an_unfinished_deal(ana):
    next_deal(ana)
    mine = ana.client.get("/").text.partition('id="my-tables"')[2]
    assert "Deal of the day, July 1 (1 of 3)" in mine
