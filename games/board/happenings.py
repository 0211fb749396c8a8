"""A table's notes in one reader's words: who resigned, stood up, or lost a seat."""

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.models import Guest
from games.tables.deal import Turn
from games.tables.notes import LOST_SEAT
from games.tables.snapshot import Noted, Snapshot
from games.text import absences


def lost_seat(table: Snapshot, guest: Guest) -> Noted | None:
    """The note of how this guest lost their seat, if they have not sat down since."""
    note = next((n for n in reversed(table.notes) if n.who.guest_id == guest.pk), None)
    return note if note and note.what in LOST_SEAT and not table.player_for(guest.pk) else None


def since(table: Snapshot, guest: Guest, turn: Turn) -> list[Noted]:
    """The notes from that turn on, and however old it is, that of the reader's lost seat."""
    lost = lost_seat(table, guest)
    return [note for note in table.notes if note.turn >= turn or note is lost]


def tell(table: Snapshot, guest: Guest, note: Noted) -> str:
    name = table.name_of(note.who, among_friends=table.member(guest.pk) is not None)
    return absences.tell(note.what, name, note.who.guest_id == guest.pk)


def line(table: Snapshot, guest: Guest, note: Noted) -> SafeString:
    """For a list. The page's script goes by the id to announce each note once."""
    return format_html('<span data-note="{}">{}</span>', note.id, tell(table, guest, note))
