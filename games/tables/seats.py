"""The rows of seats and watchers, and the notes that tell what happened to the people in them.

Services call these with the table locked.
"""

from dataclasses import asdict, replace

from django.utils import timezone

from games.conquian import HouseRules
from games.guests.models import Guest
from games.guests.names import Someone, with_characters

from . import presence
from .hand import Turn
from .models import Happening, Note, Seat, TableRow, Watcher
from .reading import notes_of, read
from .service import update
from .table import Player, Table

MOST_NOTES = 20  # for each table
LOST_SEAT = (
    *(Happening.UNSEATED, Happening.MISSED_CALL, Happening.WAS_GONE, Happening.REPLACED),
    *(Happening.PUT_OUT, Happening.HOST_CLOSED, Happening.LEFT_IDLE),
)


def add_guest(table: Table, guest: Guest, *, invited: bool = False) -> Table:
    """Seat a guest where they sat in the last hand, if that is free, or else in the first gap."""
    if table.watcher_for(guest.pk):
        Watcher.objects.filter(table=table.id, guest=guest).delete()
        table = read(table, pk=table.id)
    free = table.free_positions
    before = (p.position for p in table.last_players if p.guest_id == guest.pk)
    position = next((each for each in before if each in free), free[0])
    until = timezone.now() + presence.LEASE
    return _add(table, position=position, guest=guest, invited=invited, present_until=until)


def add_computer(table: Table, position: int, level: str) -> Table:
    return _add(table, position=position, level=level)


def _add(table: Table, **fields: object) -> Table:
    players = (*table.players, Player.at(Seat.objects.create(table_id=table.id, **fields)))
    in_order = sorted(players, key=lambda player: player.position)
    return replace(table, players=with_characters(in_order))


def remove(table: Table, why: Happening, *players: Player) -> Table:
    """Free these players' seats, and note why. In a room, each person stays on as a watcher."""
    if not players:
        return table
    for seat in Seat.objects.filter(pk__in=[player.seat_id for player in players]):
        if seat.guest_id and table.policy.friends:
            until = seat.present_until
            Watcher.objects.create(table_id=table.id, guest_id=seat.guest_id, present_until=until)
        seat.delete()
    note(table, why, *(player for player in players if player.guest_id))
    return replace_departed_host(read(table, pk=table.id))


def replace_departed_host(table: Table) -> Table:
    """Make the first person seated the host, if the host is no longer at the table."""
    if not table.people or table.member(table.host_id or ""):
        return table
    Seat.objects.filter(table=table.id).update(invited=False)  # they were the old host's friends
    table = replace(table, players=tuple(replace(p, invited=False) for p in table.players))
    return update(table, host_id=table.people[0].guest_id)


def resize(table: Table, rules: HouseRules) -> Table:
    """Change the rules. If they have fewer seats, the players close up in the same order."""
    if rules.players < table.rules.players:
        for position, player in enumerate(table.players):
            Seat.objects.filter(pk=player.seat_id).update(position=position)
    TableRow.objects.filter(pk=table.id).update(**asdict(rules))
    return read(table, pk=table.id)


def set_yes(table: Table, player: Player, yes: bool) -> Table:
    """Record whether a player wants the next hand."""
    Seat.objects.filter(pk=player.seat_id).update(wants_rematch=yes)
    players = (replace(p, wants_rematch=yes) if p == player else p for p in table.players)
    return replace(table, players=tuple(players))


def clear_yeses(table: Table) -> Table:
    if any(player.wants_rematch for player in table.players):
        Seat.objects.filter(table=table.id).update(wants_rematch=False)
    return replace(table, players=tuple(replace(p, wants_rematch=False) for p in table.players))


def note(table: Table, what: Happening, *people: Someone | None) -> Table:
    """Note that this happened to each of these people. None stands for the table itself."""
    if not people:
        return table
    hand, move = table.hand.turn if table.hand else Turn(0, 0)
    unread = what in LOST_SEAT and not table.policy.friends
    Note.objects.bulk_create(
        Note(table_id=table.id, guest_id=guest_id, what=what, hand=hand, move=move, unread=unread)
        for guest_id in (person.guest_id if person else None for person in people)
    )
    if oldest := table.notes[: max(0, len(table.notes) + len(people) - MOST_NOTES)]:
        Note.objects.filter(pk__in=[note.id for note in oldest]).delete()
    return replace(table, notes=notes_of(table.id))


def dismiss_lost(guest_id: str) -> None:
    """Stop telling a guest of the seats that they have lost."""
    Note.objects.filter(guest=guest_id, unread=True).update(unread=False)
