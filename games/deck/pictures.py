"""Make every picture that is not an SVG: `python -m games.deck.pictures`.

Needs Playwright, and `chromium` on the PATH.
"""

import io
import re
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Route, sync_playwright

from games.deck import poster, scenes
from games.deck.sheet import ROOT

_STATIC = ROOT / "static"
_BRAND = _STATIC / "brand"
# An external <use> needs an origin. Requests to this one are answered from disk.
_ORIGIN = "http://localhost/"


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        favicon = _screenshot(browser, scenes.favicon(), 32, 32)
        favicon.save(_BRAND / "favicon.ico", sizes=[favicon.size])
        for size in (180, 192, 512):
            _save(_screenshot(browser, scenes.icon(), size, size), _BRAND / f"icon-{size}.png")
        _save(_screenshot(browser, scenes.preview(), 1200, 630), _BRAND / "preview.png")
        _make_rasters(browser)
        _save(_screenshot(browser, scenes.deck(), 1496, 911), ROOT / "docs" / "images" / "deck.png")


def _make_rasters(browser: Browser) -> None:
    """The parts of `poster.py`'s pictures. A running site has no browser to draw SVG with."""
    poster.RASTERS.mkdir(exist_ok=True)
    _screenshot(browser, scenes.backdrop(), *poster.SIZE).save(poster.RASTERS / "backdrop.webp")
    for name in re.findall(r'<symbol id="(\w+)"', (_STATIC / "deck/portraits.svg").read_text()):
        portrait = _screenshot(browser, scenes.portrait(name), poster.PORTRAIT, poster.PORTRAIT)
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


if __name__ == "__main__":
    main()
