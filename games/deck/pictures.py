"""Make the icons, the link preview and the picture of the deck: `python -m games.deck.pictures`.

Needs Playwright, and `chromium` on the PATH.
"""

import base64
import shutil
import struct

from playwright.sync_api import Browser, Route, sync_playwright

from games.deck import scenes
from games.deck.png import indexed_png
from games.deck.sheet import ROOT

_STATIC = ROOT / "static"
_BRAND = _STATIC / "brand"
# An external <use> needs an origin. Requests to this one are answered from disk.
_ORIGIN = "http://localhost/"

# The browser decodes its own screenshot, which saves depending on an imaging library.
_DECODE = """async png => {
    const image = await createImageBitmap(await (await fetch(`data:;base64,${png}`)).blob());
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const pixels = canvas.getImageData(0, 0, image.width, image.height).data;
    return btoa(Array.from(pixels, byte => String.fromCharCode(byte)).join(""));
}"""


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        favicon = _photograph(browser, scenes.favicon(), 32, 32)
        (_BRAND / "favicon.ico").write_bytes(_ico(favicon, 32))
        for size in (180, 192, 512):
            icon = _photograph(browser, scenes.icon(), size, size)
            (_BRAND / f"icon-{size}.png").write_bytes(icon)
        preview = _photograph(browser, scenes.preview(), 1200, 630)
        (_BRAND / "preview.png").write_bytes(_lightened(browser, preview, 1200))
        deck = _photograph(browser, scenes.deck(), 1496, 911)
        (ROOT / "docs" / "images" / "deck.png").write_bytes(_lightened(browser, deck, 1496))


def _photograph(browser: Browser, scene: str, width: int, height: int) -> bytes:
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
        return page.screenshot(omit_background=True)


def _lightened(browser: Browser, png: bytes, width: int) -> bytes:
    with browser.new_page() as page:
        pixels = page.evaluate(_DECODE, base64.b64encode(png).decode())
    return indexed_png(base64.b64decode(pixels), width)


def _ico(png: bytes, size: int) -> bytes:
    """An ICO file may hold a PNG as it is, after a 22-byte directory of one entry."""
    return struct.pack("<3H4B2H2I", 0, 1, 1, size, size, 0, 0, 1, 32, len(png), 22) + png


if __name__ == "__main__":
    main()
