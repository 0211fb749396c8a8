"""Why one move is better than another, as facts. The site puts them into words."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from games.conquian import Act, Card, Move, View

from . import hard, masks, reader
from .hard import Brain, Option
from .judge import Next
from .masks import PLACE, Floats, cards_of, fitting, laid, mask_of
from .reader import Guess
from .roads import find_roads

# A smaller gap between two guesses about the opponent is not worth a mention.
NOTABLE_WIN_RISK = 0.06
NOTABLE_TAKE_RISK = 0.2


class Kind(StrEnum):
    """Each comment says what a reason's `cards` and `number` hold."""

    WINS = auto()
    NOTHING_TO_TAKE = auto()  # the centre card
    ONLY_MOVE = auto()
    TURNS_WINNER = auto()  # the top of the stock
    FORCES_THROW = auto()  # how many cards the opponent holds
    WANTS_CARD = auto()  # the centre card
    FORCE_WOULD_HELP = auto()  # the centre card
    SWAPS_SPARE = auto()  # the card swapped
    DENIES_WIN = auto()  # the card held back, and the percent chance that it wins for them
    DENIES_CARD = auto()  # the card held back, and the percent chance that they can take it
    KEEPS_OUTS = auto()  # the cards that would win
    NEARER = auto()  # how many cards the shortest road lacks
    KEEPS_DRAWS = auto()  # the cards that could be taken on a shortest road
    SETS_UP_FORCE = auto()  # the card thrown
    AVOIDS_FORCE = auto()  # the cards that can no longer be forced
    KEEPS_CARD = auto()  # the card kept
    STAYS_HIDDEN = auto()  # how many more cards stay in the hand
    BEST_CHANCES = auto()  # the expected score, in percent


class Reason(NamedTuple):
    kind: Kind
    cards: tuple[Card, ...] = ()
    number: int = 0


class Outlook(NamedTuple):
    """What a player could work out about the position after a move."""

    hand: int
    distance: int  # how many cards the shortest road lacks
    draws: int  # the cards that can be taken next on a shortest road
    needed: int  # the cards in hand that some shortest road uses
    forceable: int  # the unseen cards that could be forced, and are not wanted
    offered: Card | None


def outlook(view: View, move: Move) -> Outlook:
    assert view.player is not None
    layout, card, then, *_ = hard.position_after(view, move)
    table, unseen = laid(layout), masks.unseen(view)
    hand = mask_of(view.hand) & ~table & ~mask_of([card])
    roads = find_roads(table, hand, ~(table | hand | unseen), view.rules.goal)
    wanted = roads.used_at(roads.distance)
    return Outlook(
        hand=hand,
        distance=roads.distance,
        draws=wanted & roads.takeable,
        needed=wanted & hand,
        forceable=fitting(layout) & unseen & ~wanted if hand else 0,
        offered=card if then in (Next.THEY_CHOOSE, Next.CARDS_CROSS) else None,
    )


def why(view: View, best: Option, other: Move) -> Reason:
    """The weightiest fact that favours the best move over the other one."""
    fallback = Reason(Kind.BEST_CHANCES, number=round(100 * best.score))
    return _plain_reason(view, best.move) or next(_advantages(view, best.move, other), fallback)


def what_it_leaves(view: View, move: Move) -> Reason | None:
    """The cards to hope for after a move, whatever the other moves would leave."""
    ahead = outlook(view, move)
    kind = Kind.KEEPS_OUTS if ahead.distance == 1 else Kind.KEEPS_DRAWS
    return Reason(kind, cards_of(ahead.draws)) if ahead.draws else None


def _plain_reason(view: View, move: Move) -> Reason | None:
    """Some moves need no comparison."""
    assert view.player is not None
    if hard.wins(move):
        return Reason(Kind.WINS)
    if view.stock_top and hard.turns_winner(view, move):
        return Reason(Kind.TURNS_WINNER, (view.stock_top,))
    if move.act is Act.FORCE:
        return Reason(Kind.FORCES_THROW, number=view.hand_counts[1 - view.player])
    if move.act is Act.ALLOW and view.centre:
        offer = hard.if_allowed(view)
        wanted = offer and hard.best_move(offer).act is Act.TAKE
        return Reason(Kind.WANTS_CARD if wanted else Kind.FORCE_WOULD_HELP, (view.centre,))
    if move.act is Act.SWAP and move.card:
        return Reason(Kind.SWAPS_SPARE, (move.card,))
    return None


def _advantages(view: View, best: Move, other: Move) -> Iterator[Reason]:
    """Every way in which the best move beats the other, in the order that tends to matter."""
    assert view.player is not None
    good, bad = outlook(view, best), outlook(view, other)
    reading = reader.read(view, Brain.shipped().reader)[0]
    more_draws = good.distance == bad.distance and good.draws.bit_count() > bad.draws.bit_count()
    theirs = fitting(view.tables[1 - view.player]) if view.hand_counts[1 - view.player] else 0

    yield from _denial(Kind.DENIES_WIN, reading[Guess.WINS_WITH], NOTABLE_WIN_RISK, good, bad)
    if good.distance == 1 and (bad.distance > 1 or more_draws):
        yield Reason(Kind.KEEPS_OUTS, cards_of(good.draws))
    if good.distance < bad.distance:
        yield Reason(Kind.NEARER, number=good.distance)
    # A card that fits their melds is no gift when it can be forced on them.
    if not mask_of([bad.offered]) & theirs:
        yield from _denial(Kind.DENIES_CARD, reading[Guess.CAN_TAKE], NOTABLE_TAKE_RISK, good, bad)
    if more_draws:
        yield Reason(Kind.KEEPS_DRAWS, cards_of(good.draws))
    if (
        best.card
        and best.act is Act.TAKE
        and mask_of([best.card]) & theirs
        and bad.offered != best.card
    ):
        yield Reason(Kind.SETS_UP_FORCE, (best.card,))
    if good.forceable.bit_count() < bad.forceable.bit_count():
        yield Reason(Kind.AVOIDS_FORCE, cards_of(bad.forceable & ~good.forceable))
    if other.card and other.card != best.card and mask_of([other.card]) & good.needed:
        yield Reason(Kind.KEEPS_CARD, (other.card,))
    if best.act is other.act and (more := good.hand.bit_count() - bad.hand.bit_count()) > 0:
        yield Reason(Kind.STAYS_HIDDEN, number=more)


def _denial(
    kind: Kind, risks: Floats, notable: float, good: Outlook, bad: Outlook
) -> Iterator[Reason]:
    if bad.offered:
        risk = risks[PLACE[bad.offered]]
        if risk - (risks[PLACE[good.offered]] if good.offered else 0) >= notable:
            yield Reason(kind, (bad.offered,), 5 * round(20 * float(risk)))
