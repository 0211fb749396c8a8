"""Cards and icons, drawn from sprite sheets. One sheet holds the whole deck, so that no request
for an image can give a card away."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.conquian import Card, parse_card
from games.text import cards as words

register = template.Library()


@register.simple_tag
def card(card: Card | str, mark: str = "") -> SafeString:
    """A card that is only to be looked at: `{% card "7o" %}`. `mark` is a CSS class."""
    card = parse_card(card) if isinstance(card, str) else card
    return _card(card, mark, get_language(), words.faces.get())


@cache
def _card(card: Card, mark: str, language: str, faces: str) -> SafeString:
    return format_html(
        '<span class="{}" role="img" data-card="{}" aria-label="{}">{}</span>',
        f"card {mark}".strip(),
        str(card),
        words.card_label(card),
        face(card),
    )


@register.simple_tag
def face(card: Card | str) -> SafeString:
    """The bare picture of a card, or of "back"."""
    return _symbol(f"deck/{words.faces.get()}.svg", f"card-{card}")


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<span class="icon" aria-hidden="true">{}</span>', _symbol("icons.svg", name)
    )


@cache
def _symbol(sheet: str, name: str) -> SafeString:
    return format_html('<svg><use href="{}#{}"/></svg>', static(sheet), name)


register.filter("label", words.card_label)
register.filter("named", words.card_name)
