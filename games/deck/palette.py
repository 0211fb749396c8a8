"""The deck's colours.

Drawings name each colour by the nearest CSS keyword, which keeps them readable. `sheet.py` replaces
the keyword with the exact colour given here.
"""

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
