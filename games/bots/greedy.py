"""The fixed baseline that every other player is measured against. Never change how it plays."""

from collections.abc import Collection
from random import Random

from games.conquian import DECK, MELDS, Act, Card, Layout, Move, Phase, View, fits
from games.conquian.melds import cards_in

_PARTNERS = {
    card: [set(meld) - {card} for meld in MELDS if len(meld) == 3 and card in meld] for card in DECK
}


def play(view: View, rng: Random) -> Move:
    """Always take, always force, lay as much as possible, and never cheat."""
    if view.phase is Phase.CAMBIO:
        return Move(Act.GIVE, least_promising(view, ()))
    if view.phase is Phase.REFUSED:
        return Move(Act.FORCE)
    if not (layouts := view.layouts()):
        return Move(Act.PASS)
    layout = max(layouts, key=lambda layout: len(cards_in(layout)))
    return Move.take(layout, least_promising(view, layout))


def least_promising(view: View, layout: Layout) -> Card | None:
    """The card to part with after laying this table, if any is left."""
    assert view.player is not None
    hand = set(view.hand) - set(cards_in(layout))
    theirs = [cards_in(view.tables[other]) for other in view.rules.others(view.player)]
    gone = set(view.dead).union(*theirs)
    return min(sorted(hand), key=lambda card: promise(card, hand, layout, gone), default=None)


def promise(card: Card, hand: Collection[Card], layout: Layout, gone: Collection[Card]) -> int:
    """Score a card by the melds that it extends, completes or could become part of."""
    points = 10 if fits(card, layout) else 0
    for partners in _PARTNERS[card]:
        if partners.isdisjoint(gone):
            points += (0, 3, 10)[len(partners.intersection(hand))]
    return points
