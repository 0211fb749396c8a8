"""Django's `{% translate %}`, except that a fixed sentence is looked up only once a language."""

import re

from django import template
from django.conf import settings
from django.template.base import Parser, Token
from django.templatetags.i18n import do_translate
from django.utils.translation import get_language

register = template.Library()

FIXED = re.compile(r"""translate ("[^"]*"|'[^']*')""")  # with no variable, filter or `as`


class OnceALanguage(template.Node):
    def __init__(self, sentence: template.Node) -> None:
        self.sentence = sentence
        self.written: dict[str | None, str] = {}

    def render(self, context: template.Context) -> str:
        if (language := get_language()) not in self.written:
            self.written[language] = self.sentence.render(context)
        return self.written[language]


@register.tag
def translate(parser: Parser, token: Token) -> template.Node:
    sentence = do_translate(parser, token)
    is_fixed = FIXED.fullmatch(token.contents) and not settings.DEBUG
    return OnceALanguage(sentence) if is_fixed else sentence
