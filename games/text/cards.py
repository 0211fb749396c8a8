"""The names of cards, in the reader's language and for the faces that they play with."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from games.conquian import Card

from .reader import cached, faces

SUITS = {
    "spanish": ("oros", "copas", "espadas", "bastos"),
    "french": (
        gettext_lazy("diamonds"),
        gettext_lazy("hearts"),
        gettext_lazy("spades"),
        gettext_lazy("clubs"),
    ),
}
COURTS: dict[str, dict[int, object]] = {
    "spanish": {10: "sota", 11: "caballo", 12: "rey"},
    "french": {10: gettext_lazy("jack"), 11: gettext_lazy("queen"), 12: gettext_lazy("king")},
}
FEMININE_IN_SPANISH = {"spanish": (10,), "french": (10, 11)}  # la sota; la jota, la reina
SPOKEN = {
    1: gettext_lazy("ace"),
    2: gettext_lazy("two"),
    3: gettext_lazy("three"),
    4: gettext_lazy("four"),
    5: gettext_lazy("five"),
    6: gettext_lazy("six"),
    7: gettext_lazy("seven"),
}


@cached
def card_label(card: Card) -> str:
    """The card's name for a screen reader: "seven of copas"."""
    number = SPOKEN.get(card.number) or COURTS[faces.get()][card.number]
    return _("%(number)s of %(suit)s") % {"number": number, "suit": SUITS[faces.get()][card.suit]}


@cached
def card_name(card: Card) -> str:
    """The card's name within a sentence: "the 7 of copas"."""
    return name_in_suit(card.number, str(SUITS[faces.get()][card.suit]))


def name_in_suit(number: int, suit: str) -> str:
    called = SPOKEN[1] if number == 1 else COURTS[faces.get()].get(number, number)
    parts = {"number": called, "suit": suit}
    if number in FEMININE_IN_SPANISH[faces.get()]:
        return pgettext("feminine", "the %(number)s of %(suit)s") % parts
    return pgettext("masculine", "the %(number)s of %(suit)s") % parts
