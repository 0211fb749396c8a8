from collections import Counter
from random import Random

import pytest
from django.utils import translation

from games.bots import Fault, Grade, Reason, advise, choose_move, easy, hard, medium, proofs, review
from games.bots.reasons import Fact
from games.conquian import HouseRules, Phase, parse_move
from games.text.advice import explain, name_fault
from tests.games.conquian.positions import cards, random_hand

from . import worlds
from .positions import after, decisions, holding_their_only_out, position

EIGHT_DOWN = "1o-2o-3o-4o 2e-3e-4e-5e"
SHARK = HouseRules(card_shark=True)


def verdict(view, move):
    return review(view, parse_move(move))


def test_the_hint_is_hards_move_and_any_move_can_be_reviewed():
    for seed in range(4):
        for state, move in random_hand(seed)[1][:-1]:
            view = state.view(state.to_move)
            advice = advise(view)
            assert advice.move == choose_move("hard", view, Random(seed))
            assert explain(advice.reason).endswith(".")
            if found := review(view, move):
                assert found.best in state.legal_moves()
                assert 0 <= found.loss <= 1
                assert (found.fault is not None) == (found.grade is Grade.MISTAKE)


def test_the_hint_counts_the_cards_that_would_win():
    state = position("7c 7b 12b", "4o", table="1o-2o-3o 2e-3e-4e-5e", dead="7e")
    move, reason = advise(after(state))
    assert move == parse_move(f"take {EIGHT_DOWN} throw 12b")
    assert reason == Reason(Fact.KEEPS_OUTS, cards("7o"))
    assert explain(reason) == "It leaves 1 unseen card that wins for you: the 7 of oros."


def test_a_card_that_cannot_be_taken_is_no_decision():
    view = after(position("12c 12b", "7b", table=EIGHT_DOWN, rules=SHARK)._replace(stock=()))
    assert advise(view).reason == Reason(Fact.NOTHING_TO_TAKE, cards("7b"))
    assert verdict(view, "pass") is None


def test_a_peek_is_not_judged():
    assert verdict(after(position("12c 12b", "5o", table=EIGHT_DOWN, rules=SHARK)), "peek") is None


def test_a_missed_win():
    view = after(position("12c 12b", "12o", table=EIGHT_DOWN))
    found = verdict(view, "pass")
    assert (found.grade, found.fault) == (Grade.MISTAKE, Fault.MISSED_WIN)
    assert found.best == parse_move(f"take {EIGHT_DOWN} 12o-12c-12b")
    assert review(view, found.best).grade is Grade.BEST


def test_any_way_of_winning_is_best():
    view = after(position("4o 5o", "6o", table="1o-2o-3o 1e-2e-3e-4e-5e"))
    wins = [move for move in view.legal_moves() if proofs.wins_at_once(move)]
    assert len(wins) == 2
    assert {review(view, move).grade for move in wins} == {Grade.BEST}


def test_a_throw_that_feeds_the_opponent():
    found = verdict(holding_their_only_out(), "take 2c-3c-4c 5o-5c-5e 2b-3b-4b throw 7b")
    assert (found.grade, found.fault) == (Grade.MISTAKE, Fault.FED_OPPONENT)
    assert found.reason == Reason(Fact.DENIES_SURE_WIN, cards("7b"))


def test_a_throw_that_plainly_wins_for_the_opponent_is_a_mistake_however_bad_the_hand():
    state, played = worlds.case(0)
    found = review(after(state), played)
    assert (found.grade, found.fault) == (Grade.MISTAKE, Fault.FED_OPPONENT)
    assert explain(found.reason) == (
        "It keeps the 5 of oros from an opponent who is sure to win with that card."
    )


def test_forcing_away_the_winning_card_is_a_missed_win():
    state, played = worlds.case(1)
    found = review(after(state), played)
    assert (found.best, found.grade) == (parse_move("allow"), Grade.MISTAKE)
    assert (found.fault, found.reason.kind) == (Fault.MISSED_WIN, Fact.WINNER_COMES_BACK)


def test_with_three_players_the_winning_card_is_only_likely_to_come_back():
    found = verdict(after(worlds.winner_passed_at_a_table_of_three()), "force")
    assert found.reason == Reason(Fact.WINNER_MAY_COME_BACK, cards("4o"))


@pytest.mark.parametrize("number", [2, 3])
def test_the_reason_is_not_about_melds_when_they_are_the_same_or_there_are_none(number):
    state, played = worlds.case(number)
    found = review(after(state), played)
    assert found.reason.kind is not Fact.AVOIDS_FORCE or found.best.melds not in ((), played.melds)


def test_no_chance_of_winning_is_given_to_a_card_that_cannot_win():
    state, played = worlds.case(4)
    assert not worlds.can_win(state, state.mover, 1 - state.mover, played.card)
    assert review(after(state), played).reason.kind not in (Fact.DENIES_WIN, Fact.DENIES_SURE_WIN)


def test_a_swap_that_breaks_up_a_win_misses_it():
    view = after(position("12c 12b", "12o", table=EIGHT_DOWN, rules=SHARK))
    assert verdict(view, "swap 12c").fault is Fault.MISSED_WIN


def test_a_missed_force():
    # A whole hand, as it takes earlier passes to show that the last two cards are a pair.
    [state] = [state for state, _ in decisions(medium.play, 187) if state.phase is Phase.REFUSED]
    assert state.hands[1 - state.mover] == cards("4e 4b")
    found = verdict(after(state), "allow")
    assert (found.best, found.fault) == (parse_move("force"), Fault.MISSED_FORCE)
    assert found.reason == Reason(Fact.FORCES_THROW, (state.centre,), 2)


def test_the_choice_between_two_useless_cards_is_close():
    dead = "12o 12e 11c 11b"
    view = after(position("7o 7e 12c 12b", "4o", table="1o-2o-3o 2e-3e-4e", dead=dead))
    takes = [f"take 1o-2o-3o-4o 2e-3e-4e throw {card}" for card in ("12c", "12b")]
    assert Grade.MISTAKE not in {verdict(view, take).grade for take in takes}


def test_weaker_players_make_more_mistakes_and_none_makes_many():
    def grades(player):
        moves = [step for seed in range(8) for step in decisions(player.play, seed)]
        verdicts = [review(state.view(state.mover), move) for state, move in moves]
        return Counter(found.grade for found in verdicts if found)

    novice, counter, expert = grades(easy), grades(medium), grades(hard)
    assert set(expert) == {Grade.BEST}
    assert 0 < counter[Grade.MISTAKE] < novice[Grade.MISTAKE] < novice.total() / 2


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("kind", Fact)
def test_every_reason_is_a_whole_sentence(kind, language):
    for named in map(cards, ["7o", "7o 10c 1e", "7o 10c 1e 12b"]):
        with translation.override(language):
            sentence = explain(Reason(kind, named, number=len(named)))
        assert sentence[0].isupper()
        assert sentence.endswith(".")
        assert "%" not in sentence


def test_every_fault_has_its_own_heading():
    assert len({name_fault(fault) for fault in Fault}) == len(Fault)
