"""The French faces, which borrow their courts from the Spanish ones."""

from games.deck import card
from games.deck.card import use
from games.deck.spanish import SKINS, WASHES

COLOURS = {"o": "red", "c": "red", "e": "black", "b": "black"}
PIPS = {"o": "diamond", "c": "heart", "e": "spade", "b": "clover"}
LETTERS = {1: "A", 10: "J", 11: "Q", 12: "K"}

# The trousers and trim that go with each rider's jacket.
_TROUSERS = {
    "o": ("black", "gold"),
    "c": ("red", "gold"),
    "e": ("blue", "ivory"),
    "b": ("green", "gold"),
}


def face(number: int, suit: str) -> str:
    colour = COLOURS[suit]
    if number == 1:
        picture = use("wreath", 112, 178, 0.94, color=colour) + _pip(suit, 112, 178, 0.86)
    elif number >= 10:
        picture = _court(number, suit)
    else:
        picture = card.sprig("gold") + _pips(number, suit)
    return picture + card.index(LETTERS.get(number, str(number)), PIPS[suit], colour)


def mark(suit: str) -> str:
    return use(PIPS[suit], fill=COLOURS[suit])


def _pip(suit: str, x: float, y: float, scale: float, *, inverted: bool = False) -> str:
    """A pip centred on (x, y); the drawings have their origin in a corner."""
    half = -50 * scale if inverted else 50 * scale
    return use(PIPS[suit], x - half, y - half, scale, 180 * inverted, fill=COLOURS[suit])


def _pips(number: int, suit: str) -> str:
    spots = card.SPOTS[number]
    if number == 3:
        spots = [(card.CENTRE, y) for _, y in spots]
    scale = {2: 0.8, 3: 0.7}.get(number, 0.52)
    return "".join(_pip(suit, x, y, scale, inverted=y > 200) for x, y in spots)


def _court(number: int, suit: str) -> str:
    if number == 10:
        cloth, trim = _TROUSERS[suit]
        jack = use("standing-legs", fill=cloth, color=trim) + use(f"rider-{suit}")
        figure = f'<g transform="translate(-20 -11)scale(1.1)">{jack}</g>'
    elif number == 11:
        figure = use(f"sota-{suit}", 112) + use("crown", 112, 45, 0.85, color="red")
    else:
        figure = use(f"rey-{suit}", 112)
    hand = 135 if number == 10 else 119
    grip = use("grip-french", 164, hand, fill=SKINS[suit]) + _pip(suit, 164, hand - 28, 0.29)
    return use("scene", fill=WASHES[suit]) + figure + grip
