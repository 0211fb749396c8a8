"""The Spanish faces."""

from games.deck import card
from games.deck.card import CENTRE, MIDDLE, use

COLOURS = {"o": "darkgoldenrod", "c": "red", "e": "blue", "b": "green"}
WASHES = {"o": "lemonchiffon", "c": "mistyrose", "e": "aliceblue", "b": "honeydew"}
PIPS = {"o": "coin", "c": "cup", "e": "sword", "b": "club"}
PLANTS = {"o": "marigold", "c": "maguey", "e": "cactus", "b": "nopal"}
SKINS = {"o": "tan", "c": "wheat", "e": "tan", "b": "peru"}

# La pinta: the number of gaps in the frame's top and bottom lines tells the suit.
GAPS = {"o": 0, "c": 1, "e": 2, "b": 3}
_GAP_WIDTH = 16


def face(number: int, suit: str) -> str:
    if number == 1:
        picture = use(f"ace-{suit}")
    elif number >= 10:
        picture = _court(number, suit)
    else:
        pips = _round_pips(number, suit) if suit in "oc" else _long_pips(number, suit)
        picture = card.sprig("gold" if suit == "o" else COLOURS[suit]) + pips
    return _frame(suit) + picture + card.index(str(number), f"mark-{suit}", COLOURS[suit])


def mark(suit: str) -> str:
    return use(f"mark-{suit}")


def _frame(suit: str) -> str:
    gaps = GAPS[suit]
    dash = (172 - gaps * _GAP_WIDTH) / (gaps + 1)
    line = f"m{_GAP_WIDTH} 0".join([f"h{dash:.4g}"] * (gaps + 1))
    sides = "M14 8Q8 8 8 14V294Q8 300 14 300M186 8Q192 8 192 14V294Q192 300 186 300"
    return f'<path d="M14 8{line}M14 300{line}{sides}" fill="none" stroke="{COLOURS[suit]}"/>'


def _round_pips(number: int, suit: str) -> str:
    scale = {2: 1.55, 3: 1.15, 7: 0.88 if suit == "c" else 0.95}.get(number, 0.95)
    return "".join(use(PIPS[suit], x, y, scale) for x, y in card.SPOTS[number])


def _long_pips(number: int, suit: str) -> str:
    pip = PIPS[suit]
    pair, trio = (CENTRE - 28, CENTRE + 28), (CENTRE - 39, CENTRE, CENTRE + 39)
    if number == 2:
        return use(f"long-{pip}", pair[0], MIDDLE) + use(f"long-{pip}", pair[1], MIDDLE, turn=180)
    if number == 3:
        # The middle one is reversed, so that hilts and knots interlock.
        return "".join(use(f"long-{pip}", x, MIDDLE, 0.95, 180 * (x == CENTRE)) for x in trio)
    columns = pair if number < 6 else trio
    odd = number % 2
    reach, scale = (79, 0.96) if odd else (70, 1.1 if number == 4 else 0.98)
    rows = "".join(
        use(pip, x, MIDDLE - reach, scale) + use(pip, x, MIDDLE + reach, scale, turn=180)
        for x in columns
    )
    return rows + (use(pip, CENTRE, MIDDLE, turn=90) if odd else "")


def _court(number: int, suit: str) -> str:
    scene = use("scene", fill=WASHES[suit])
    plant = use(PLANTS[suit], 31, 287)
    if number == 11:
        plant = use(PLANTS[suit], 72, 286, 0.75)
        rider = use(f"caballo-{suit}") + use(f"grip-{suit}", 169, 132, 0.9, fill=SKINS[suit])
        # A little smaller than drawn, so that the horse's head clears the suit's mark.
        figure = f'<g transform="translate(6 11)scale(.96)">{rider}</g>'
    else:
        name = "sota" if number == 10 else "rey"
        figure = use(f"{name}-{suit}", 114) + use(f"grip-{suit}", 166, 119, fill=SKINS[suit])
    return scene + plant + figure
