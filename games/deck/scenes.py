"""The HTML pages that `pictures.py` takes screenshots of. URLs are relative to `static/`."""

from games.deck.card import NUMBERS, SUITS

_SARAPE = (
    "linear-gradient(#B9261C 0 9px, #D9701A 0 13px, #E3A81B 0 16px, #FBF5E6 0 18px,"
    " #2C7034 0 25px, #FBF5E6 0 27px, #E3A81B 0 30px, #D9701A 0 34px, #B9261C 0)"
)


def favicon() -> str:
    return '<img src="brand/logo.svg" style="display:block;width:100vw">'


def icon() -> str:
    """An opaque app icon, with the logo inside the circle (80% across) that launchers keep."""
    return (
        '<div style="display:grid;place-items:center;height:100vh;background:#4A2A18">'
        '<img src="brand/logo.svg" style="width:63vw"></div>'
    )


def preview() -> str:
    fan = "".join(
        _card(name, f"left:497px;top:300px;width:206px;rotate:{8 * place}deg")
        for place, name in enumerate(("1o", "10c", "11o", "12e", "7b"), start=-2)
    )
    return f"""
        <style>
          @font-face {{ font-family: Alegreya; src: url(fonts/alegreya-800.woff2) }}
          div, svg {{ position: absolute; text-align: center }}
          svg {{ transform-origin: 50% 1560px; filter: drop-shadow(-2px 3px 0 #0005) }}
        </style>
        <div style="inset:0;background:#3A2113"></div>
        <div style="inset:6px 0 auto;height:84px;
                    background:url(brand/papel-picado.svg) 0 0 / 720px"></div>
        <div style="inset:auto 0 0;height:43px;background:{_SARAPE}"></div>
        <div style="inset:92px 0 auto;font:138px/1 Alegreya;color:#FBF5E6">Manita</div>
        <div style="inset:218px 0 auto;font:60px/1 Alegreya;color:#E3A81B">Conquián</div>
        {fan}"""


def backdrop() -> str:
    """The cloth under its banners, for a result to be drawn on."""
    return f"""
        <style>div {{ position: absolute }}</style>
        <div style="inset:0;background:radial-gradient(#17595D, #0C383B)"></div>
        <div style="inset:6px 0 auto;height:84px;
                    background:url(brand/papel-picado.svg) 0 0 / 720px"></div>
        <div style="inset:auto 0 0;height:43px;background:{_SARAPE}"></div>"""


def portrait(name: str) -> str:
    return (
        '<svg viewBox="0 0 100 100" style="display:block;border-radius:14%">'
        f'<use href="deck/portraits.svg#{name}"/></svg>'
    )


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
