"""Recording what happens to people at a table, so that the news and the log can tell it."""

from dataclasses import replace

from games.guests.names import Someone
from games.models import Happening, Note

from .deal import Turn
from .reading import notes_of
from .snapshot import Snapshot

MOST_KEPT = 20  # for each table
LOST_SEAT = (
    *(Happening.UNSEATED, Happening.MISSED_CALL, Happening.WAS_GONE, Happening.REPLACED),
    *(Happening.PUT_OUT, Happening.HOST_CLOSED, Happening.LEFT_IDLE),
)


def add(table: Snapshot, what: Happening, *people: Someone | None) -> Snapshot:
    """Note that this happened to each of these people. None stands for the table itself."""
    if not people:
        return table
    hand, move = table.deal.turn if table.deal else Turn(0, 0)
    unread = what in LOST_SEAT and not table.policy.friends
    Note.objects.bulk_create(
        Note(table_id=table.id, guest_id=guest_id, what=what, hand=hand, move=move, unread=unread)
        for guest_id in (person.guest_id if person else None for person in people)
    )
    if oldest := table.notes[: max(0, len(table.notes) + len(people) - MOST_KEPT)]:
        Note.objects.filter(pk__in=[note.id for note in oldest]).delete()
    return replace(table, notes=notes_of(table.id))
