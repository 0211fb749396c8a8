"""Template tags for cards and icons, drawn from sprite sheets.

One sheet holds the whole deck, so that no request for an image can give a card away.
"""

from collections.abc import Container, Iterable
from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.conquian import Card, parse_card
from games.text.cards import card_label, card_name
from games.text.reader import cached, faces

register = template.Library()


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
    cards: Iterable[Card], pointed_out: Card | None, feeding: Container[Card]
) -> SafeString:
    """Draw the cards in my hand. Those in `feeding` fit another player's meld."""
    return SafeString(" ".join(_button(c, c == pointed_out, c in feeding) for c in cards))


@cached
def _button(card: Card, is_new: bool, feeds: bool) -> SafeString:
    return format_html(
        '<button type="button" class="{}" data-card="{}" data-name="{}" aria-label="{}"'
        ' aria-disabled="true" tabindex="-1">{}</button>',
        "card" + " new" * is_new + " feeds" * feeds,
        str(card),
        card_name(card),
        card_label(card),
        face(card),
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
