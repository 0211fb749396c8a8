"""Nobody is dealt in with a ghost, and whoever waits can play something else meanwhile."""

import pytest

from games.tables.models import WAITING, Stage
from games.tables.reading import load
from lobby.strangers.listing import read_listing
from tests.clock import clock
from tests.replays import replay_url
from tests.tables import act, new_guest, url

from .steps import enter, find_match, host, invitation, said, seated, table_after


@pytest.fixture(params=["seeking", "listed"])
def waiting(request, transactional_db, ana):
    """Ana's table, and how a stranger comes to it."""
    if request.param == "seeking":
        return find_match(ana), find_match
    table = host(ana, listed=True)
    return table, lambda guest: table_after(guest.client.post(f"{url(table)}join/"))


def get_busy(guest):
    practice = table_after(guest.client.post("/play/computer/", {"level": "easy"}))
    assert 'data-action="kept-place"' in guest.client.get(url(practice)).text
    return practice


def status(table):
    return load(pk=table.id).stage


def test_nobody_is_dealt_in_with_someone_who_has_gone_silent(waiting, beto):
    table, come = waiting
    clock.move(seconds=15)
    assert come(beto).stage in WAITING
    assert "15 seconds to answer" in said(beto.client.get(url(table)))
    clock.move(seconds=15)
    assert "15 seconds to answer" not in said(beto.client.get(url(table)))
    assert (seated(table), status(table)) == ([beto.pk], Stage.FILLING)
    assert come(new_guest()).stage == Stage.PLAYING


def test_a_browser_with_no_scripts_answers_by_refreshing(waiting, ana, beto):
    table, come = waiting
    assert 'http-equiv="refresh" content="10"' in ana.client.get(url(table)).text
    clock.move(seconds=8)
    assert come(beto).stage in WAITING
    clock.move(seconds=2)
    ana.client.get(url(table))
    assert status(table) == Stage.PLAYING


def test_a_busy_player_is_asked_and_finds_the_computer_again_afterwards(waiting, ana, beto):
    table, come = waiting
    practice = get_busy(ana)
    assert come(beto).stage in WAITING
    assert "Someone has come to play!" in said(ana.client.get(url(practice)))
    assert table_after(ana.client.post(f"{url(table)}accept/")).stage == Stage.PLAYING
    assert seated(table) == [ana.pk, beto.pk]
    assert status(practice) == Stage.PLAYING
    assert url(practice) in ana.client.get("/").text


@pytest.mark.parametrize(("seconds", "answer"), [(0, "decline"), (15, "accept")])
def test_after_a_no_or_a_late_yes_the_newcomer_keeps_the_place(waiting, ana, beto, seconds, answer):
    table, come = waiting
    practice = get_busy(ana)
    come(beto)
    clock.move(seconds=seconds)
    back = ana.client.post(f"{url(table)}{answer}/", {"next": url(practice)})
    assert back.url == url(practice)
    assert (seated(table), status(table)) == ([beto.pk], Stage.FILLING)
    assert load(pk=table.id).host_id == beto.pk


def test_a_yes_deals_nothing_if_the_newcomer_has_gone(waiting, ana, beto):
    table, come = waiting
    get_busy(ana)
    come(beto)
    clock.move(seconds=10)
    assert table_after(ana.client.post(f"{url(table)}accept/")).stage in WAITING
    clock.move(seconds=5)
    ana.client.get(url(table))
    assert seated(table) == [ana.pk]


def test_a_third_seeker_plays_the_newcomer_and_the_busy_one_is_next(each_database, ana, beto):
    table, third = find_match(ana), new_guest()
    get_busy(ana)
    find_match(beto)
    assert find_match(third).stage == Stage.PLAYING
    assert set(seated(table)) == {beto.pk, third.pk}
    following = find_match(new_guest())
    assert following.player_for(ana.pk)
    assert following.called_at


def test_a_newcomer_who_stops_looking_leaves_the_busy_one_their_place(transactional_db, ana, beto):
    table = find_match(ana)
    get_busy(ana)
    find_match(beto)
    assert beto.client.post(f"{url(table)}cancel/").url == "/"
    assert (seated(table), status(table)) == ([ana.pk], Stage.FILLING)


def test_a_busy_host_stays_listed_and_is_called_for_a_friend_too(transactional_db, ana, beto):
    table = host(ana, listed=True)
    code, _link = invitation(table)
    clock.move(minutes=1)
    get_busy(ana)
    assert [listed.slug for listed in read_listing().tables] == [table.slug]
    assert table_after(enter(beto, code)).called_at


def test_a_call_reaches_another_page_and_runs_out_by_itself(site, ana, beto):
    table = find_match(ana)
    busy = site.connect("/place/", ana, "es")
    assert "kept-place" in busy.next("html")
    find_match(beto)
    site.connect(url(table), beto)
    assert "15 segundos" in busy.next("html")
    site.wait(14)
    assert seated(table) == [ana.pk, beto.pk]
    site.wait(2)
    assert "place-lost" in busy.next("html")
    assert seated(table) == [beto.pk]


def test_the_place_is_kept_through_a_replay_and_the_days_result(transactional_db, ana):
    find_match(ana)
    played = act(ana, get_busy(ana), "resign")
    for path in (replay_url(played), "/daily/"):
        clock.move(seconds=20)
        assert 'data-action="kept-place"' in ana.client.get(path).text
    assert find_match(new_guest()).called_at
