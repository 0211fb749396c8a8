"""The judge network's inputs: numbers for each card, and numbers for the whole position.

Their order is the order of the rows in the judge's weights, so any change here needs a refit.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from games.conquian import MELDS, PLAYER_COUNTS, Act, Move, View

from . import proofs
from .guesser import Guess
from .masks import Floats, fitting, flags, laid, mask_of, out_of_play, unseen
from .roads import LONGEST, find_roads, hope_by_card

Ints = NDArray[np.int64]

MOST_OPPONENTS = max(PLAYER_COUNTS) - 1
USES = 3  # a card that an opponent can take hurts them, leaves them level, or helps them
REPLIES = 1 + MOST_OPPONENTS * USES + 1
CARD_FEATURES, WHOLE_FEATURES = 25, 85

_THREE_CARD_MELDS = flags([mask_of(meld) for meld in MELDS if len(meld) == 3])
# Scales up the rare guesses, whose small values the network would be slow to learn from.
_EMPHASIS = np.array([[1], [2], [5], [2], [5]])
# Each further card that a road lacks makes it count 0.3 times as much.
_DISCOUNT = 0.3 ** np.arange(LONGEST, dtype=np.float32)


class Features(NamedTuple):
    cards: Floats  # position × card × feature
    whole: Floats  # position × feature
    replies: Floats  # position × the chance of each of `replies_to`


def describe(view: View, guesses: Floats, moves: list[Move]) -> Features:
    """Build the judge's inputs for the position after each move."""
    assert view.player is not None
    me, others = view.player, view.rules.others(view.player)
    down = laid(view.tables[me])
    mine = down | mask_of([*view.hand, view.centre])
    layouts = [move.melds or view.tables[me] for move in moves]
    offers = [proofs.offer(view, move) for move in moves]
    tables = np.array([laid(layout) for layout in layouts])
    parted = np.array([mask_of([move.card or view.centre]) for move in moves])
    lost = (parted | mask_of([view.centre])) & ~tables
    hands = flags(mine & ~tables & ~lost)

    hidden = flags(unseen(view))
    supply = hidden * _supply(guesses)
    roads = find_roads(down, mine & ~down, out_of_play(view) & ~down, view.rules.goal)
    through = hope_by_card(roads, tables, lost, supply)
    hopes = through.sum(axis=2) / view.rules.goal
    through *= flags(~tables)[:, None]
    # This avoids `@`, because on five columns OpenBLAS can give a false warning of an invalid
    # value.
    hope = (hopes * _DISCOUNT).sum(axis=1) + 1e-4
    share = _DISCOUNT @ through / hope[:, None]

    steps_open = roads.steps & (tables | lost)[:, None] == tables[:, None]
    takeable = flags(np.bitwise_or.reduce(roads.steps * steps_open, axis=1) & ~mine)
    forceable = flags([fitting(layout) for layout in layouts])
    in_trio = hands @ _THREE_CARD_MELDS.T
    melded = (in_trio == 3) @ _THREE_CARD_MELDS > 0  # in a whole meld, still in the hand
    paired = ((in_trio == 2) * (_THREE_CARD_MELDS @ supply)) @ _THREE_CARD_MELDS  # with live cards
    fits_each = flags([fitting(view.tables[other]) for other in others])
    fits_theirs = fits_each.max(axis=0)
    anyone = guesses.sum(axis=0).clip(max=1)  # the guesses about all the opponents together
    parting = flags(parted)

    # The divisors and logarithms only bring each feature near 1, where a network learns best.
    cards = _stack_features(
        hands.shape,
        hands,
        supply,
        takeable * supply,
        forceable * supply,
        forceable * hands,
        hands * paired,
        melded,
        share * hands,  # how much it would cost to throw
        2 * share * hidden,  # how much it is wanted
        *np.log1p(3 * through).swapaxes(0, 1),
        *(_EMPHASIS * anyone * (hands + hidden)[:, None]).swapaxes(0, 1),
        fits_theirs * (hands + hidden),
        view.stock_count / 20 * (hands + hidden),
        parting,
        (len(others) - 1) / 2 * (hands + hidden),
        (len(others) > 1) * 2 * guesses[-1, Guess.HOLDS],  # their throws come to me first
        (len(others) > 1) * 2 * guesses[-1, Guess.CAN_TAKE] * hidden,
    )

    acts = np.array([move.act for move in moves])
    asked = np.array([[other in offer.to for other in others] for offer in offers])
    waits = np.array([_turns_before_mine(view, move) for move in moves])
    leader = min(others, key=view.hand_counts.__getitem__)  # the opponent with most cards down
    left, their_left = hands.sum(axis=1), view.hand_counts[leader]
    whole = _stack_features(
        (len(moves),),
        acts == Act.FORCE,
        waits == 0,
        acts == Act.SWAP,
        acts == Act.GIVE,
        (parting @ fits_each.T * asked).max(axis=1),
        *anyone[Guess.NEEDS :] @ parting.T * (acts == Act.SWAP),
        # My own prospects.
        *np.log1p(3 * hopes.T),
        np.log(hope) / 3,
        np.sqrt(hope),
        np.log(hopes.sum(axis=1) + 0.01) / 2,
        (takeable @ supply) / 3,
        (forceable @ supply) / 2,
        left / 5,
        *(left == count for count in range(4)),
        np.array([len(layout) for layout in layouts]) / 2,
        # The leading opponent's progress, the opponents' prospects, and how much of what they need
        # I hold.
        their_left / 5,
        *(their_left == count for count in range(4)),
        len(view.tables[leader]) / 2,
        *np.sqrt(anyone[Guess.CAN_TAKE :] @ hidden),
        *np.sqrt(hands @ anyone[Guess.NEEDS :].T).T,
        fits_theirs @ supply / 2,
        *_time_and_rules(view, acts, waits),
        *_most_down(view, their_left - left, takeable @ supply, melded.sum(axis=1)),
        *_turn_order(view, waits, asked),
        *_by_seat(view, guesses, hidden),
        *np.sqrt(guesses[0, Guess.NEEDS :] @ parting.T * (acts == Act.GIVE)),
        # Their winning cards that may be in the stock, and those that I could take from them.
        np.sqrt(anyone[Guess.WINS_WITH] @ (hidden - anyone[Guess.HOLDS])),
        np.sqrt(takeable * supply @ anyone[Guess.WINS_WITH]),
    )
    return Features(cards, whole, replies_to(parting, asked, guesses))


def _turns_before_mine(view: View, move: Move) -> int:
    """If nobody takes the card that the move lets go, how many others turn one before I do."""
    assert view.player is not None
    if move.act not in (Act.TAKE, Act.PASS, Act.ALLOW):
        return 1  # no card can die, and the judge was fitted with this in place of a count
    source = view.player if move.act is Act.TAKE else view.source
    assert source is not None
    return (view.player - view.rules.after(source)) % view.rules.players


def _supply(guesses: Floats) -> Floats:
    """The chance that each unseen card will be offered to this player.

    A card that an opponent holds may still be thrown, and a card that they can take may reach them
    first.
    """
    kept = 0.85 * guesses[:, Guess.HOLDS]
    missed = (1 - 0.5 * guesses[:, Guess.CAN_TAKE] / (1 - kept)).clip(0)
    supply: Floats = ((1 - kept.sum(axis=0)).clip(0.1) * missed.prod(axis=0)).clip(0.02)
    return supply


def _time_and_rules(view: View, acts: NDArray[np.str_], waits: Ints) -> list[ArrayLike]:
    assert view.player is not None
    my_turns = np.ceil((view.stock_count - waits) / view.rules.players)
    can_swap = view.rules.card_shark and not view.cheated[view.player]
    others = view.rules.others(view.player)
    return [
        view.stock_count / 10 - 1,
        np.log1p(view.stock_count) - 2,
        *(view.stock_count == count for count in range(3)),
        (my_turns * view.rules.players - view.stock_count) / (1 + view.stock_count),
        view.rules.hand_size == 9,
        view.rules.hand_size == 8,
        can_swap * (acts != Act.SWAP),
        view.rules.card_shark and not all(view.cheated[other] for other in others),
        view.stock_top is not None,
    ]


def _most_down(view: View, lead: Floats, to_take: Floats, to_lay: Ints) -> list[ArrayLike]:
    """Features for most down: who leads on cards laid, and how many more I could lay."""
    facts: list[ArrayLike] = [
        1,
        lead / 3,
        lead > 0,
        lead == 0,
        lead >= -3,  # one meld would catch up
        *(ahead * 2 / (1 + view.stock_count) for ahead in (lead > 0, lead == 0)),
        np.sqrt(to_take),
        to_lay / 3,
    ]
    return [np.multiply(view.rules.most_down, fact) for fact in facts]


def _turn_order(view: View, waits: Ints, asked: NDArray[np.bool_]) -> list[ArrayLike]:
    several = view.rules.players > 2
    return [
        *(view.rules.players == count for count in PLAYER_COUNTS[1:]),
        *((waits == count) * several for count in range(MOST_OPPONENTS + 1)),
        asked.sum(axis=1) / 2 * several,
    ]


def _by_seat(view: View, guesses: Floats, hidden: Floats) -> Floats:
    """Features of each opponent: the next player, the one across, and the one before me.

    They are all zero at a table of two.
    """
    assert view.player is not None
    facts = np.zeros((MOST_OPPONENTS, 6), np.float32)
    if view.rules.players > 2:
        seats = [0, 2] if view.rules.players == 3 else [0, 1, 2]
        held = np.array([view.hand_counts[other] for other in view.rules.others(view.player)])
        facts[seats, 0], facts[seats, 1] = held / 5, 1 / (1 + held)
        facts[seats, 2:] = np.sqrt(guesses[:, Guess.CAN_TAKE :] @ hidden)
    return facts.ravel()


def replies_to(offers: Floats, asked: NDArray[np.bool_], guesses: Floats) -> Floats:
    """For each card on offer, the chances of what it does for the first opponent able to take it.

    Only the opponents marked in `asked` are offered the card. The first column is the chance that
    none of them can take it. Three columns follow for each opponent: that taking it hurts them,
    leaves them level, or helps them. The last is the chance that it wins for one of them.
    """
    replies = np.zeros((len(offers), REPLIES), np.float32)
    reaches = np.ones(len(offers), np.float32)
    for seat, theirs in enumerate(guesses):
        _, takes, loses, needs, wins = theirs @ offers.T * asked[:, seat]
        chances = np.stack([1 - takes, loses, takes - loses - needs, needs - wins, wins]).clip(0)
        chances *= reaches / chances.sum(axis=0)
        reaches = chances[0]
        replies[:, 1 + USES * seat : 1 + USES * (seat + 1)] = chances[1:-1].T
        replies[:, -1] += chances[-1]
    replies[:, 0] = reaches
    return replies


def _stack_features(shape: tuple[int, ...], *columns: ArrayLike) -> Floats:
    """Stack features along a new last axis, repeating any that are the same throughout."""
    stacked = np.empty((*shape, len(columns)), np.float32)
    for place, column in enumerate(columns):
        stacked[..., place] = column
    return stacked
