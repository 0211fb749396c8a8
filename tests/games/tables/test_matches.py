"""Beans, the pot, and going on to the next hand."""

from dataclasses import replace

import pytest

from games.board.drawing import render_table
from games.conquian import HouseRules, parse_move
from games.live.actions import perform
from games.policies import Kind
from games.refusals import Refusal
from games.tables import calls, hosting
from games.tables.models import WAITING, HandRow, Stage
from games.tables.reading import load
from tests.clock import clock
from tests.games.conquian.positions import RECORDED_WITH_MORE
from tests.lobby.steps import attribute, said, wait
from tests.tables import act, fields, gather, new_guest, seat, url

from .hands import RULES, drawn, next_hand, won_by


@pytest.fixture
def family(ana, beto, caro):
    return ana, beto, caro


@pytest.mark.parametrize("hand", RECORDED_WITH_MORE[::5])
def test_a_recorded_hand_plays_at_a_table_and_downloads_as_it_was(db, client, hand):
    rules = HouseRules(**hand["rules"])
    guests = [new_guest() for _ in range(rules.players)]
    table = gather(*guests, rules=rules, deck=hand["deck"], moves=[m for _, m in hand["moves"]])
    assert (table.stage, table.hand.winner) == (Stage.BETWEEN_HANDS, hand["winner"])
    record = client.get(f"/r/{table.hand.slug}/hand.json").json()
    assert record["version"] == 2
    assert (record["rules"], record["winner"]) == (hand["rules"], hand["winner"])
    assert record["moves"] == [[player, str(parse_move(move))] for player, move in hand["moves"]]


def test_the_pot_is_carried_over_a_draw_and_the_first_to_the_target_wins(family):
    ana, beto, _ = family
    table = won_by(gather(*family, target=3), 1)
    assert (table.score, table.hand.match_winner) == ((0, 1, 0), None)
    table = drawn(next_hand(table, *family))
    assert "1 bean stays in the pot" in said(ana.client.get(url(table)))
    table = next_hand(table, *family)
    assert attribute(ana.client.get(url(table)), "data-pot") == "2"
    table = won_by(table, 1)
    assert (table.score, table.hand.match_winner) == ((0, 3, 0), 1)

    page = ana.client.get(url(table))
    assert attribute(page, "data-match-winner") == "1"
    assert attribute(page, "data-text").startswith(f"{beto.alias} won our match")
    assert f"Matches won: {beto.alias} (1)" in said(page)
    table = next_hand(table, *family)
    assert (table.score, table.hand.pot) == ((0, 0, 0), 1)
    assert [(who.guest_id, count) for who, count in table.matches_won] == [(beto.pk, 1)]


def test_with_no_target_a_table_counts_hands_and_the_lead_goes_round(family):
    table = drawn(gather(*family))
    table = next_hand(table, *family)
    assert table.hand.leader == 1
    table = next_hand(won_by(table, 2), *family)
    assert (table.score, table.hand.leader) == ((0, 0, 1), 0)
    assert "data-pot" not in render_table(table, family[0], {})


def test_a_resignation_between_two_wins_the_pot(ana, beto):
    table = act(ana, gather(ana, beto, target=3), "resign")
    assert table.score == (0, 1)


def test_a_change_of_rules_starts_again_and_rewrites_no_hand(family):
    ana = family[0]
    table = act(ana, won_by(gather(*family, target=5), 0), "seats")
    table = act(ana, table, "deal")
    assert table.score == (1, 0, 0)  # nothing was changed

    nine = replace(RULES, hand_size=9)
    table = hosting.change_rules(table=won_by(table, 0), guest_id=ana.pk, rules=nine, target=5)
    assert table.stage in WAITING
    table = act(ana, table, "deal")
    assert (table.score, table.hand.state.rules) == ((0, 0, 0), nine)
    assert [hand.rules.hand_size for hand in HandRow.objects.order_by("number")] == [8, 8, 9]


def test_the_next_hand_need_not_wait_for_someone_who_has_gone(family):
    ana, beto, caro = family
    table = next_hand(won_by(gather(*family, target=5), 2), ana, beto)
    with pytest.raises(Refusal, match="still here"):
        act(ana, table, "go-on")
    wait(ana, 20)
    assert f"Deal without {caro.alias}" in said(ana.client.get(url(table)))
    table = act(ana, table, "go-on")
    assert (table.hand.stand_ins, table.score) == ((None, None, "away"), (0, 0, 1))

    # Nobody is asked twice about the same absence, and her seat is hers when she comes.
    table = next_hand(won_by(table, 0), ana, beto)
    assert (table.hand.number, table.hand.stand_ins[2]) == (3, "away")
    caro.client.get(url(table))
    assert load(pk=table.id).hand.stand_ins == (None, None, None)


def test_nor_for_ever_for_someone_who_stays_and_says_nothing(family):
    ana, beto, caro = family
    table = next_hand(won_by(gather(*family), 0), ana, beto)
    wait(caro, 61)
    assert act(ana, table, "go-on").hand.number == 2


def test_a_strangers_offer_ends_when_they_leave(ana, beto):
    table = act(ana, seat(ana, beto, kind=Kind.LISTED), "resign")
    act(ana, table, "rematch")
    assert "Accept the rematch" in said(beto.client.get(url(table)))
    clock.move(seconds=30)
    page = beto.client.get(url(table))
    assert 'data-action="rematch"' not in page.text
    assert 'data-action="find-match"' in page.text
    assert act(beto, table, "rematch").stage == Stage.BETWEEN_HANDS
    act(beto, table, "withdraw")
    ana.client.get(url(table))  # nor does coming back revive it
    assert act(beto, table, "rematch").stage == Stage.BETWEEN_HANDS


def test_an_offer_can_be_withdrawn(ana, beto):
    table = act(ana, seat(ana, beto), "resign")
    act(ana, table, "rematch")
    act(ana, table, "withdraw")
    assert act(beto, table, "rematch").stage == Stage.BETWEEN_HANDS


def test_it_is_too_late_to_withdraw_once_the_next_hand_is_dealt(ana, beto):
    over = act(ana, seat(ana, beto), "resign")
    table = next_hand(over, ana, beto)
    with pytest.raises(Refusal, match="already been dealt"):
        perform(table, ana.pk, fields(over, "withdraw"))


def test_a_stranger_who_gives_up_their_place_between_hands_takes_back_their_yes(ana, beto):
    table = act(ana, act(ana, seat(ana, beto, kind=Kind.LISTED), "resign"), "rematch")
    table = calls.give_up(table=table, guest_id=ana.pk)
    assert [player.wants_rematch for player in table.players] == [False, False]
    assert act(beto, table, "rematch").stage == Stage.BETWEEN_HANDS
