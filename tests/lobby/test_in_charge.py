"""Who may deal and change the rules, and how a room that everyone has left comes back to life."""

import pytest

from games.records.results import Record, records
from games.refusals import NotHost, NotSeated, Refusal
from games.tables.models import PEOPLE, WAITING
from games.tables.reading import load
from tests.clock import clock
from tests.games.tables.hands import won_by
from tests.tables import act, new_guest, url

from .steps import attribute, look, offered, room, said, seated, table_after

NEW_RULES = "The rules changed before you sat down. They are now: 10 cards · Card shark."


def test_a_host_who_leaves_to_send_the_link_stays_in_charge_and_keeps_her_seat(ana, beto, caro):
    table, link = room(ana, players=4)
    clock.move(minutes=9)
    beto.client.post(link), caro.client.post(link)
    assert "deal" not in offered(look(beto, table))
    with pytest.raises(NotHost):
        act(beto, table, "deal")

    clock.move(minutes=2)
    assert "deal" in offered(look(beto, table))
    act(beto, table, "deal")
    assert attribute(look(ana, table), "data-me") == "0"
    assert (seated(table), load(pk=table.id).hand.stand_ins[0]) == (
        [ana.pk, beto.pk, caro.pk],
        None,
    )


def test_a_table_that_was_opened_up_again_waits_for_its_deal(ana, beto, caro):
    table, link = room(ana, beto, caro)
    (late := new_guest()).client.post(link)
    act(ana, won_by(table, 0), f"seat 2 {table.players[2].seat_id} free")
    assert table_after(late.client.post(f"{url(table)}join/")).stage in WAITING
    ana.client.post(f"{url(table)}rules/", {"players": 3, "hand_size": 9})
    assert act(ana, table, "deal").hand.state.rules.hand_size == 9


def test_only_the_host_frees_the_seat_of_someone_who_may_be_right_back(ana, beto, caro):
    table = won_by(room(ana, beto, caro)[0], 0)
    clock.move(seconds=40)
    look(beto, table), look(caro, table)
    free_ana, _, free_caro = (f"seat {p.position} {p.seat_id} free" for p in table.players)
    assert not {free_ana, free_caro} & offered(look(beto, act(beto, table, "seats")))
    for do in (free_ana, free_caro):
        with pytest.raises(Refusal, match="Only the host"):
            act(beto, table, do)
    clock.move(minutes=1)
    assert free_ana in offered(look(beto, table))
    assert seated(act(beto, table, free_ana)) == [beto.pk, caro.pk]


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("changed", [False, True])
def test_whoever_sits_under_other_rules_than_they_read_is_told(ana, beto, players, changed):
    table, link = room(ana, players=players, hand_size=9)
    shown = attribute(beto.client.get(link), 'name="rules" value')
    if changed:
        ana.client.post(f"{url(table)}rules/", {"players": players, "card_shark": "on"})
    page = said(beto.client.post(link, {"rules": shown}, follow=True))
    assert (NEW_RULES in page.replace("3 players · ", "")) == changed


@pytest.fixture
def left_by_its_host(ana, beto, caro):
    """A hand between two friends, in a room whose host only watches."""
    table, _link = room(ana, beto, caro, players=4)
    act(ana, table, "stand")
    return act(ana, table, "deal")


def test_a_deserted_hand_can_be_ended_and_the_room_used_again(left_by_its_host, ana, beto):
    table = left_by_its_host
    clock.move(days=7)
    assert "end-hand" in offered(page := look(ana, table))
    assert "Its players will not be able to finish it." in said(page)
    act(ana, table, "end-hand")
    assert records(beto)[PEOPLE] == Record(won=0, drawn=0, lost=0)
    assert "seats" in offered(look(ana, table))
    assert f"{ana.alias} ended the hand" in said(look(beto, table))


def test_a_hand_is_not_ended_early_or_under_a_player_or_by_an_outsider(left_by_its_host, ana, beto):
    table = left_by_its_host
    clock.move(minutes=9)
    with pytest.raises(Refusal, match="ten minutes"):
        act(ana, table, "end-hand")
    clock.move(minutes=2)
    with pytest.raises(NotSeated):
        act(new_guest(), table, "end-hand")
    look(beto, table)
    assert "end-hand" not in offered(look(ana, table))
    with pytest.raises(Refusal, match="no player here"):
        act(ana, table, "end-hand")
