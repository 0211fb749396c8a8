"""What every card has: its size, its paper, its corner index, and where its pips fall."""

WIDTH, HEIGHT = 200, 308
SUITS = "oceb"
NUMBERS = (1, 2, 3, 4, 5, 6, 7, 10, 11, 12)

# The edge is dark enough to tell overlapping cards apart.
PAPER = '<rect x="1" y="1" width="198" height="306" rx="14" fill="ivory" stroke="darkkhaki"/>'

# The index takes the left margin, so pips are centred in what remains.
LEFT, CENTRE, RIGHT = 95, 125, 155
MIDDLE = HEIGHT // 2

_CORNERS = [(x, y) for x in (LEFT, RIGHT) for y in (72, 236)]
SPOTS = {
    2: [(CENTRE, 88), (CENTRE, 220)],
    3: [(RIGHT - 6, 60), (CENTRE, MIDDLE), (LEFT + 6, 248)],
    4: _CORNERS,
    5: [*_CORNERS, (CENTRE, MIDDLE)],
    6: [*_CORNERS, (LEFT, MIDDLE), (RIGHT, MIDDLE)],
    7: [*((x, y) for x in (LEFT, RIGHT) for y in (50, 188, 258)), (CENTRE, 119)],
}

# The left edge of each glyph. A 1 is narrow, so two digits still end within 40% of the width.
_GLYPH_LEFTS = {"10": (7, 42), "11": (8, 38), "12": (7, 42)}


def use(part: str, x: float = 0, y: float = 0, scale: float = 1, turn: int = 0, **ink: str) -> str:
    """Draw `part` with its origin at (x, y); `ink` is the fill or color that it inherits."""
    steps = [
        f"translate({x:g} {y:g})" if x or y else "",
        f"rotate({turn})" if turn else "",
        f"scale({scale:g})" if scale != 1 else "",
    ]
    attributes = {"href": f"#{part}", "transform": "".join(steps), **ink}
    written = " ".join(f'{name}="{value}"' for name, value in attributes.items() if value)
    return f"<use {written}/>"


def index(label: str, mark: str, colour: str) -> str:
    """The big number or letter in the top left corner, with the suit's mark under it."""
    lefts = _GLYPH_LEFTS.get(label, (15,))
    squeeze = 0.9 if len(label) > 1 else 1
    glyphs = "".join(
        f'<use href="#glyph-{glyph}" transform="matrix({squeeze} 0 0 1 {left} 18)"/>'
        for glyph, left in zip(label, lefts, strict=True)
    )
    return f'<g fill="{colour}" stroke="none">{glyphs}</g>' + use(mark, 14, 85, 0.44, fill=colour)


def sprig(colour: str) -> str:
    """A sprig for the margin under the index, so that a card of pips does not look lopsided."""
    return use("sprig", 35, 286, color=colour)
