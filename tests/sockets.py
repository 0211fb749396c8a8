"""A page's socket, without the page."""

import json
import re
from contextlib import suppress
from html import escape

from websockets.sync.client import connect

from .clock import clock
from .servers import PAUSE, eventually

TAG = re.compile(r"<(/?)(\w+)[^>]*>")


class Page:
    """What a page's script makes of its socket. `html` is the board, with every push applied."""

    def __init__(self):
        self.received, self.html = [], ""

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def read(self):
        """The next message that is not a beat."""
        self.received.append(message := self._read())
        if "version" in message:
            self.html = patched(self.html, message)
        return message

    def next(self, key, where=lambda value: True):
        """That key of the next message that has it."""
        while key not in (message := self.read()) or not where(message[key]):
            pass
        return message[key]

    def board(self, version=0, where=lambda html: True):
        """The board after the next push that leaves it at that version or later."""
        self.next("version", lambda pushed: pushed >= version and where(self.html))
        return self.html


class Socket(Page):
    """One over the network. `Site.connect` makes one that costs less, and needs no server."""

    def __init__(self, server, path, guest=None, language="en", query="", **options):
        super().__init__()
        headers = {"Cookie": f"guest={guest.token}"} if guest else {}
        address = f"{server.url.replace('http', 'ws')}/ws{path}?lang={language}{query}"
        options = {"origin": server.url, "proxy": None, "legacy": True, **options}
        self.connection = connect(address, additional_headers=headers, **options)

    def close(self):
        self.connection.close()

    def send(self, fields):
        clock.tick(1 / 16)  # it takes a moment, as the rate limit expects
        self.connection.send(json.dumps(fields) if isinstance(fields, dict) else fields)

    def _read(self):
        return eventually(self._read_if_any, pause=0)

    def _read_if_any(self):
        with suppress(TimeoutError):
            if message := json.loads(self.connection.recv(timeout=PAUSE)):
                return message
            self.connection.send("{}")
        return None


def version_of(html):
    return int(re.search(r'data-version="(\d+)"', html)[1])


def cards_in(html):
    """Every card that the markup draws."""
    return set(re.findall(r"#card-(\d+[oceb])", html))


def patched(board, push):
    """The board after a push, as the page's script makes it."""
    if "html" in push:
        return push["html"]
    facts = "".join(f' data-{name}="{escape(value)}"' for name, value in push["facts"].items())
    board = re.sub(r'( data-[-\w]+="[^"]*")+', facts, board, count=1)
    for region in push["regions"]:
        name, id_ = re.match(r'<(\w+)[^>]*? id="([^"]+)"', region).groups()
        start, depth = board.rindex("<", 0, board.index(f' id="{id_}"')), 0
        for tag in TAG.finditer(board, start):
            depth += (tag[2] == name) * (-1 if tag[1] else 1)
            if not depth:
                break
        board = board[:start] + region + board[tag.end() :]
    return board
