"""The rows of seats and watchers. Services call these with the table locked."""

from dataclasses import asdict, replace

from django.utils import timezone

from games.conquian import HouseRules
from games.guests.names import with_characters
from games.models import Guest, Happening, Seat, Table, Watcher

from . import notes, presence
from .reading import read
from .service import update
from .snapshot import Player, Snapshot


def add_guest(table: Snapshot, guest: Guest, *, invited: bool = False) -> Snapshot:
    """Seat a guest where they sat in the last hand, if that is free, or else in the first gap."""
    if table.watcher_for(guest.pk):
        Watcher.objects.filter(table=table.id, guest=guest).delete()
        table = read(table, pk=table.id)
    free = table.free_positions
    before = (p.position for p in table.last_players if p.guest_id == guest.pk)
    position = next((each for each in before if each in free), free[0])
    until = timezone.now() + presence.LEASE
    return _add(table, position=position, guest=guest, invited=invited, present_until=until)


def add_computer(table: Snapshot, position: int, level: str) -> Snapshot:
    return _add(table, position=position, level=level)


def add_arranged(table: Snapshot, position: int, guest: Guest, public_name: str) -> Snapshot:
    """Seat a guest who has not yet seen the table."""
    return _add(table, position=position, guest=guest, public_name=public_name)


def _add(table: Snapshot, **fields: object) -> Snapshot:
    players = (*table.players, Player.at(Seat.objects.create(table_id=table.id, **fields)))
    in_order = sorted(players, key=lambda player: player.position)
    return replace(table, players=with_characters(in_order))


def remove(table: Snapshot, why: Happening, *players: Player) -> Snapshot:
    """Free these players' seats, and note why. In a room, each person stays on as a watcher."""
    if not players:
        return table
    for seat in Seat.objects.filter(pk__in=[player.seat_id for player in players]):
        if seat.guest_id and table.policy.friends:
            until = seat.present_until
            Watcher.objects.create(table_id=table.id, guest_id=seat.guest_id, present_until=until)
        seat.delete()
    notes.add(table, why, *(player for player in players if player.guest_id))
    return replace_departed_host(read(table, pk=table.id))


def replace_departed_host(table: Snapshot) -> Snapshot:
    """Make the first person seated the host, if the host is no longer at the table."""
    if not table.people or table.member(table.host_id or ""):
        return table
    Seat.objects.filter(table=table.id).update(invited=False)  # they were the old host's friends
    table = replace(table, players=tuple(replace(p, invited=False) for p in table.players))
    return update(table, host_id=table.people[0].guest_id)


def resize(table: Snapshot, rules: HouseRules) -> Snapshot:
    """Change the rules. If they have fewer seats, the players close up in the same order."""
    if rules.players < table.rules.players:
        for position, player in enumerate(table.players):
            Seat.objects.filter(pk=player.seat_id).update(position=position)
    Table.objects.filter(pk=table.id).update(**asdict(rules))
    return read(table, pk=table.id)


def set_yes(table: Snapshot, player: Player, yes: bool) -> Snapshot:
    """Record whether a player wants the next hand."""
    Seat.objects.filter(pk=player.seat_id).update(wants_rematch=yes)
    players = (replace(p, wants_rematch=yes) if p == player else p for p in table.players)
    return replace(table, players=tuple(players))


def clear_yeses(table: Snapshot) -> Snapshot:
    if any(player.wants_rematch for player in table.players):
        Seat.objects.filter(table=table.id).update(wants_rematch=False)
    return replace(table, players=tuple(replace(p, wants_rematch=False) for p in table.players))
