"""The pages that `pictures` photographs. Their addresses are relative to `static/`."""

from games.deck.card import NUMBERS, SUITS

_SARAPE = (
    "linear-gradient(#B9261C 0 8px, #D9701A 0 12px, #E3A81B 0 16px, #FBF5E6 0 19px,"
    " #2C7034 0 25px, #22589C 0 31px, #DE3F82 0 35px, #B9261C 0)"
)


def favicon() -> str:
    return '<img src="brand/logo.svg" style="display:block;width:100vw">'


def icon() -> str:
    """Opaque, with the mark inside the circle that a launcher's mask leaves (80% across)."""
    return (
        '<div style="display:grid;place-items:center;height:100vh;background:#4A2A18">'
        '<img src="brand/logo.svg" style="width:68vw"></div>'
    )


def preview() -> str:
    fan = "".join(
        _card(name, f"left:745px;top:165px;width:226px;rotate:{turn}deg")
        for name, turn in (("7b", -23), ("12e", -11.5), ("11c", 0), ("10o", 11.5), ("1o", 23))
    )
    return f"""
        <style>
          @font-face {{ font-family: Alegreya; src: url(fonts/alegreya-800.woff2) }}
          div, svg {{ position: absolute }}
          svg {{ transform-origin: 50% 150%; filter: drop-shadow(-2px 3px 0 #0005) }}
        </style>
        <div style="inset:0;background:#3A2113"></div>
        <div style="inset:10px 0 auto;height:105px;
                    background:url(brand/papel-picado.svg) 0 0 / 900px"></div>
        <div style="inset:auto 0 0;height:43px;background:{_SARAPE}"></div>
        <div style="left:48px;top:225px;font:150px/1 Alegreya;color:#FBF5E6">Manita</div>
        <div style="left:54px;top:372px;font:82px/1 Alegreya;color:#E3A81B">Conquián</div>
        {fan}"""


def deck() -> str:
    cards = "".join(_card(f"{number}{suit}") for suit in SUITS for number in NUMBERS)
    return (
        '<div style="display:grid;grid-template-columns:repeat(10,1fr);gap:8px;padding:12px;'
        f'box-sizing:border-box;height:100vh;background:#3A2113">{cards}</div>'
    )


def _card(name: str, style: str = "") -> str:
    return (
        f'<svg viewBox="0 0 200 308" style="{style}">'
        f'<use href="deck/spanish.svg#card-{name}"/></svg>'
    )
