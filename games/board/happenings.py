"""A table's notes in one reader's words: who resigned, stood up, or lost a seat."""

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.models import Guest, Happening
from games.tables.deal import Turn
from games.tables.notes import LOST_SEAT
from games.tables.snapshot import Noted, Snapshot
from games.text import absences


def lost_seat(table: Snapshot, guest: Guest) -> Noted | None:
    """The note of how this guest lost their seat, if they have not sat down since."""
    note = next((n for n in reversed(table.notes) if n.who.guest_id == guest.pk), None)
    return note if note and note.what in LOST_SEAT and not is_undone(table, note) else None


def is_undone(table: Snapshot, note: Noted) -> bool:
    """Whether the guest who left a seat or a room in this note has since come back to it."""
    find = table.member if note.what is Happening.PUT_OUT else table.player_for
    return find(note.who.guest_id or "") is not None


def since(table: Snapshot, guest: Guest, turn: Turn) -> list[Noted]:
    """The notes from that turn on, and however old it is, that of the reader's lost seat."""
    lost = lost_seat(table, guest)
    return [note for note in table.notes if note.turn >= turn or note is lost]


def tell(table: Snapshot, guest: Guest, note: Noted) -> str:
    among_friends = table.member(guest.pk) is not None
    if note.what is Happening.PUT_OUT:  # the members knew them by name until that moment
        name = note.who.called(table.kind, among_friends=among_friends)
    else:
        name = table.name_of(note.who, among_friends=among_friends)
    return absences.tell(note.what, name, note.who.guest_id == guest.pk)


def line(table: Snapshot, guest: Guest, note: Noted) -> SafeString:
    """For a list. The page's script goes by the id to announce each note once."""
    return format_html('<span data-note="{}">{}</span>', note.id, tell(table, guest, note))
