"""The template tags that any page may use.

Cards and icons are drawn from sprite sheets. One sheet holds the whole deck, so that no request for
an image can give a card away.
"""

import re
import secrets
from collections.abc import Container, Iterable
from contextlib import suppress
from datetime import date, datetime
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from django import template
from django.conf import settings
from django.db import Error as DatabaseFault
from django.template.base import Parser, Token
from django.templatetags.i18n import do_translate
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.bots.skill import accuracy
from games.conquian import Card, parse_card
from games.conquian.cards import NUMBERS
from games.days import ZONE
from games.guests.identity import stored_guest_of
from games.links import qr_code, reach, with_language
from games.text.cards import SUITS, card_label, name_in_suit
from games.text.reader import cached, faces

register = template.Library()
FIXED = re.compile(r"""translate ("[^"]*"|'[^']*')""")  # with no variable, filter or `as`


@register.simple_tag
def card(card: Card | str, mark: str = "") -> SafeString:
    """Draw a card that is not a button: `{% card "7o" %}`. `mark` is a CSS class."""
    card = parse_card(card) if isinstance(card, str) else card
    return _card(card, mark)


@register.simple_tag
def cards(many: Iterable[Card], marked: Card | None = None, mark: str = "") -> SafeString:
    """Draw several cards, far more quickly than a loop in a template. One can have a `mark`."""
    return SafeString("".join(_card(each, mark if each == marked else "") for each in many))


@cached
def _card(card: Card, mark: str) -> SafeString:
    return format_html(
        '<span class="{}" role="img" data-card="{}" aria-label="{}">{}</span>',
        f"card {mark}".strip(),
        str(card),
        card_label(card),
        face(card),
    )


@register.simple_tag
def card_buttons(
    cards: Iterable[Card], pointed_out: Card | None, arrived: Card | None, feeding: Container[Card]
) -> SafeString:
    """Draw the cards in my hand. Those in `feeding` fit another player's meld."""
    buttons = (_button(c, c == pointed_out, c == arrived, c in feeding) for c in cards)
    return SafeString(" ".join(buttons))


@cached
def _button(card: Card, is_pointed_out: bool, is_new: bool, feeds: bool) -> SafeString:
    return format_html(
        '<button type="button" class="{}" data-card="{}" aria-label="{}"'
        ' aria-disabled="true" tabindex="-1">{}{}</button>',
        "card" + " pointed-out" * is_pointed_out + " new" * is_new + " feeds" * feeds,
        str(card),
        card_label(card) + f", {_('New')}" * is_new,
        face(card),
        format_html('<small class="tag">{}</small>', _("New")) if is_new else "",
    )


@register.simple_tag
@cached
def card_names() -> SafeString:
    """The parts from which a script can name any card: see board.js."""
    numbers = "|".join(name_in_suit(number, "{suit}") for number in NUMBERS)
    suits = "|".join(map(str, SUITS[faces.get()]))
    return format_html(
        '<div id="names" hidden data-numbers="{}" data-suits="{}"></div>', numbers, suits
    )


@register.simple_tag
def face(card: Card | str) -> SafeString:
    """The bare picture of a card, or of "back"."""
    return _symbol(f"deck/{faces.get()}.svg", f"card-{card}")


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<span class="icon" aria-hidden="true">{}</span>', _symbol("icons.svg", name)
    )


@register.simple_tag
def portrait(name: str) -> SafeString:
    """Draw a portrait. The names "bean" and "pot" work too, as they share the portraits' sheet."""
    picture = _symbol("deck/portraits.svg", name)
    return format_html('<span class="portrait" aria-hidden="true">{}</span>', picture)


@cache
def _symbol(sheet: str, name: str) -> SafeString:
    return format_html('<svg><use href="{}#{}"/></svg>', static(sheet), name)


register.filter("label", card_label)


@register.simple_tag
def bundle(source: str) -> str:
    """The address of a file's bundle. With DEBUG on it is the source's, so edits show at once."""
    return static(source if settings.DEBUG else f"bundles/{PurePosixPath(source).name}")


@register.simple_tag
def table_files() -> list[str]:
    """What a table's page needs beyond any other page, the most urgent first."""
    others = (
        "vendor/idiomorph.min.js",
        f"deck/{faces.get()}.svg",
        "icons.svg",
        "deck/portraits.svg",
    )
    return [bundle("css/at-table.css"), bundle("js/table.js"), *map(static, others)]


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


@register.filter
def day_of(moment: datetime) -> date:
    """The day in Mexico City, as for the day's deals. In UTC, an evening there is tomorrow."""
    return timezone.localdate(moment, ZONE)


register.filter("accuracy", accuracy)


@register.simple_tag
def once() -> SafeString:
    """For a form that opens a table: see games/tables/opening.py."""
    return format_html('<input type="hidden" name="once" value="{}">', secrets.token_urlsafe(9))


register.filter(qr_code)
register.filter(reach)
register.filter(with_language)


@register.simple_tag(takes_context=True)
def wants_large_print(context: Any) -> bool:
    with suppress(DatabaseFault):  # the page is still worth reading
        guest = None if context.get("for_anyone") else stored_guest_of(context["request"])
        return bool(guest and guest.large_print)
    return False
