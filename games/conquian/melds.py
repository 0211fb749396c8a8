"""Sets, runs, and the ways to lay cards out in them."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from .cards import DECK, NUMBERS, Card, Suit

Meld = tuple[Card, ...]  # sorted
Layout = tuple[Meld, ...]  # one player's table, sorted

LONGEST_RUN = 8

SETS = tuple(
    tuple(Card(suit, number) for suit in suits)
    for number in NUMBERS
    for size in (3, 4)
    for suits in combinations(Suit, size)
)
RUNS = tuple(
    tuple(Card(suit, number) for number in NUMBERS[start : start + size])
    for suit in Suit
    for size in range(3, LONGEST_RUN + 1)
    for start in range(len(NUMBERS) - size + 1)
)
MELDS: tuple[Meld, ...] = tuple(sorted(SETS + RUNS))

_Starts = dict[Card, list[tuple[Meld, frozenset[Card]]]]  # melds, by their lowest card

_KNOWN = frozenset(MELDS)
_STARTING_WITH: _Starts = {
    card: [(meld, frozenset(meld)) for meld in MELDS if meld[0] == card] for card in DECK
}


def is_meld(cards: Iterable[Card]) -> bool:
    return tuple(sorted(cards)) in _KNOWN


def fits(card: Card, layout: Layout) -> list[Meld]:
    """The melds that the card extends without regrouping. Passing such a card can be forced."""
    return [meld for meld in layout if is_meld((*meld, card))]


def cards_in(layout: Layout) -> list[Card]:
    return [card for meld in layout for card in meld]


def count_broken(melds: Layout, regrouped: Layout) -> int:
    """How many of the melds no longer lie whole inside one meld."""
    return sum(not any(set(old) <= set(new) for new in regrouped) for old in melds)


def layouts(required: Iterable[Card], optional: Iterable[Card] = ()) -> Iterator[Layout]:
    """Every way to meld all the required cards with any of the optional ones, in a fixed order."""
    needed = frozenset(required)
    cards = needed.union(optional)
    possible = {
        card: [(meld, members) for meld, members in _STARTING_WITH[card] if members <= cards]
        for card in cards
    }
    usable = frozenset(card for melds in possible.values() for meld, _ in melds for card in meld)
    return _lay(usable, needed, possible) if needed <= usable else iter(())


# This is not nested in `layouts`, because a closure that calls itself is a reference cycle, which
# only the garbage collector frees.
def _lay(left: frozenset[Card], needed: frozenset[Card], possible: _Starts) -> Iterator[Layout]:
    if not left:
        yield ()
        return
    # The lowest card either starts a meld or stays out, so no layout comes up twice.
    lowest = min(left)
    for meld, members in possible[lowest]:
        if members <= left:
            for others in _lay(left - members, needed, possible):
                yield (meld, *others)
    if lowest not in needed:
        yield from _lay(left - {lowest}, needed, possible)
