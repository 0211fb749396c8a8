"""The round at three and four players, and most down."""

import pytest

from games.conquian import DECK, HouseRules, Phase, deal, hand_sizes_for, parse_card

from .positions import cards, layout, play, position

THREE = HouseRules(8, players=3)
FOUR = HouseRules(8, players=4)


def turn(state):
    return state.phase, state.to_move


def seated(state, player, table="", hand=""):
    tables, hands = list(state.tables), list(state.hands)
    tables[player], hands[player] = layout(table), cards(hand)
    return state._replace(tables=tuple(tables), hands=tuple(hands))


def test_a_card_that_all_pass_dies_and_the_next_player_turns():
    state = deal(DECK, THREE)
    assert turn(play(state, "pass", "pass")) == (Phase.OFFERED, 2)
    after = play(state, "pass", "pass", "pass")
    assert (turn(after), after.dead) == ((Phase.TURNED, 1), (state.centre,))


def test_a_throw_starts_a_new_round_that_never_returns_to_the_thrower():
    state = seated(position("", "1b", "12b", THREE), 2, hand="12c 12e 5b")
    thrown = play(state, "pass", "pass", "take 12c-12e-12b throw 5b")
    view = thrown.view(None)
    assert (view.source, view.passed, view.offered_to, view.still_to_come) == (2, (), 0, (1,))
    after = play(thrown, "pass", "pass")
    assert (turn(after), after.dead) == ((Phase.TURNED, 0), cards("5b"))


@pytest.fixture
def refused():
    """Of four, player 1 has thrown a card that fits player 3's run. 2 and 3 have passed."""
    state = seated(position("", "1b", "12b", FOUR), 1, hand="12c 12e 5b")
    state = seated(state, 3, table="2b-3b-4b", hand="11b")
    return play(state, "pass", "take 12c-12e-12b throw 5b", "pass", "pass")


def test_each_other_player_in_turn_may_force(refused):
    assert turn(refused) == (Phase.REFUSED, 0)
    view = play(refused, "allow").view(1)
    assert (view.to_move, view.passed, view.offered_to, view.still_to_come) == (1, (2,), 3, (0,))
    forced = play(refused, "allow", "force")
    assert turn(forced) == (Phase.FORCED, 3)
    assert play(forced, "take 2b-3b-4b-5b throw 11b").queue == (0, 1, 2)


def test_the_card_goes_on_when_all_allow(refused):
    allowed = play(refused, "allow", "allow", "allow")
    assert (turn(allowed), allowed.centre) == ((Phase.OFFERED, 0), parse_card("5b"))
    assert turn(play(allowed, "pass")) == (Phase.TURNED, 2)


def test_each_cambio_card_goes_to_the_next_player():
    state = play(deal(DECK, HouseRules(8, cambio=True, players=3)), "give 1o", "give 1c")
    assert state.hands == deal(DECK, THREE).hands
    crossed = play(state, "give 1e")
    received = [set(now) - set(then) for now, then in zip(crossed.hands, state.hands, strict=True)]
    assert received == [{card} for card in cards("1e 1o 1c")]
    assert (turn(crossed), crossed.gifts) == ((Phase.TURNED, 0), ())


@pytest.mark.parametrize(
    ("most_down", "theirs", "winner"),
    [(True, "", 0), (True, "1e-2e-3e-4e", 2), (True, "1e-2e-3e", None), (False, "", None)],
)
def test_most_down_decides_a_hand_that_runs_out(most_down, theirs, winner):
    rules = HouseRules(8, players=3, most_down=most_down)
    state = seated(position("1b-2b-3b", "7b", "12b", rules, stock_size=0), 2, theirs, "10b")
    end = play(state, "pass", "pass", "pass")
    assert (end.phase, end.winner) == (Phase.OVER, winner)


def test_a_deal_that_cannot_be_made_is_refused():
    assert [hand_sizes_for(players) for players in (2, 3, 4)] == [(8, 9, 10), (8, 9, 10), (8,)]
    with pytest.raises(ValueError, match="only 8 with four"):
        HouseRules(9, players=4)
    for players in (1, 5):
        with pytest.raises(ValueError, match="2, 3 or 4"):
            HouseRules(8, players=players)
