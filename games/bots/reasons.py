"""Why one move is better than another, as facts. `games/text/advice.py` puts them into words.

A network may choose which fact to give, but only the rules decide whether it holds.
"""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from games.conquian import MELDS, Act, Card, Move, View, fits
from games.conquian.melds import cards_in

from . import proofs
from .guesser import Guess
from .hard import Brain, Option
from .masks import BIT, PLACE, cards_of, fitting, laid, mask_of, unseen
from .needs import Needs, find_needs, needs_after
from .proofs import Outcome

# A smaller gap between two guesses about an opponent is not worth a mention.
NOTABLE_WIN_RISK = 0.04
NOTABLE_TAKE_RISK = 0.2
MOST_NAMED = 3  # a sentence names no more cards than this


class Fact(StrEnum):
    """Each comment says what a reason's `cards` and `number` hold."""

    WINS = auto()
    NOTHING_TO_TAKE = auto()  # the centre card
    ONLY_MOVE = auto()
    TURNS_WINNER = auto()  # the top of the stock
    WINNER_COMES_BACK = auto()  # the centre card
    WINNER_MAY_COME_BACK = auto()  # the centre card
    ENDS_AHEAD = auto()
    ENDS_LEVEL = auto()
    PLAYS_ON = auto()
    NO_ESCAPE = auto()
    FORCES_THROW = auto()  # the centre card, and how many cards the passer holds
    WANTS_CARD = auto()  # the centre card
    FORCE_WOULD_HELP = auto()  # the centre card, and the fewest cards the passer would have down
    DENIES_SURE_WIN = auto()  # the card held back
    DENIES_WIN = auto()  # the card held back, and the estimated percent chance that it wins
    DENIES_FIT = auto()  # the card held back
    DENIES_CARD = auto()  # the card held back, and the estimated percent chance that it is of use
    SAFE_THROW = auto()  # the card thrown
    KEEPS_OUTS = auto()  # the cards that would win
    KEEPS_DRAWS = auto()  # the cards that can come first on a shortest way
    STAYS_ALIVE = auto()
    NEARER = auto()  # how many cards the shortest way lacks
    MORE_OUTS = auto()  # the cards that would win, and how many the other move leaves
    MORE_DRAWS = auto()  # as KEEPS_DRAWS, and how many the other move leaves
    MORE_WAYS = auto()  # how many cards each shortest way lacks
    SETS_UP_FORCE = auto()  # the card thrown
    AVOIDS_FORCE = auto()  # some of the cards that the other move's melds would be open to
    KEEPS_CARD = auto()  # the card kept
    KEEPS_PAIR = auto()  # the card kept, and its partner
    SPARES = auto()  # the card thrown, given or swapped
    KEEPS_HAND = auto()  # how many cards stay in the hand
    MOST_DOWN = auto()  # how many cards are then on the table
    TAKES_STEP = auto()  # the centre card, and how many cards are then on the table
    BEST_CHANCES = auto()  # the expected score, in percent


# The sentences for these facts mention "your move", so they suit only the review of a move that was
# not the best.
COMPARISONS = frozenset(
    {Fact.PLAYS_ON, Fact.STAYS_ALIVE, Fact.NEARER, Fact.MORE_OUTS, Fact.MORE_DRAWS, Fact.MORE_WAYS}
)


class Reason(NamedTuple):
    kind: Fact
    cards: tuple[Card, ...] = ()
    number: int = 0


def why_better(view: View, best: Option, played: Option) -> Reason:
    """The most important fact that favours the best move over the one played."""
    return next(_advantages(view, best, played), _estimate(best))


def why_best(view: View, best: Option, runner_up: Option) -> Reason:
    """The most important fact that favours the best move, and needs no mention of another move."""
    for reason in _advantages(view, best, runner_up):
        if reason.kind not in COMPARISONS:
            return reason
        if wanted := _wanted_cards(view, best.move):
            return wanted
    return _wanted_cards(view, best.move) or _estimate(best)


def _estimate(best: Option) -> Reason:
    return Reason(Fact.BEST_CHANCES, number=round(100 * best.score))


def _wanted_cards(view: View, move: Move) -> Reason | None:
    """A reason naming the unseen cards that would win, or bring a win nearer, after the move."""
    needs = needs_after(view, move)
    if move.act in (Act.GIVE, Act.SWAP) or not (draws := _never_shown(view, needs.draws)):
        return None
    return Reason(Fact.KEEPS_OUTS if needs.takes == 1 else Fact.KEEPS_DRAWS, draws)


def _advantages(view: View, best: Option, other: Option) -> Iterator[Reason]:
    """Every way in which the best move beats the other, the most important first."""
    good, bad = best.move, other.move
    yield from _proved_reasons(view, good, bad)

    # A risk comes first when it accounts for much of the gap between the two moves.
    risk_of_win = _risk(view, good, bad, Guess.WINS_WITH)
    major_risk = max(NOTABLE_WIN_RISK, 0.4 * (best.score - other.score) / max(best.score, 0.01))
    if risk_of_win and risk_of_win.gap >= major_risk:
        yield risk_of_win.reason
    if good.act in (Act.FORCE, Act.ALLOW):
        yield from _forcing_reasons(view, good)
        return

    good_needs, bad_needs = needs_after(view, good), needs_after(view, bad)
    in_time = good_needs.takes is not None and good_needs.takes <= view.stock_count + 1
    if in_time:
        yield from _distance_reasons(view, good_needs, bad_needs)
    if risk_of_win and risk_of_win.gap >= NOTABLE_WIN_RISK:
        yield risk_of_win.reason
    risk_of_take = _risk(view, good, bad, Guess.CAN_TAKE)
    if risk_of_take and risk_of_take.gap >= NOTABLE_TAKE_RISK:
        yield risk_of_take.reason
    if in_time:
        yield from _breadth_reasons(view, good_needs, bad_needs)
    yield from _layout_reasons(view, good, bad, bad_needs)
    yield from _distance_reasons(view, good_needs, bad_needs)
    yield from _hand_reasons(view, good, bad, good_needs)


def _proved_reasons(view: View, good: Move, bad: Move) -> Iterator[Reason]:
    outcome, instead = proofs.outcome(view, good), proofs.outcome(view, bad)
    if proofs.wins_at_once(good):
        yield Reason(Fact.WINS)
    elif view.centre and proofs.comes_back(view, good) and proofs.wins_with(view, view.centre):
        sure = outcome is Outcome.WIN
        yield Reason(Fact.WINNER_COMES_BACK if sure else Fact.WINNER_MAY_COME_BACK, (view.centre,))
    elif outcome is Outcome.WIN:
        top = view.stock_top
        yield Reason(Fact.TURNS_WINNER, (top,)) if top else Reason(Fact.ENDS_AHEAD)

    card = proofs.offer(view, bad).card
    if outcome is Outcome.LOSS and not view.can_cheat:
        yield Reason(Fact.NO_ESCAPE)
    elif card and proofs.sure_winners(view, bad) and not proofs.sure_winners(view, good):
        yield Reason(Fact.DENIES_SURE_WIN, (card,))
    elif outcome is Outcome.DRAW and instead is not Outcome.DRAW:
        yield Reason(Fact.ENDS_LEVEL)
    elif outcome is None and instead in (Outcome.DRAW, Outcome.LOSS) and not view.stock_count:
        yield Reason(Fact.PLAYS_ON)


def _opponents_denied(view: View, good: Move, bad: Move) -> list[int]:
    """The opponents who are offered a card by the bad move, and not that card by the good one."""
    kept, given = proofs.offer(view, good), proofs.offer(view, bad)
    return [each for each in given.to if kept.card != given.card or each not in kept.to]


class Risk(NamedTuple):
    gap: float  # how much likelier the bad move is than the good one to be punished
    reason: Reason


def _risk(view: View, good: Move, bad: Move, guess: Guess) -> Risk | None:
    """The chance that an opponent wins with, or can take, the card that the bad move lets go."""
    assert view.player is not None
    card, denied = proofs.offer(view, bad).card, _opponents_denied(view, good, bad)
    if not card or not denied:
        return None
    guesses = Brain.shipped().guess(view)
    chances = dict(zip(view.rules.others(view.player), guesses[:, guess].tolist(), strict=True))
    chance = max(chances[each][PLACE[card]] for each in denied)
    safer, to = proofs.offer(view, good)
    gap = chance - max((chances[each][PLACE[safer]] for each in to if safer), default=0)
    if guess is Guess.CAN_TAKE and any(fits(card, view.tables[each]) for each in denied):
        return Risk(gap, Reason(Fact.DENIES_FIT, (card,)))
    percent = min(max(5 * round(20 * chance), 5), 95)  # an estimate never claims certainty
    fact = Fact.DENIES_WIN if guess is Guess.WINS_WITH else Fact.DENIES_CARD
    return Risk(gap, Reason(fact, (card,), percent))


def _forcing_reasons(view: View, good: Move) -> Iterator[Reason]:
    assert view.centre
    assert view.player is not None
    assert view.offered_to is not None
    card, passer = view.centre, view.offered_to
    if good.act is Act.FORCE:
        yield Reason(Fact.FORCES_THROW, (card,), view.hand_counts[passer])
    elif proofs.comes_back(view, good) and _would_bring_nearer(view, card):
        yield Reason(Fact.WANTS_CARD, (card,))
    else:
        yield Reason(Fact.FORCE_WOULD_HELP, (card,), len(cards_in(view.tables[passer])) + 1)


def _would_bring_nearer(view: View, card: Card) -> bool:
    assert view.player is not None
    table, to_come = laid(view.tables[view.player]), unseen(view) | BIT[card]
    return bool(find_needs(table, mask_of(view.hand), to_come, view.rules.goal).draws & BIT[card])


def _distance_reasons(view: View, good: Needs, bad: Needs) -> Iterator[Reason]:
    """Reasons why the good move leaves the player fewer takes from a win, or with more outs."""
    assert view.player is not None
    if good.takes is None:
        return
    outs, fewer = _never_shown(view, good.draws), _never_shown(view, bad.draws)
    if bad.takes is None:
        may_swap = view.rules.card_shark and not view.cheated[view.player]
        yield Reason(Fact.NEARER, number=good.takes) if may_swap else Reason(Fact.STAYS_ALIVE)
    elif good.takes == 1 and outs and bad.takes > 1:
        yield Reason(Fact.MORE_OUTS, outs, 0)
    elif good.takes == 1 == bad.takes and len(outs) > len(fewer):
        yield Reason(Fact.MORE_OUTS, outs, len(fewer))
    elif good.takes < bad.takes:
        yield Reason(Fact.NEARER, number=good.takes)


def _breadth_reasons(view: View, good: Needs, bad: Needs) -> Iterator[Reason]:
    """Reasons why the good move leaves more ways to win, when both need as many takes."""
    if good.takes is None or good.takes == 1 or good.takes != bad.takes:
        return
    draws, fewer = _never_shown(view, good.draws), _never_shown(view, bad.draws)
    if len(draws) > len(fewer):
        yield Reason(Fact.MORE_DRAWS, draws, len(fewer))
    elif good.ways > bad.ways:
        yield Reason(Fact.MORE_WAYS, number=good.takes)


def _layout_reasons(view: View, good: Move, bad: Move, bad_needs: Needs) -> Iterator[Reason]:
    """Reasons from the melds that the good move lays, and from its effect on forcing."""
    assert view.player is not None
    if good.act is not Act.TAKE or good.card is None:
        return
    down = len(cards_in(good.melds))
    if view.rules.most_down and down > len(cards_in(bad.melds or view.tables[view.player])):
        yield Reason(Fact.MOST_DOWN, number=down)
    if good.card != bad.card and any(
        view.hand_counts[each] and fits(good.card, view.tables[each])
        for each in view.rules.others(view.player)
    ):
        yield Reason(Fact.SETS_UP_FORCE, (good.card,))
    unwanted = unseen(view) & ~bad_needs.draws
    closed = fitting(bad.melds) & ~fitting(good.melds) & unwanted
    if closed and _hand_after(view, bad):
        yield Reason(Fact.AVOIDS_FORCE, cards_of(closed)[:MOST_NAMED])
    if view.centre and bad.act is Act.PASS:
        yield Reason(Fact.TAKES_STEP, (view.centre,), down)


def _hand_reasons(view: View, good: Move, bad: Move, needs: Needs) -> Iterator[Reason]:
    """Reasons from the cards that the good move keeps in the hand, or parts with."""
    assert view.player is not None
    hand = _hand_after(view, good)
    if bad.card and bad.card in hand:
        if BIT[bad.card] & needs.used and not (good.card and BIT[good.card] & needs.used):
            yield Reason(Fact.KEEPS_CARD, (bad.card,))
        if partner := _partner(bad.card, hand, unseen(view)):
            yield Reason(Fact.KEEPS_PAIR, (bad.card, partner))
    if len(hand) > len(_hand_after(view, bad)):
        yield Reason(Fact.KEEPS_HAND, number=len(hand))
    if good.act is Act.TAKE and good.card and good.card != bad.card:
        threats = [proofs.threat(view, each) for each in view.rules.others(view.player)]
        if not any(BIT[good.card] & threat.may_take for threat in threats):
            yield Reason(Fact.SAFE_THROW, (good.card,))
    if good.act is not Act.TAKE and good.card and needs.takes and not BIT[good.card] & needs.used:
        yield Reason(Fact.SPARES, (good.card,))


def _hand_after(view: View, move: Move) -> list[Card]:
    return [card for card in view.hand if card not in (move.card, *cards_in(move.melds))]


def _partner(card: Card, hand: list[Card], hidden: int) -> Card | None:
    """A card in hand that would meld with this one and a hidden card."""
    for meld in MELDS:
        if len(meld) == 3 and card in meld:
            partners = [other for other in meld if other != card and other in hand]
            if len(partners) == 1 and mask_of(meld) & hidden:
                return partners[0]
    return None


def _never_shown(view: View, cards: int) -> tuple[Card, ...]:
    """Those of the cards that appear nowhere in this player's history of the hand.

    A player would not call a card "unseen" that they gave away or peeked at.
    """
    return cards_of(cards & ~mask_of(event.card for event in view.history))
