"""Pieces of markup, cached by all that they are drawn from.

Three moves in four are passes, which leave most of a table looking as it did. Rendering only
the pieces that changed is what lets one process push hundreds of tables a second.
"""

import re
from functools import lru_cache

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from . import words


def part(template: str, **context: object) -> SafeString:
    """Render a template for the current reader. The context must be hashable."""
    return _render(template, get_language(), words.faces.get(), **context)


@lru_cache(maxsize=0 if settings.DEBUG else 8192)
def _render(template: str, language: str, faces: str, /, **context: object) -> SafeString:
    return SafeString(re.sub(r"\s*\n\s*", " ", render_to_string(template, context)).strip())
