"""A hand in plain words: what has happened, and what is asked of the reader."""

from collections.abc import Sequence

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.conquian import Act, Card, Event, Move, Phase, View
from games.models import Ending
from games.text.cards import card_name
from games.text.parts import cached

# Each act as told to the player who did it, and to anyone else. Secret acts name no card there.
TOLD = {
    Act.TURN: (gettext_noop("You turned %(card)s."), gettext_noop("%(name)s turned %(card)s.")),
    Act.PASS: (gettext_noop("You passed %(card)s."), gettext_noop("%(name)s passed %(card)s.")),
    Act.BURY: (gettext_noop("You rejected %(card)s."), gettext_noop("%(name)s rejected %(card)s.")),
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
        gettext_noop("%(name)s received the other card."),
    ),
}
ASKED = {
    Phase.CAMBIO: gettext_noop("Cambio: you each give away one card, face down. Choose yours."),
    Phase.TURNED: gettext_noop("Take it or pass it across."),
    Phase.OFFERED: gettext_noop("Take it or reject it."),
    Phase.REFUSED: gettext_noop("It fits a meld! Force them to take it and throw?"),
    Phase.FORCED: gettext_noop("You must take it and throw a card."),
}
OPENING = (Act.GIVE, Act.RECEIVE, Act.TURN)  # all that comes before a player's first decision
AWAITED = {
    Phase.CAMBIO: gettext_noop("%(name)s is choosing a card for the cambio."),
    Phase.FORCED: gettext_noop("%(name)s must take it and throw a card."),
    Phase.REFUSED: gettext_noop("%(name)s may force it: it fits a meld."),
}


def tell(events: tuple[Event, ...], reader: int | None, names: tuple[str, ...]) -> SafeString:
    return escape(" ".join(_sentence(event, reader, names) for event in worth_telling(events)))


def _sentence(event: Event, reader: int | None, names: Sequence[str]) -> str:
    told = _told(event.act, event.player == reader, event.card, event.drawn)
    return told % {"name": names[event.player]}


@cached
def _told(act: Act, by_reader: bool, card: Card | None, drawn: Card | None) -> str:
    """The same at every table, since the name is left blank."""
    own, others = TOLD[act]
    return _(own if by_reader else others) % {
        "name": "%(name)s",
        "card": card_name(card) if card else "",
        "drawn": card_name(drawn) if drawn else "",
    }


def worth_telling(events: Sequence[Event]) -> tuple[Event, ...]:
    """A pass that kills the card is told once, as a rejection."""
    killed = {event.move for event in events if event.act is Act.BURY}
    return tuple(e for e in events if not (e.act is Act.PASS and e.move in killed))


def ask(view: View, names: Sequence[str]) -> str:
    assert view.to_move is not None
    if view.can_cheat and all(e.act in OPENING for e in view.history if e.player == view.player):
        return _("Take it or pass. Once a hand you may cheat: peek at the stock, or swap with it.")
    if view.my_move:
        return _(ASKED[view.phase])
    sentence = _(AWAITED[view.phase]) if view.phase in AWAITED else _("%(name)s is to move.")
    return sentence % {"name": names[view.to_move]}


def headline(ending: str, winner: int | None, reader: int | None, names: Sequence[str]) -> str:
    if winner is None:
        return _("A draw") if ending == Ending.DRAWN else _("No result")
    return _("You won!") if winner == reader else _("%(name)s won") % {"name": names[winner]}


def why_over(ending: str, winner: int | None, reader: int | None, names: Sequence[str]) -> str:
    """How a hand ended, unless a winning take says so itself."""
    if ending == Ending.DRAWN:
        return _("The stock ran out: tablas.")
    if winner is None:
        return _("The hand was left unplayed, and counts for nobody.")
    loser = 1 - winner
    if ending == Ending.RESIGNED:
        sentence = _("You resigned.") if loser == reader else _("%(name)s resigned.")
    elif ending == Ending.CLAIMED:
        sentence = _("You ran out of time.") if loser == reader else _("%(name)s ran out of time.")
    else:
        sentence = _("Every card is down. Conquián!")
    return sentence % {"name": names[loser]}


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
    return sentence % {
        "centre": card_name(view.centre) if view.centre else "",
        "card": card_name(move.card) if move.card else "",
    }
