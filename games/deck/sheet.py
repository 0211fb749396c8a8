"""Composing a sprite sheet: a symbol for each card or portrait, and the parts that those use.

Pages reach a sheet through an external <use> under a strict Content-Security-Policy, so it holds
nothing but shapes with presentation attributes: no styles, text, gradients, masks or clips.
"""

import re
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

from games.deck import card, french, spanish
from games.deck.card import use

ROOT = Path(__file__).resolve().parents[2]
SHEETS = ROOT / "static" / "deck"
_PARTS = Path(__file__).parent / "parts"

# Set on every symbol, so that nothing is inherited from the page.
_PEN = 'fill="black" stroke="black" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'

# Drawings name each colour by the nearest CSS keyword, which keeps them readable. A sheet has the
# exact colour given here.
INKS = {
    "black": "#231A14",
    "ivory": "#FBF5E6",
    "white": "#FFFDF7",
    "red": "#B9261C",
    "maroon": "#821812",
    "hotpink": "#DE3F82",
    "blue": "#22589C",
    "navy": "#183D78",
    "skyblue": "#86B6E2",
    "green": "#2C7034",
    "darkgreen": "#1D5226",
    "seagreen": "#4C9460",
    "yellowgreen": "#93BE4E",
    "gold": "#E3A81B",
    "darkgoldenrod": "#8A5A00",
    "khaki": "#F8DA78",
    "darkorange": "#D9701A",
    "chocolate": "#B75A24",
    "sienna": "#7D431C",
    "burlywood": "#E0BE84",
    "darkkhaki": "#A88E62",
    "gainsboro": "#E6E2DA",
    "lightsteelblue": "#B7C3D0",
    "slategray": "#7C8088",
    # Skin.
    "wheat": "#F3CDA2",
    "tan": "#E5B080",
    "peru": "#D39A66",
    "salmon": "#E58A6C",
    # Washes behind the courts.
    "lemonchiffon": "#F8E3A4",
    "mistyrose": "#F7D5C4",
    "aliceblue": "#D3E2EA",
    "honeydew": "#DCE7BC",
}


def sheets() -> dict[Path, str]:
    """Where each sheet belongs, and what it should hold."""
    return {
        SHEETS / "spanish.svg": _sheet(_cards(spanish.face, spanish.mark)),
        SHEETS / "french.svg": _sheet(_cards(french.face, french.mark)),
        SHEETS / "portraits.svg": _sheet(_portraits()),
    }


def _cards(face: Callable[[int, str], str], mark: Callable[[str], str]) -> list[str]:
    size = f"{card.WIDTH} {card.HEIGHT}"
    return [
        *(
            _symbol(f"card-{number}{suit}", size, card.PAPER + face(number, suit))
            for suit in card.SUITS
            for number in card.NUMBERS
        ),
        _symbol("card-back", size, card.PAPER + use("back")),
        *(_symbol(f"suit-{suit}", "100 100", mark(suit)) for suit in card.SUITS),
    ]


def _portraits() -> list[str]:
    """A symbol for each portrait. The part `portrait-gallo` becomes the symbol `gallo`."""
    return [
        _symbol(part.removeprefix("portrait-"), "100 100", use(part))
        for part in _read_parts()
        if part.startswith("portrait-")
    ]


def _sheet(symbols: list[str]) -> str:
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg">',
        "<!-- Written by games.deck from games/deck/parts; do not edit. -->",
        "<defs>",
        *_parts_used_by("".join(symbols)),
        "</defs>",
        *symbols,
        "</svg>\n",
    ]
    return re.sub(r'\b(fill|stroke|color)="(?!none)([a-z]+)"', _with_exact_colour, "\n".join(lines))


def _symbol(name: str, size: str, drawing: str) -> str:
    return f'<symbol id="{name}" viewBox="0 0 {size}"><g {_PEN}>{drawing}</g></symbol>'


def _with_exact_colour(match: re.Match[str]) -> str:
    return f'{match[1]}="{INKS[match[2]]}"'


def _parts_used_by(drawing: str) -> list[str]:
    parts = _read_parts()
    used: set[str] = set()
    pending = [drawing]
    while pending:
        names = set(re.findall(r'href="#([^"]+)"', pending.pop())) - used
        used |= names
        pending += [parts[name] for name in names]
    return [parts[name] for name in sorted(used)]


def _read_parts() -> dict[str, str]:
    """Each top-level group of the files in `parts/`, by its id, on one line."""
    parts = {}
    for path in sorted(_PARTS.rglob("*.svg")):
        for group in ElementTree.parse(path).getroot():
            for element in group.iter():
                element.tag = element.tag.rpartition("}")[2]
                element.text = element.tail = None
            parts[group.attrib["id"]] = ElementTree.tostring(group, encoding="unicode")
    return parts
