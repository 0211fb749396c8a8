"""The examples on the rules page, kept as data so that tests can check each in the engine."""

from dataclasses import dataclass

from games.conquian import DECK, Card, Layout, Meld, Move, Suit, parse_card, parse_move
from games.conquian.melds import cards_in


def cards(text: str) -> Meld:
    return tuple(parse_card(word) for word in text.replace("-", " ").split())


def melds(text: str) -> Layout:
    return tuple(map(cards, text.split()))


@dataclass(frozen=True)
class Take:
    """One player's cards, the card in the centre, and what they do with it."""

    layout: Layout
    hand: Meld
    centre: Card
    move: Move

    @classmethod
    def of(cls, *, layout: str = "", hand: str, centre: str, move: str) -> "Take":
        return cls(melds(layout), cards(hand), parse_card(centre), parse_move(move))

    @property
    def moved(self) -> set[Card]:
        """The cards to highlight: the centre card, and those that move to meld with it."""
        (home,) = (set(meld) for meld in self.move.melds if self.centre in meld)
        return home.difference(cards_in(tuple(meld for meld in self.layout if home >= set(meld))))


SUITS = {suit.name.lower(): tuple(card for card in DECK if card.suit is suit) for suit in Suit}

MELDS = {
    "set": cards("4o-4c-4b"),
    "set_of_four": cards("12o-12c-12e-12b"),
    "run": cards("1e-2e-3e"),
    "run_over_the_gap": cards("6c-7c-10c-11c"),
}
NOT_MELDS = {"mixed_suits": cards("3o-4e-5o"), "round_the_corner": cards("11b-12b-1b")}

# A card that both players pass, and the one that is turned after it.
TURN = {"passed": parse_card("7b"), "next": parse_card("2o")}

# A round of three players: a card that the second player takes, her throw, and the card that is
# turned once the throw dies.
ROUND = {"turned": parse_card("3c"), "thrown": parse_card("12e"), "next": parse_card("6o")}

# The hand cards that go down come last, where no other card covers them.
TAKES = {
    "plain": Take.of(
        hand="2o 11o 12o 1c 7c 10e 3b 12b 5e 5b", centre="5o", move="take 5o-5e-5b throw 12b"
    ),
    "borrow": Take.of(
        layout="5o-5c-5e-5b",
        hand="2o 11o 12o 1c 10e 3b",
        centre="4b",
        move="take 5o-5c-5e 3b-4b-5b throw 10e",
    ),
    "borrow_too_much": Take.of(
        layout="5o-5e-5b",
        hand="2o 11o 12o 1c 7c 10e 3b",
        centre="4b",
        move="take 5o-5e 3b-4b-5b throw 10e",
    ),
    "forced": Take.of(
        layout="1c-2c-3c-4c 4b-5b-6b-7b",
        hand="6o 6e",
        centre="5c",
        move="take 1c-2c-3c-4c-5c 4b-5b-6b-7b throw 6e",
    ),
    "win": Take.of(
        layout="1c-2c-3c-4c 4b-5b-6b-7b",
        hand="6o 6e",
        centre="6c",
        move="take 1c-2c-3c-4c 4b-5b-6b-7b 6o-6c-6e",
    ),
}
