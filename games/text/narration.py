"""A hand in plain words: what has happened, and what a move would do."""

from collections.abc import Callable, Sequence
from html import escape
from itertools import takewhile

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.conquian import Act, Card, Event, Move, View
from games.text.cards import card_name
from games.text.reader import cached

# Each act as told to the player who did it, and to anyone else. Secret acts name no card there.
TOLD = {
    Act.TURN: (gettext_noop("You turned %(card)s."), gettext_noop("%(name)s turned %(card)s.")),
    Act.PASS: (gettext_noop("You passed %(card)s."), gettext_noop("%(name)s passed %(card)s.")),
    Act.BURY: (gettext_noop("You passed %(card)s."), gettext_noop("%(name)s passed %(card)s.")),
    Act.TAKE: (gettext_noop("You took %(card)s."), gettext_noop("%(name)s took %(card)s.")),
    Act.THROW: (gettext_noop("You threw %(card)s."), gettext_noop("%(name)s threw %(card)s.")),
    Act.FORCE: (gettext_noop("You forced %(card)s."), gettext_noop("%(name)s forced %(card)s!")),
    Act.ALLOW: (
        gettext_noop("You did not force %(card)s."),
        gettext_noop("%(name)s did not force %(card)s."),
    ),
    Act.PEEK: (
        gettext_noop("You peeked: next comes %(card)s."),
        gettext_noop("%(name)s cheated, and peeked at the stock!"),
    ),
    Act.SWAP: (
        gettext_noop("You swapped %(card)s for %(drawn)s."),
        gettext_noop("%(name)s cheated, and swapped a card with the stock!"),
    ),
    Act.GIVE: (
        gettext_noop("You chose %(card)s for the cambio."),
        gettext_noop("%(name)s chose a card for the cambio."),
    ),
    Act.RECEIVE: (
        gettext_noop("You received %(card)s."),
        gettext_noop("%(name)s received a card."),
    ),
}
# In a replay the others' secret acts do name their cards.
REVEALED = {
    Act.PEEK: gettext_noop("%(name)s peeked, and saw %(card)s."),
    Act.SWAP: gettext_noop("%(name)s swapped %(card)s for %(drawn)s."),
    Act.GIVE: gettext_noop("%(name)s chose %(card)s for the cambio."),
    Act.RECEIVE: gettext_noop("%(name)s received %(card)s."),
}
TOOK_AND_THREW = (
    gettext_noop("You took %(card)s and threw %(drawn)s."),
    gettext_noop("%(name)s took %(card)s and threw %(drawn)s."),
)
NOTABLE = (Act.TAKE, Act.THROW, Act.FORCE, Act.PEEK, Act.SWAP)  # still news a few moves later
CHOSEN = (Act.PASS, Act.TAKE, Act.FORCE, Act.ALLOW, Act.PEEK, Act.SWAP, Act.GIVE)


def tell(events: Sequence[Event], reader: int | None, names: Sequence[str]) -> SafeString:
    """Every step of these events."""
    sentences = [_sentence(event, reader, names) for event in worth_telling(events)]
    return SafeString(escape(" ".join(sentences)))


def worth_telling(events: Sequence[Event]) -> tuple[Event, ...]:
    """A pass that kills the card is told once."""
    killed = {event.move for event in events if event.act is Act.BURY}
    return tuple(e for e in events if not (e.act is Act.PASS and e.move in killed))


def catch_up(
    view: View,
    names: Sequence[str],
    credited: Callable[[Event], Event] | None = None,
    recent: Sequence[Event] = (),
) -> str:
    """In short, all that matters of what has happened since the reader last acted.

    `credited` may give an event to another of the `names`, such as a stand-in. `recent` is
    `since_last_act`, for a caller that has it already.
    """
    events, sentences = worth_telling(recent or since_last_act(view)), list[str]()
    for index, original in enumerate(events):
        event = credited(original) if credited else original
        if event.act is Act.THROW:
            take = events[index - 1]
            told = _told(TOOK_AND_THREW, event.player == view.player, take.card, event.card)
            sentences[-1] = told % {"name": names[event.player]}
        elif event.act is Act.ALLOW and _was_let_off(view, original):
            sentences.append(_("You were let off %(card)s.") % {"card": _named(event.card)})
        elif (
            event.act in NOTABLE
            or (event.act is Act.RECEIVE and event.player == view.player)
            or (original is events[-1] and event.act is not Act.GIVE)
        ):
            sentences.append(_sentence(event, view.player, names))
    return " ".join(sentences)


def since_last_act(view: View) -> Sequence[Event]:
    """The events since the reader last acted, or for a watcher since the centre card came.

    The reader's own act is among them only until the next move is made.
    """
    acts = (Act.TURN, Act.TAKE) if view.player is None else CHOSEN
    mine = (e for e in reversed(view.history) if e.act in acts and view.player in (None, e.player))
    since = next((event.move for event in mine), 0)
    if view.player is not None and 0 < since < view.history[-1].move:
        since += 1
    return list(takewhile(lambda event: event.move >= since, reversed(view.history)))[::-1]


def _was_let_off(view: View, allow: Event) -> bool:
    """Whether the reader had passed that card, and this was the last who could have forced it."""
    if view.player != view.rules.after(allow.player):
        return False
    passes = (e for e in reversed(view.history) if e.act is Act.PASS and e.move < allow.move)
    return next(passes).player == view.player


def _sentence(event: Event, reader: int | None, names: Sequence[str]) -> str:
    own, others = TOLD[event.act]
    forms = own, REVEALED.get(event.act, others) if event.card else others
    told = _told(forms, event.player == reader, event.card, event.drawn)
    return told % {"name": names[event.player]}


@cached
def _told(forms: tuple[str, str], by_reader: bool, card: Card | None, drawn: Card | None) -> str:
    """A sentence with its name left blank, so that every table can share it from the cache."""
    own, others = forms
    blanks = {"name": "%(name)s", "card": _named(card), "drawn": _named(drawn)}
    return _(own if by_reader else others) % blanks


def _named(card: Card | None) -> str:
    return card_name(card) if card else ""


def listed(names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return _("%(others)s and %(last)s") % {"others": ", ".join(names[:-1]), "last": names[-1]}


def describe_move(move: Move, view: View) -> str:
    """A move as advice: "Take the 5 of copas and throw the rey of oros."."""
    match move.act:
        case Act.TAKE if move.card:
            sentence = _("Take %(centre)s and throw %(card)s.")
        case Act.TAKE:
            sentence = _("Take %(centre)s and win.")
        case Act.PASS:
            sentence = _("Pass %(centre)s.")
        case Act.FORCE:
            sentence = _("Force %(centre)s.")
        case Act.ALLOW:
            sentence = _("Do not force %(centre)s.")
        case Act.PEEK:
            sentence = _("Peek at the stock.")
        case Act.SWAP:
            sentence = _("Swap %(card)s with the stock.")
        case _:
            sentence = _("Give %(card)s.")
    return sentence % {"centre": _named(view.centre), "card": _named(move.card)}
