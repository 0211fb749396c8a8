"""Static files that the shared server has only during a browser test."""

from functools import cache

from axe_playwright_python.base import AXE_FILE_PATH
from django.conf import settings
from django.templatetags.static import static

from manita import asgi

AXE = f"{settings.STATIC_URL}axe.js"
SPRITES = ["deck/spanish.svg", "deck/french.svg", "deck/portraits.svg"]


def serve_axe(monkeypatch):
    """A browser keeps a file compiled from one page to the next, which halves the cost of axe."""
    monkeypatch.setitem(asgi.http.files, AXE, _served(AXE_FILE_PATH, AXE))


def serve_blank_pictures(monkeypatch):
    """A card has the same box with no picture on it, and a small part of the elements to style."""
    for address in map(static, SPRITES):
        monkeypatch.setitem(asgi.http.files, address, _served(_blank(), address))


@cache
def _blank():
    path = settings.DATA_DIR / "blank.svg"
    path.write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    return path


@cache
def _served(path, address):
    return asgi.http.get_static_file(str(path), address)
