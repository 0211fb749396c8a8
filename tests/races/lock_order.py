"""Every service takes its locks in the order of tables/service.py, so no two can deadlock."""

from games.guests.models import Browser, Guest, SignInLink
from games.practice.models import SolvedPuzzle
from games.rooms.models import Bookmark, Line
from games.tables.models import (
    Ban,
    HandRow,
    LinkedName,
    MatchWin,
    Note,
    Participant,
    Seat,
    TableRow,
    Watcher,
)
from lobby.handovers.models import Handover
from lobby.invitations.models import Invitation
from lobby.tournaments.models import Entrant, Pairing, Tournament

from .tracing import Row

ORDER = [Guest, Tournament, TableRow]
# The way from each other kind of row to the guest, tournament or table whose lock covers it.
TO_GUEST = dict.fromkeys([Browser, SignInLink, SolvedPuzzle, Note, LinkedName], "guest")
TO_TOURNAMENT = dict.fromkeys([Entrant, Pairing, Invitation, Handover], "tournament")
TO_TABLE = {
    **dict.fromkeys([Seat, Watcher, Note, HandRow, Invitation, Pairing], "table"),
    **dict.fromkeys([Ban, Bookmark, Line, MatchWin, Handover], "table"),
    Participant: "hand__table",
}


def covers():
    """The locks, for each row, of which a service must hold one before it writes that row."""
    found = {}
    for owner, ways in ((Guest, TO_GUEST), (Tournament, TO_TOURNAMENT), (TableRow, TO_TABLE)):
        for model, way in ways.items():
            for pk, owner_id in model.objects.values_list("pk", way):
                found.setdefault(Row(model, pk), set()).add(Row(owner, owner_id))
    for pk, guest_id in Participant.objects.exclude(hand__ending="").values_list("pk", "guest"):
        found[Row(Participant, pk)].add(Row(Guest, guest_id))
    return found


def ranks(rows):
    return sorted((ORDER.index(row.model), row.pk) for row in rows if row.model in ORDER)


def mistakes_in(step, covers):
    held, taken = ranks(step.held), ranks(step.taken)
    if held and taken and taken[0] < held[-1]:
        yield f"locks {set(step.taken)} after {set(step.held)}"
    if len(taken) > 1 and "ORDER BY" not in step.sql:
        yield f"locks {set(step.taken)} in no order"
    for row in step.taken:
        if row in covers and not covers[row] & step.held:
            yield f"writes {row} without {covers[row]}"


def mistakes(world, traces):
    world.restore()
    needed = covers()
    return [
        f"{name} {mistake}: {step.sql[:80]}"
        for name, steps in traces.items()
        for step in steps
        for mistake in mistakes_in(step, needed)
    ]
