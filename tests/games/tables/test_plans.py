"""Passing ahead, and a cambio that all choose at once."""

from dataclasses import replace

import pytest

from games.board.drawing import render_table
from games.conquian import Phase, parse_card
from games.live.actions import perform
from games.refusals import Refusal, Stale
from games.tables.reading import load
from tests.tables import act, fields, gather, play

from .hands import DRAWN, RULES

# The leader can lay 1 2 3 of oros with the first card.
FORCEABLE = DRAWN.replace("2c", "**").replace("2o", "2c").replace("**", "2o")
FORCEABLE = FORCEABLE.replace("3o", "**").replace("11o", "3o").replace("**", "11o")


def test_a_pass_ahead_is_made_the_moment_that_the_card_comes(ana, beto, caro):
    table = gather(ana, beto, caro, deck=DRAWN)
    for guest in (caro, beto):
        assert act(guest, table, "pass-ahead") == load(pk=table.id)
    table = act(ana, table, "pass")
    assert table == load(pk=table.id)
    assert (table.hand.turn.number, table.mover.guest_id) == (3, beto.pk)
    assert table.hand.plans == (None, None, None)


def test_it_can_be_taken_back_and_nobody_else_is_shown_it(ana, beto, caro):
    before = gather(ana, beto, caro, deck=DRAWN)
    after = replace(act(beto, before, "pass-ahead"), revision=before.revision)
    assert render_table(after, ana, {}) == render_table(before, ana, {})
    assert 'aria-pressed="true"' in render_table(after, beto, {})
    act(beto, before, "unplan")
    assert act(ana, before, "pass").mover.guest_id == beto.pk


def test_it_holds_for_that_card_only(ana, beto, caro):
    table = gather(ana, beto, caro, deck=FORCEABLE)
    act(beto, table, "pass-ahead")
    assert act(ana, table, "take 1o-2o-3o throw 10b").mover.guest_id == beto.pk
    with pytest.raises(Stale):
        perform(table, caro.pk, fields(table, "pass-ahead"))


def test_it_is_not_stale_while_the_card_is_the_same(ana, beto, caro):
    table = gather(ana, beto, caro, deck=DRAWN)
    play(table, "pass")
    assert perform(table, beto.pk, fields(table, "pass-ahead")).mover.guest_id == caro.pk
    with pytest.raises(Stale):  # a second tap passes nothing more
        perform(table, beto.pk, fields(table, "pass-ahead"))


def test_it_never_answers_a_choice_to_force(ana, beto, caro):
    deck = FORCEABLE.replace("4o", "**").replace("11e", "4o").replace("**", "11e")
    table = gather(ana, beto, caro, deck=deck, moves=["take 1o-2o-3o throw 10b", *["pass"] * 5])
    act(beto, table, "pass-ahead")
    table = play(table, "pass", "pass")  # the 4 of oros, which fits the first player's run
    assert (table.hand.state.phase, table.mover.guest_id) == (Phase.REFUSED, beto.pk)
    assert parse_card("4o") in play(table, "allow", "allow").hand.state.dead


def test_everyone_chooses_a_gift_at_once_in_any_order(ana, beto, caro):
    table = gather(ana, beto, caro, rules=replace(RULES, cambio=True), deck=DRAWN)
    assert all("your-move" in render_table(table, guest, {}) for guest in (ana, beto, caro))
    with pytest.raises(Refusal, match="not in your hand"):
        perform(table, caro.pk, fields(table, "give 1o"))
    for guest, card in ((caro, "1e"), (caro, "2b"), (ana, "1o")):
        now = perform(table, guest.pk, fields(table, f"give {card}"))
    assert f"{beto.alias[:8]} is choosing" in render_table(now, caro, {})
    with pytest.raises(Refusal, match="already chosen"):
        perform(table, ana.pk, fields(table, "give 2c"))

    state = perform(table, beto.pk, fields(table, "give 1c")).hand.state
    assert state.phase is Phase.TURNED
    for hand, card in zip(state.hands, ("2b", "1o", "1c"), strict=True):
        assert parse_card(card) in hand
