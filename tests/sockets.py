"""A page's socket to a real server, without the page."""

import json
import re
import time
from html import escape

from websockets.sync.client import connect

TAG = re.compile(r"<(/?)(\w+)[^>]*>")


class Socket:
    def __init__(self, server, path, guest=None, language="en", query="", **options):
        headers = {"Cookie": f"guest={guest.token}"} if guest else {}
        address = f"{server.url.replace('http', 'ws')}/ws{path}?lang={language}{query}"
        options = {"origin": server.url, "proxy": None, **options}
        self.connection = connect(address, additional_headers=headers, **options)
        self.received = []

    def __enter__(self):
        self.connection.__enter__()
        return self

    def __exit__(self, *exception):
        self.connection.close()

    def send(self, fields):
        self.connection.send(json.dumps(fields) if isinstance(fields, dict) else fields)

    def next(self, key, where=lambda value: True):
        """That key of the next message that has it, answering beats on the way."""
        give_up = time.monotonic() + 60
        while time.monotonic() < give_up:
            message = json.loads(self.connection.recv(timeout=15))
            if not message:
                self.connection.send("{}")
                continue
            self.received.append(message)
            if key in message and where(message[key]):
                return message[key]
        raise AssertionError(f"no such {key} came")

    def board(self, version=0):
        """The next board at that version or later."""
        return self.next("html", lambda html: html and version_of(html) >= version)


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
