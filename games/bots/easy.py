"""The easy player: a novice. It borrows only to win, forgets the dead cards and misses things."""

from random import Random

from games.conquian import Act, Move, Phase, View
from games.conquian.melds import cards_in, count_broken

from .greedy import promise

# Each of these is a probability.
OVERLOOKS_TAKE = 0.2
OVERLOOKS_FORCE = 0.5
OVERLOOKS_PAIR = 0.4
PEEKS = 0.2


def play(view: View, rng: Random) -> Move:
    assert view.player is not None
    if view.phase is Phase.CAMBIO:
        return _add_card_to_give_up(view, Move(Act.GIVE), rng)
    if view.phase is Phase.REFUSED:
        return Move(Act.ALLOW if rng.random() < OVERLOOKS_FORCE else Act.FORCE)

    layouts = sorted(view.layouts(), key=lambda layout: -len(cards_in(layout)))
    if layouts and len(cards_in(layouts[0])) == view.rules.goal:
        return Move.take(layouts[0])
    if view.can_cheat and rng.random() < PEEKS:
        return Move(Act.PEEK)
    plain = [layout for layout in layouts if not count_broken(view.tables[view.player], layout)]
    if view.phase is Phase.FORCED or (plain and rng.random() >= OVERLOOKS_TAKE):
        return _add_card_to_give_up(view, Move.take((plain or layouts)[0]), rng)
    return Move(Act.PASS)


def _add_card_to_give_up(view: View, move: Move, rng: Random) -> Move:
    """Add the card to throw or give: usually a loose one, but at times one of a pair.

    A card of a whole meld is chosen only if there is no other.
    """
    hand = [card for card in view.hand if card not in cards_in(move.melds)]
    points = {card: promise(card, hand, move.melds, gone=()) for card in hand}
    limit = max(min(points.values()), 9 if rng.random() < OVERLOOKS_PAIR else 0)
    return move._replace(card=rng.choice([card for card in hand if points[card] <= limit]))
