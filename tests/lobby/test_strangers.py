"""A listed table between hands: strangers go for good, and stay strangers."""

import pytest

from games.policies import Kind
from games.refusals import NotHost, Refusal
from games.tables.models import Stage
from games.tables.reading import load
from lobby.strangers.listing import read_listing
from tests.clock import clock
from tests.games.tables.hands import won_by
from tests.replays import replay_url
from tests.tables import act, gather, new_guest, seat, url

from .steps import find_match, host, look, offered, said, seated, table_after, wait


def test_a_typed_name_stays_hidden_after_the_table_has_changed_its_kind(ana):
    stranger = new_guest(name="Lupita")
    played = act(stranger, seat(ana, stranger, kind=Kind.LISTED), "resign")
    act(ana, played, f"seat 1 {played.players[1].seat_id} easy")
    assert act(ana, played, "deal").kind == Kind.COMPUTER
    for path in ("/me/", replay_url(played)):
        page = said(ana.client.get(path))
        assert (stranger.alias in page, "Lupita" in page) == (True, False)


def test_one_who_has_left_is_not_dealt_in_again_or_led_back(ana, beto, caro):
    table = gather(ana, beto, caro, kind=Kind.LISTED)
    table = won_by(act(caro, table, "resign"), 0)
    assert 'data-action="find-match"' in ana.client.get(url(table)).text
    wait(ana, 30), beto.client.get(url(table))
    act(ana, table, "rematch")
    act(beto, table, "rematch")
    table = act(beto, table, "go-on")
    assert (table.hand.number, table.score) == (2, (1, 0, 0))
    assert seated(table) == [ana.pk, beto.pk, "medium"]
    assert (find_match(caro).stage, caro.played.count()) == (Stage.FILLING, 1)


def test_a_seat_that_is_listed_as_free_can_be_taken(ana, beto, caro):
    table = act(ana, act(beto, seat(ana, beto, kind=Kind.LISTED), "resign"), "seats")
    wait(ana, 30)
    assert read_listing().tables[0].seated == (ana.pk,)
    caro.client.post(f"{url(table)}join/")
    table = act(ana, table, "deal")
    assert (seated(table), table.hand.number) == ([ana.pk, caro.pk], 2)


@pytest.fixture
def played(ana, beto):
    """Ana's listed table of two, between hands."""
    return act(beto, seat(ana, beto, kind=Kind.LISTED), "resign")


def test_one_who_said_yes_and_opened_the_replay_is_called_to_the_next_hand(ana, beto):
    table = act(beto, act(beto, seat(ana, beto, kind=Kind.LISTED), "resign"), "rematch")
    assert "Your seat is kept for the next hand" in said(beto.client.get(replay_url(table)))
    assert act(ana, table, "rematch").stage == Stage.BETWEEN_HANDS
    assert "Another hand?" in said(beto.client.get(replay_url(table)))
    assert table_after(beto.client.post(f"{url(table)}accept/")).hand.number == 2


def test_one_who_is_elsewhere_has_a_calls_time_before_the_computer_gets_their_seat(ana, beto, caro):
    table = won_by(gather(ana, beto, caro, kind=Kind.LISTED), 2)
    clock.move(minutes=2)
    caro.client.get(replay_url(table))
    for guest in (ana, beto):
        look(guest, table), act(guest, table, "rematch")
    assert "Another hand?" in said(caro.client.get(replay_url(table)))
    with pytest.raises(Refusal):
        act(ana, table, "go-on")
    clock.move(seconds=15)
    assert f"Seat the computer in place of {caro.alias}" in said(look(ana, table))
    assert table_after(caro.client.post(f"{url(table)}accept/")).score == (0, 0, 1)
    assert load(pk=table.id).hand.number == 2


def test_looking_for_someone_else_takes_back_a_yes_and_leaves_the_result_to_read(played, ana, beto):
    act(beto, played, "rematch")
    assert seated(find_match(beto)) == [beto.pk]
    wait(ana, 20)
    page = look(ana, played)
    assert f"{beto.alias} resigned" in said(page)
    assert ("rematch" in offered(page), 'data-action="find-match"' in page.text) == (False, True)
    assert read_listing().tables == ()


def test_the_others_keep_their_score_when_one_of_three_looks_for_someone_else(ana, beto, caro):
    table = won_by(gather(ana, beto, caro, kind=Kind.LISTED), 0)
    find_match(caro)
    clock.move(minutes=2)
    for guest in (ana, beto):
        look(guest, table), act(guest, table, "rematch")
    assert act(ana, table, "go-on").score == (1, 0, 0)


def test_no_call_takes_anyone_from_a_hand_with_a_clock(ana, beto, caro):
    timed, listed = find_match(ana), host(ana, listed=True)
    find_match(beto)
    caro.client.post(f"{url(listed)}join/")
    assert 'data-action="accept"' not in look(ana, timed).text
    assert "Your hand has a clock" in said(ana.client.get("/faq/"))


def test_a_host_who_stands_up_leaves_the_table_to_the_others(played, ana, beto):
    assert act(ana, played, "stand").host_id == beto.pk
    assert not offered(look(ana, played))
    with pytest.raises(NotHost):
        act(ana, played, f"seat 1 {played.players[1].seat_id} free")


def test_standing_up_can_be_undone_when_everyone_else_has_left(played, ana, beto):
    act(ana, played, "stand"), act(beto, played, "stand")
    table = table_after(ana.client.post(f"{url(played)}join/"))
    assert (seated(table), table.host_id) == ([ana.pk], ana.pk)


def test_a_host_who_is_elsewhere_is_told_of_a_newcomer_and_keeps_her_seat(played, ana, beto, caro):
    act(beto, played, "stand")
    ana.client.get("/faq/")
    caro.client.post(f"{url(played)}join/")
    assert "Someone has come to play!" in said(ana.client.get("/faq/"))
    with pytest.raises(Refusal, match="Only the host"):
        act(caro, played, f"seat 0 {played.players[0].seat_id} free")
    assert act(caro, played, "deal").called_at


def test_a_second_tap_on_stop_looking_leads_home_too(ana):
    cancel = f"{url(find_match(ana))}cancel/"
    assert [ana.client.post(cancel).url for _tap in range(2)] == ["/", "/"]


def test_going_back_to_a_rematch_does_not_deal_a_second_hand_with_a_clock(played, ana, beto, caro):
    act(beto, played, "rematch")
    find_match(ana), find_match(caro)
    with pytest.raises(Refusal, match="hand with a clock"):
        act(ana, played, "rematch")


def test_one_of_three_who_moves_on_is_neither_dealt_in_nor_called_there(ana, beto, caro):
    table = won_by(gather(ana, beto, caro, kind=Kind.LISTED), 0)
    act(caro, table, "rematch")
    find_match(caro)
    act(ana, table, "rematch")
    assert act(beto, table, "rematch").stage == Stage.BETWEEN_HANDS
    page = said(caro.client.get("/faq/"))
    assert ("Still looking" in page, "Another hand?" in page) == (True, False)


@pytest.mark.parametrize("who_stays", [0, 1])
def test_one_who_left_after_a_hand_is_not_called_back_and_the_next_seeker_sits(
    played, ana, beto, caro, who_stays
):
    staying, leaving = (ana, beto)[who_stays], (beto, ana)[who_stays]
    wait(staying, 30)
    act(staying, played, "seats")
    assert "kept-place" not in leaving.client.get("/").text
    assert set(seated(find_match(caro))) == {staying.pk, caro.pk}
