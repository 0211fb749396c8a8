"""A table's notes in words: who came and went, who played in their place, and what changed."""

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.guests.models import Guest
from games.tables.hand import Turn
from games.tables.models import Ending, Happening
from games.tables.seats import LOST_SEAT
from games.tables.table import Noted, Table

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
    Happening.HANDED_OVER: (
        gettext_noop("Your place has gone to another phone or app."),
        gettext_noop("%(name)s has gone on with another phone or app."),
    ),
    Happening.HANDED_BACK: (
        gettext_noop("Your place has come back to this phone."),
        gettext_noop("The place of %(name)s has gone back to the phone that had it before."),
    ),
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
}
# These happen to the table, and are told to everyone alike.
ANNOUNCED = {
    Happening.NEW_RULES: gettext_noop("The rules have changed: they are in the menu."),
    Happening.NEW_SCORE: gettext_noop("The score has started again."),
    Happening.NEW_LINK: gettext_noop("The table has a new link. The old one lets nobody new in."),
    Happening.TAKEN_DOWN: gettext_noop("Whoever runs this site removed what had been typed here."),
    Happening.HOST_CLOSED: gettext_noop("The host closed the table."),
    Happening.LEFT_IDLE: gettext_noop(
        "The table closed because nobody had used it for a long time."
    ),
}


def tell(what: Happening, name: str, is_reader: bool) -> str:
    if what in ANNOUNCED:
        return _(ANNOUNCED[what])
    own, others = TOLD[what]
    return _(own if is_reader else others) % {"name": name}


def went_out(how: str, name: str, is_reader: bool) -> str:
    return tell(
        Happening.TIMED_OUT if how == Ending.CLAIMED else Happening.RESIGNED, name, is_reader
    )


def stand_in_for(name: str, is_reader: bool) -> str:
    """A stand-in's name, to begin a sentence with."""
    return _("Your stand-in") if is_reader else _("The stand-in for %(name)s") % {"name": name}


def lost_seat(table: Table, guest: Guest) -> Noted | None:
    """The note of how this guest lost their seat, if they have not sat down since."""
    note = next((n for n in reversed(table.notes) if n.who.guest_id == guest.pk), None)
    return note if note and note.what in LOST_SEAT and not is_undone(table, note) else None


def is_undone(table: Table, note: Noted) -> bool:
    """Whether the guest who left a seat or a room in this note has since come back to it."""
    find = table.member if note.what is Happening.PUT_OUT else table.player_for
    return find(note.who.guest_id or "") is not None


def since(table: Table, guest: Guest, turn: Turn) -> list[Noted]:
    """The notes from that turn on, and however old it is, that of the reader's lost seat."""
    lost = lost_seat(table, guest)
    return [note for note in table.notes if note.turn >= turn or note is lost]


def tell_note(table: Table, guest: Guest, note: Noted) -> str:
    among_friends = table.member(guest.pk) is not None
    if note.what is Happening.PUT_OUT:  # the members knew them by name until that moment
        name = note.who.called(table.kind, among_friends=among_friends)
    else:
        name = table.name_of(note.who, among_friends=among_friends)
    return tell(note.what, name, note.who.guest_id == guest.pk)


def line(table: Table, guest: Guest, note: Noted) -> SafeString:
    """For a list. The page's script goes by the id to announce each note once."""
    return format_html('<span data-note="{}">{}</span>', note.id, tell_note(table, guest, note))
