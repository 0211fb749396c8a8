"""Comings and goings in words: who left a hand or a seat, and who played in their place."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.models import Ending, Happening

_CLOSED_BY_HOST = gettext_noop("The host closed the table.")
_CLOSED_IDLE = gettext_noop("The table closed because nobody had used it for a long time.")
_NEW_RULES = gettext_noop("The rules have changed: they are in the menu.")
_NEW_SCORE = gettext_noop("The score has started again.")
_NEW_LINK = gettext_noop("The table has a new link. The old one lets nobody new in.")

# Each as told to the person that it happened to, and to anyone else.
TOLD = {
    Happening.RESIGNED: (gettext_noop("You resigned."), gettext_noop("%(name)s resigned.")),
    Happening.TIMED_OUT: (
        gettext_noop("You ran out of time."),
        gettext_noop("%(name)s ran out of time."),
    ),
    Happening.STAND_IN_CAME: (
        gettext_noop("A stand-in took over for you."),
        gettext_noop("A stand-in took over for %(name)s."),
    ),
    Happening.CAME_BACK: (gettext_noop("You came back."), gettext_noop("%(name)s came back.")),
    Happening.ENDED_HAND: (
        gettext_noop("You ended the hand, since its players had gone."),
        gettext_noop("%(name)s ended the hand, since its players had gone."),
    ),
    Happening.TOOK_CHARGE: (
        gettext_noop("You took charge of the table."),
        gettext_noop("%(name)s took charge of the table."),
    ),
    Happening.STOOD_UP: (gettext_noop("You stood up."), gettext_noop("%(name)s stood up.")),
    Happening.NEW_RULES: (_NEW_RULES, _NEW_RULES),
    Happening.NEW_SCORE: (_NEW_SCORE, _NEW_SCORE),
    Happening.NEW_LINK: (_NEW_LINK, _NEW_LINK),
    Happening.PUT_OUT: (
        gettext_noop("The host has put you out of this table."),
        gettext_noop("The host put %(name)s out."),
    ),
    Happening.UNSEATED: (
        gettext_noop("The person in charge freed your seat."),
        gettext_noop("The person in charge freed the seat of %(name)s."),
    ),
    Happening.MISSED_CALL: (
        gettext_noop("You did not answer in time when someone came, so you lost your seat."),
        gettext_noop("%(name)s did not answer in time, and lost their seat."),
    ),
    Happening.WAS_GONE: (
        gettext_noop("You were away when someone came to play, so you lost your seat."),
        gettext_noop("%(name)s was away, and lost their seat."),
    ),
    Happening.REPLACED: (
        gettext_noop("The others played on without you, and the computer took your seat."),
        gettext_noop("The computer took the seat of %(name)s."),
    ),
    Happening.HOST_CLOSED: (_CLOSED_BY_HOST, _CLOSED_BY_HOST),
    Happening.LEFT_IDLE: (_CLOSED_IDLE, _CLOSED_IDLE),
}


def tell(what: Happening, name: str, is_reader: bool) -> str:
    own, others = TOLD[what]
    return _(own if is_reader else others) % {"name": name}


def went_out(how: str, name: str, is_reader: bool) -> str:
    return tell(
        Happening.TIMED_OUT if how == Ending.CLAIMED else Happening.RESIGNED, name, is_reader
    )


def was_away(name: str, is_reader: bool) -> str:
    return _("You were away.") if is_reader else _("%(name)s was away.") % {"name": name}


def came_back(name: str, is_reader: bool) -> str:
    return tell(Happening.CAME_BACK, name, is_reader)


def stand_in_for(name: str, is_reader: bool) -> str:
    """A stand-in's name, to begin a sentence with."""
    return _("Your stand-in") if is_reader else _("The stand-in for %(name)s") % {"name": name}
