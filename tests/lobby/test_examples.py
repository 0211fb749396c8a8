"""Each picture on the rules page, put through the engine to see that it shows what is said."""

import pytest

from games.conquian import DECK, HouseRules, IllegalMove, Phase, Rule, deal, is_meld, parse_move
from games.conquian.melds import cards_in
from lobby.guides.examples import MELDS, NOT_MELDS, ROUND, SUITS, TAKES, TURN, cards
from tests.games.conquian.positions import play, position
from tests.tables import stacked

PASS, FORCE = parse_move("pass"), parse_move("force")


def before(take):
    table = " ".join("-".join(map(str, meld)) for meld in take.layout)
    return position(table, " ".join(map(str, take.hand)), str(take.centre))


def test_the_pictured_suits_make_a_deck_that_can_be_dealt():
    assert deal(card for suit in SUITS.values() for card in suit).to_move == 0


def test_melds_are_melds_and_the_others_are_not():
    assert all(map(is_meld, MELDS.values()))
    assert not any(map(is_meld, NOT_MELDS.values()))


def test_the_pictured_round_goes_as_it_is_told():
    second = (*cards("1c 2c"), ROUND["thrown"])
    rest = [card for card in DECK if card not in (*second, *ROUND.values())]
    deck = [*rest[:8], *second, *rest[8:21], ROUND["turned"], ROUND["next"], *rest[21:]]
    state = play(deal(deck, HouseRules(8, players=3)), "pass", "take 1c-2c-3c throw 12e")
    assert (state.to_move, state.centre) == (2, ROUND["thrown"])
    assert play(state, "pass").to_move == 0
    state = play(state, "pass", "pass")
    assert (state.dead, state.to_move, state.centre) == ((ROUND["thrown"],), 2, ROUND["next"])


def test_a_card_passed_twice_dies_and_the_opponent_turns_the_next():
    state = deal(cards(stacked("", stock=f"{TURN['passed']} {TURN['next']}")))
    assert (state.to_move, state.centre) == (0, TURN["passed"])
    state = state.play(PASS)
    assert (state.to_move, state.centre) == (1, TURN["passed"])
    state = state.play(PASS)
    assert (state.to_move, state.centre, state.dead) == (1, TURN["next"], (TURN["passed"],))


@pytest.mark.parametrize("take", TAKES.values(), ids=TAKES)
def test_each_take_starts_from_a_whole_hand(take):
    assert len({*cards_in(take.layout), *take.hand, take.centre}) == HouseRules().goal
    assert all(map(is_meld, take.layout))


@pytest.mark.parametrize(("name", "moved"), [("plain", "5o 5e 5b"), ("borrow", "3b 4b 5b")])
def test_a_take_lays_the_marked_cards_and_offers_the_throw(name, moved):
    take = TAKES[name]
    state = before(take).play(take.move)
    assert (state.phase, state.to_move, state.centre) == (Phase.OFFERED, 1, take.move.card)
    assert take.moved == set(cards(moved))


def test_a_set_of_three_has_no_card_to_lend():
    take = TAKES["borrow_too_much"]
    with pytest.raises(IllegalMove) as refusal:
        before(take).play(take.move)
    assert refusal.value.rule is Rule.NOT_A_MELD
    assert before(take).legal_moves() == [PASS]


def test_the_forced_card_breaks_up_the_pair_that_would_have_won():
    take, win = TAKES["forced"], TAKES["win"]
    forced = before(take).play(PASS).play(FORCE)
    assert (take.layout, take.hand) == (win.layout, win.hand)
    assert {move.card for move in forced.legal_moves()} == set(take.hand)
    assert len(forced.play(take.move).hands[0]) == 1
    assert take.moved == {take.centre}


def test_the_eleventh_card_wins():
    assert before(TAKES["win"]).play(TAKES["win"].move).winner == 0
