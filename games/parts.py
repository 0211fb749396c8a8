"""Pieces of markup, cached by all that they are drawn from.

Three moves in four are passes, which leave most of a table looking as it did. Rendering only
the pieces that changed is what lets one process push hundreds of tables a second.
"""

import re
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from . import words

P = ParamSpec("P")

KEPT = 4096
BLANK = re.compile(r"<:(\w+)>")


def cached(write: Callable[P, SafeString]) -> Callable[P, SafeString]:
    """Cache by the arguments, which must be hashable, and by the reader's language and faces."""

    @lru_cache(maxsize=0 if settings.DEBUG else KEPT)
    def written(language: str, faces: str, /, *args: Any, **kwargs: Any) -> SafeString:
        return write(*args, **kwargs)

    @wraps(write)
    def for_reader(*args: P.args, **kwargs: P.kwargs) -> SafeString:
        return written(get_language(), words.faces.get(), *args, **kwargs)

    return for_reader


@cached
def part(template: str, **context: object) -> SafeString:
    return SafeString(re.sub(r"\s*\n\s*", " ", render_to_string(template, context)).strip())


def fill(frame: SafeString, **pieces: str) -> SafeString:
    """Put pieces into a part's `<:name>` blanks: a fraction of the cost of rendering it anew.

    Escaped text holds no `<`, so nothing that a guest writes can pass for a blank.
    """
    around = BLANK.split(frame)
    around[1::2] = (conditional_escape(pieces[name]) for name in around[1::2])
    return SafeString("".join(around))
