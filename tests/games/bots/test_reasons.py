"""Everything that the coach or a hint can say, checked against the engine alone."""

from collections import Counter
from functools import cache
from math import inf
from random import Random
from statistics import fmean
from typing import NamedTuple

import pytest

from games.bots import Fault, Grade, Reason, advise, hard, review
from games.bots.reasons import COMPARISONS, Fact
from games.conquian import Act, HouseRules, Move, Phase, State, fits, is_meld, layouts
from games.conquian.melds import cards_in
from tests.games.conquian.positions import play

from . import worlds
from .positions import position
from .worlds import all_meld, endings, hidden_from, winning_take


class Claim(NamedTuple):
    state: State
    best: Move
    played: Move | None  # None in a hint
    reason: Reason

    @property
    def me(self):
        return self.state.mover

    @property
    def card(self):
        [card] = self.reason.cards
        return card

    @property
    def opponents(self):
        return self.state.rules.others(self.me)

    @property
    def others(self):
        """The moves that the best one may be measured against."""
        chosen = self.played not in (None, self.best)
        return [self.played] if chosen else self.state.legal_moves()

    def holding(self, move):
        """The table and the hand after a move, leaving out what a gift or a swap brings."""
        table = move.melds or self.state.tables[self.me]
        return table, set(self.state.hands[self.me]) - {move.card, *cards_in(table)}

    def endings(self, move):
        rng = Random(0)
        states = [self.state, *(worlds.reshuffled(self.state, self.me, rng) for _ in range(3))]
        return set().union(*(endings(state, move) for state in states))

    def unseen(self, cards):
        return set(cards) - {event.card for event in self.state.view(self.me).history}

    def shortest(self, move, also=()):
        table, hand = self.holding(move)
        if move.act in (Act.GIVE, Act.SWAP):
            hand |= {move.card}
        to_come = hidden_from(self.state, self.me) | set(also)
        return shortest(*map(frozenset, (cards_in(table), hand, to_come)), self.state.rules.goal)


class Shortest(NamedTuple):
    takes: int
    draws: set
    used: set
    ways: set


@cache
def shortest(table, hand, to_come, goal):
    """Take one card after another, in every way, until some table wins."""
    reached = {table: set()}  # and the first cards that lead to each
    takes, wins = 0, []
    while reached and not wins:
        takes, before, reached = takes + 1, reached, {}
        for laid, firsts in before.items():
            for card in {card for card in to_come - laid if has_partners(card, laid | hand)}:
                for layout in layouts(laid | {card}, hand - laid):
                    if len(cards := frozenset(cards_in(layout))) <= goal:
                        reached.setdefault(cards, set()).update(firsts or {card})
        wins = [cards for cards in reached if len(cards) == goal]
    draws = set().union(*(reached[cards] for cards in wins))
    ways = {cards - table - hand for cards in wins}
    return Shortest(takes if wins else inf, draws, hand & set().union(*wins), ways)


def has_partners(card, held):
    return any(partners <= held for partners in worlds.PARTNERS[card])


def says(state, move):
    """Who gets a say on a card, and which card, before the mover's next say if all let it go."""
    me, state, found = state.mover, state.play(move), set()
    while state.phase in (Phase.OFFERED, Phase.REFUSED, Phase.FORCED):
        if state.phase is not Phase.REFUSED:
            if state.mover == me or move.act is Act.SWAP:
                break
            found.add((state.mover, state.centre))
        if state.phase is Phase.FORCED:
            break
        state = state.play(Move(Act.ALLOW if state.phase is Phase.REFUSED else Act.PASS))
    return found


def reaches_me(c):
    """The state in which the card gets to the player if nobody takes it."""
    state = c.state.play(c.best)
    while (state.mover, state.phase) != (c.me, Phase.OFFERED):
        state = state.play(Move(Act.ALLOW if state.phase is Phase.REFUSED else Act.PASS))
        assert state.centre == c.card
    return state


def denied(c):
    """The opponents whom another move gives a say on the card, and the best move does not."""
    kept = set().union(*(says(c.state, move) for move in c.others)) - says(c.state, c.best)
    return [opponent for opponent, card in kept if card == c.card]


def denies(check):
    return lambda c: any(check(c.state, c.me, opponent, c.card) for opponent in denied(c))


def estimates(check):
    return lambda c: 0 < c.reason.number < 100 and denies(check)(c)


def hopes(c, *, outs):
    best = c.shortest(c.best)
    return (best.takes == 1) == outs and set(c.reason.cards) == c.unseen(best.draws) != set()


def more_hopes(c, *, outs):
    best, played = c.shortest(c.best), c.shortest(c.played)
    left = len(c.unseen(played.draws)) if played.takes == best.takes else 0
    as_near = played.takes >= best.takes if outs else played.takes == best.takes
    return hopes(c, outs=outs) and as_near and c.reason.number == left < len(c.reason.cards)


def forces_throw(c):
    forced = c.state.play(c.best)
    held = len(forced.hands[forced.mover])
    after = [len(forced.play(move).hands[forced.mover]) for move in forced.legal_moves()]
    return (forced.phase, forced.centre, held) == (Phase.FORCED, c.card, c.reason.number) and (
        max(after) < held
    )


def force_would_help(c):
    forced = c.state.play(Move(Act.FORCE))
    fewest = min(len(cards_in(layout)) for layout in forced.view(forced.mover).layouts())
    return c.best.act is Act.ALLOW and (forced.centre, fewest) == (c.card, c.reason.number)


def can_be_forced(state, player, card):
    offered = state._replace(phase=Phase.OFFERED, mover=player, queue=(player,), centre=card)
    return offered.play(Move(Act.PASS)).phase is Phase.REFUSED


def avoids_force(c):
    def forceable(move):
        after = c.state.play(move)
        return [can_be_forced(after, c.me, card) for card in c.reason.cards]

    takes = [move for move in c.others if move.act is Act.TAKE and move.card]
    return c.best.melds and not any(forceable(c.best)) and any(all(forceable(m)) for m in takes)


def keeps_pair(c):
    thirds = hidden_from(c.state, c.me)
    kept = set(c.reason.cards) <= c.holding(c.best)[1] and len(c.reason.cards) == 2
    return kept and any(is_meld([*c.reason.cards, third]) for third in thirds)


def down_after(c):
    return len(cards_in(c.state.play(c.best).tables[c.me]))


def no_escape(c):
    moves = c.state.legal_moves()
    return all(endings(c.state, move) & set(c.opponents) for move in moves)


def rated_highest(c):
    """This sentence reports the computer's opinion, so it is checked against that."""
    view, swap = c.state.view(c.me), c.best.act is Act.SWAP
    moves = [m for m in view.legal_moves() if m.act is not Act.PEEK and (m.act is Act.SWAP) == swap]
    scores = {each.move: 100 * each.score for each in hard.weigh(view, moves, hard.Brain.shipped())}
    return max(scores.values()) - 0.51 < c.reason.number < scores[c.best] + 0.51


CHECKS = {
    Fact.WINS: lambda c: c.state.play(c.best).winner == c.me,
    Fact.NOTHING_TO_TAKE: lambda c: (
        c.card == c.state.centre and all(move.act is not Act.TAKE for move in c.state.legal_moves())
    ),
    Fact.ONLY_MOVE: lambda c: c.best.act is Act.TAKE and c.state.legal_moves() == [c.best],
    Fact.TURNS_WINNER: lambda c: (
        c.card == c.state.view(c.me).stock_top and c.endings(c.best) == {c.me}
    ),
    Fact.WINNER_COMES_BACK: lambda c: winning_take(reaches_me(c)) and c.endings(c.best) == {c.me},
    Fact.WINNER_MAY_COME_BACK: lambda c: winning_take(reaches_me(c)),
    Fact.ENDS_AHEAD: lambda c: (
        not c.state.stock and c.state.rules.most_down and c.endings(c.best) == {c.me}
    ),
    Fact.ENDS_LEVEL: lambda c: not c.state.stock and c.endings(c.best) == {None},
    Fact.PLAYS_ON: lambda c: not c.state.stock and not c.endings(c.played) & {c.me, "open"},
    Fact.NO_ESCAPE: no_escape,
    Fact.FORCES_THROW: forces_throw,
    Fact.WANTS_CARD: lambda c: (
        reaches_me(c).view(c.me).layouts() and c.card in c.shortest(c.best, also=[c.card]).draws
    ),
    Fact.FORCE_WOULD_HELP: force_would_help,
    Fact.SETS_UP_FORCE: lambda c: (
        c.best.card == c.card and any(can_be_forced(c.state, each, c.card) for each in c.opponents)
    ),
    Fact.AVOIDS_FORCE: avoids_force,
    Fact.DENIES_SURE_WIN: denies(worlds.always_wins),
    Fact.DENIES_WIN: estimates(worlds.can_win),
    Fact.DENIES_FIT: denies(lambda state, me, opponent, card: fits(card, state.tables[opponent])),
    Fact.DENIES_CARD: estimates(worlds.can_take),
    Fact.SAFE_THROW: lambda c: (
        c.best.card == c.card
        and not any(worlds.can_take(c.state, c.me, each, c.card) for each in c.opponents)
    ),
    Fact.KEEPS_OUTS: lambda c: hopes(c, outs=True),
    Fact.KEEPS_DRAWS: lambda c: hopes(c, outs=False),
    Fact.MORE_OUTS: lambda c: more_hopes(c, outs=True),
    Fact.MORE_DRAWS: lambda c: more_hopes(c, outs=False),
    Fact.STAYS_ALIVE: lambda c: (
        c.shortest(c.best).ways
        and not c.shortest(c.played).ways
        and (c.state.cheated[c.me] or not c.state.rules.card_shark)
    ),
    Fact.NEARER: lambda c: c.reason.number == c.shortest(c.best).takes < c.shortest(c.played).takes,
    Fact.MORE_WAYS: lambda c: (
        c.reason.number == c.shortest(c.best).takes == c.shortest(c.played).takes
        and len(c.shortest(c.best).ways) > len(c.shortest(c.played).ways)
    ),
    Fact.KEEPS_CARD: lambda c: c.card in c.shortest(c.best).used & c.holding(c.best)[1],
    Fact.KEEPS_PAIR: keeps_pair,
    Fact.SPARES: lambda c: (
        c.best.card == c.card and c.shortest(c.best).ways and c.card not in c.shortest(c.best).used
    ),
    Fact.KEEPS_HAND: lambda c: any(
        c.reason.number == len(c.holding(c.best)[1]) > len(c.holding(move)[1]) for move in c.others
    ),
    Fact.MOST_DOWN: lambda c: c.state.rules.most_down and c.reason.number == down_after(c),
    Fact.TAKES_STEP: lambda c: (
        c.card in cards_in(c.best.melds)
        and (c.card, c.reason.number) == (c.state.centre, down_after(c))
    ),
    Fact.BEST_CHANCES: rated_highest,
}


@cache
def reviews():
    rng = Random(3)
    states = [state for rules in worlds.TABLES for state in worlds.choices(rules)]
    moves = [(state, worlds.any_move(state, rng)) for state in states]
    found = [(state, move, review(state.view(state.mover), move)) for state, move in moves]
    return [row for row in found if row[2]]


@cache
def claims():
    found = [Claim(state, said.best, move, said.reason) for state, move, said in reviews()]
    for state in [*(state for state, _, _ in reviews()[::3]), *rare_positions()]:
        move, reason = advise(state.view(state.mover))
        found.append(Claim(state, move, None, reason))
    return found


def rare_positions():
    """For the facts that a hundred hands may not bring up."""
    table, shark = "1o-2o-3o-4o 2e-3e-4e-5e", HouseRules(card_shark=True)
    yield position("12c", "5o", table="1o-2o-3o-4o 2e-3e-4e 7o-7c-7e", phase=Phase.FORCED)
    state = position("12c 12b", "7b", table=table, top="12o", phase=Phase.OFFERED, rules=shark)
    yield play(state, "peek")
    yield worlds.case(1)[0]
    yield worlds.winner_passed_at_a_table_of_three()
    theirs = "1c-2c-3c 10b-11b-12b 4b-5b-6b-7b"
    yield position("4c 3b", "5o", table=table, theirs=theirs, phase=Phase.FORCED)


@pytest.mark.parametrize("fact", Fact)
def test_every_reason_is_true(fact):
    made = [claim for claim in claims() if claim.reason.kind is fact]
    assert made
    for claim in made:
        assert CHECKS[fact](claim), claim
        assert fact not in COMPARISONS or claim.played not in (None, claim.best)


def test_hundreds_of_reasons_are_checked_at_every_size_of_table():
    sizes = Counter(claim.state.rules.players for claim in claims())
    assert min(sizes[players] for players in (2, 3, 4)) > 200


def test_few_mistakes_go_without_a_reason():
    facts = [said.reason.kind for _, _, said in reviews() if said.grade is Grade.MISTAKE]
    assert facts.count(Fact.BEST_CHANCES) < len(facts) / 20


HEADINGS = {
    Fault.MISSED_WIN: lambda c: c.endings(c.best) == {c.me},
    Fault.FED_OPPONENT: lambda c: (
        c.played.act is Act.TAKE
        and any(worlds.can_take(c.state, c.me, each, c.played.card) for each in c.opponents)
    ),
    Fault.MISSED_FORCE: lambda c: (c.best.act, c.played.act) == (Act.FORCE, Act.ALLOW),
    Fault.NEEDLESS_FORCE: lambda c: (c.best.act, c.played.act) == (Act.ALLOW, Act.FORCE),
    Fault.MISSED_TAKE: lambda c: (c.best.act, c.played.act) == (Act.TAKE, Act.PASS),
    Fault.NEEDLESS_TAKE: lambda c: (c.best.act, c.played.act) == (Act.PASS, Act.TAKE),
    Fault.WRONG_CARD: lambda c: c.played.card in c.holding(c.best)[1],
    Fault.WRONG_MELDS: lambda c: c.played.melds and c.best.melds != c.played.melds,
}


@pytest.mark.parametrize("fault", Fault)
def test_every_heading_is_true(fault):
    made = [(state, move, said) for state, move, said in reviews() if said.fault is fault]
    assert made
    for state, move, said in made:
        assert HEADINGS[fault](Claim(state, said.best, move, said.reason))


def test_missing_a_win_or_handing_one_over_is_always_a_mistake():
    def hands_over(state, move):
        given = says(state, move)
        return any(worlds.always_wins(state, state.mover, *say) for say in given)

    missed = handed = 0
    for state, move, said in reviews():
        if winning_take(state) and endings(state, move) != {state.mover}:
            missed += 1
            assert (said.grade, said.fault) == (Grade.MISTAKE, Fault.MISSED_WIN)
        elif hands_over(state, move) and not hands_over(state, said.best):
            handed += 1
            assert said.grade is Grade.MISTAKE
            assert said.reason.kind is Fact.DENIES_SURE_WIN or said.fault is Fault.MISSED_WIN
    assert min(missed, handed) > 3


def test_the_higher_an_estimate_the_more_often_it_comes_true():
    def punished(c):
        held = [[*cards_in(c.state.tables[each]), c.card] for each in denied(c)]
        hands = [c.state.hands[each] for each in denied(c)]
        if c.reason.kind is Fact.DENIES_WIN:
            return any(all_meld([*table, *hand]) for table, hand in zip(held, hands, strict=True))
        return any(any(layouts(table, hand)) for table, hand in zip(held, hands, strict=True))

    made = [c for c in claims() if c.reason.kind in (Fact.DENIES_WIN, Fact.DENIES_CARD)]
    low = fmean(punished(c) for c in made if c.reason.number < 30)
    high = fmean(punished(c) for c in made if c.reason.number > 50)
    assert low < 0.4 < high
