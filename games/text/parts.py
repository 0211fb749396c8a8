"""Pieces of markup, cached by all that they are drawn from.

Three moves in four are passes, which leave most of a table looking as it did. Rendering only
the pieces that changed is what lets one process push hundreds of tables a second.
Whatever is one table's own, such as a name, goes into a blank, so that all tables share the piece.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from html import escape
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.text import cards as words

P = ParamSpec("P")
Text = TypeVar("Text", bound=str)

KEPT = 4096
BLANK = re.compile(r"<:(\w+)>")

Reader = tuple[str | None, str]  # language and faces
_fixed_reader: ContextVar[Reader | None] = ContextVar("fixed_reader", default=None)


def _reader() -> Reader:
    return _fixed_reader.get() or (get_language(), words.faces.get())


@contextmanager
def one_reader() -> Iterator[None]:
    """Ask for the language once for many pieces: asking costs more than finding one."""
    token = _fixed_reader.set(_reader())
    try:
        yield
    finally:
        _fixed_reader.reset(token)


def cached(write: Callable[P, Text]) -> Callable[P, Text]:
    """Cache by the arguments, which must be hashable, and by the reader's language and faces."""

    def written(reader: Reader, /, *args: Any, **kwargs: Any) -> Text:
        return write(*args, **kwargs)

    lookup: Callable[..., Text] = lru_cache(maxsize=0 if settings.DEBUG else KEPT)(written)

    @wraps(write)
    def for_reader(*args: P.args, **kwargs: P.kwargs) -> Text:
        return lookup(_reader(), *args, **kwargs)

    return for_reader


@cached
def part(template: str, **context: object) -> SafeString:
    return SafeString(re.sub(r"\s*\n\s*", " ", render_to_string(template, context)).strip())


def fill(frame: SafeString, **pieces: str) -> SafeString:
    """Put pieces into a part's `<:name>` blanks: a fraction of the cost of rendering it anew.

    Escaped text holds no `<`, so nothing that a guest writes can pass for a blank.
    """
    filled = list(_split(frame))
    for index in range(1, len(filled), 2):
        piece = pieces[filled[index]]
        filled[index] = piece if isinstance(piece, SafeString) else escape(piece)
    return SafeString("".join(filled))


@lru_cache(maxsize=KEPT)
def _split(frame: str) -> tuple[str, ...]:
    """Text and the names of blanks, by turns."""
    return tuple(BLANK.split(frame))
