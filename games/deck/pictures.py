"""Make every picture that is not an SVG: `python -m games.deck.pictures`.

Each is a screenshot of a scene in HTML, whose URLs are relative to `static/`. This needs
Playwright, and `chromium` on the PATH.
"""

import io
import re
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Route, sync_playwright

from games.deck import poster
from games.deck.card import NUMBERS, SUITS
from games.deck.sheet import ROOT

_STATIC = ROOT / "static"
_BRAND = _STATIC / "brand"
# An external <use> needs an origin. Requests to this one are answered from disk.
_ORIGIN = "http://localhost/"


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        favicon = _screenshot(browser, _favicon(), 32, 32)
        favicon.save(_BRAND / "favicon.ico", sizes=[favicon.size])
        for size in (180, 192, 512):
            _save(_screenshot(browser, _icon(), size, size), _BRAND / f"icon-{size}.png")
        _save(_screenshot(browser, _preview(), 1200, 630), _BRAND / "preview.png")
        _make_rasters(browser)
        _save(_screenshot(browser, _deck(), 1496, 911), ROOT / "docs" / "images" / "deck.png")


def _make_rasters(browser: Browser) -> None:
    """The parts of `poster.py`'s pictures. A running site has no browser to draw SVG with."""
    poster.RASTERS.mkdir(exist_ok=True)
    _screenshot(browser, _backdrop(), *poster.SIZE).save(poster.RASTERS / "backdrop.webp")
    for name in re.findall(r'<symbol id="(\w+)"', (_STATIC / "deck/portraits.svg").read_text()):
        portrait = _screenshot(browser, _portrait(name), poster.PORTRAIT, poster.PORTRAIT)
        portrait.save(poster.RASTERS / f"{name}.webp")


def _screenshot(browser: Browser, scene: str, width: int, height: int) -> Image.Image:
    def serve(route: Route) -> None:
        name = route.request.url.removeprefix(_ORIGIN).partition("#")[0]
        if name:
            route.fulfill(path=_STATIC / name)
        else:
            html = f'<!doctype html><meta charset="utf-8"><body style="margin:0">{scene}'
            route.fulfill(content_type="text/html", body=html)

    with browser.new_page(viewport={"width": width, "height": height}) as page:
        page.route("**/*", serve)
        page.goto(_ORIGIN, wait_until="networkidle")
        return Image.open(io.BytesIO(page.screenshot(omit_background=True)))


def _save(picture: Image.Image, path: Path) -> None:
    """Save in 256 colours, which is enough for flat artwork and makes a much smaller file."""
    picture.convert("RGB").quantize().save(path, optimize=True)


_SARAPE = (
    "linear-gradient(#B9261C 0 9px, #D9701A 0 13px, #E3A81B 0 16px, #FBF5E6 0 18px,"
    " #2C7034 0 25px, #FBF5E6 0 27px, #E3A81B 0 30px, #D9701A 0 34px, #B9261C 0)"
)


def _favicon() -> str:
    return '<img src="brand/logo.svg" style="display:block;width:100vw">'


def _icon() -> str:
    """An opaque app icon, with the logo inside the circle (80% across) that launchers keep."""
    return (
        '<div style="display:grid;place-items:center;height:100vh;background:#4A2A18">'
        '<img src="brand/logo.svg" style="width:63vw"></div>'
    )


def _preview() -> str:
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


def _backdrop() -> str:
    """The cloth under its banners, for a result to be drawn on."""
    return f"""
        <style>div {{ position: absolute }}</style>
        <div style="inset:0;background:radial-gradient(#17595D, #0C383B)"></div>
        <div style="inset:6px 0 auto;height:84px;
                    background:url(brand/papel-picado.svg) 0 0 / 720px"></div>
        <div style="inset:auto 0 0;height:43px;background:{_SARAPE}"></div>"""


def _portrait(name: str) -> str:
    return (
        '<svg viewBox="0 0 100 100" style="display:block;border-radius:14%">'
        f'<use href="deck/portraits.svg#{name}"/></svg>'
    )


def _deck() -> str:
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


if __name__ == "__main__":
    main()
