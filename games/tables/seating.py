"""Opening a table, and coming to one: sitting down, watching, standing up."""

from dataclasses import asdict

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.conquian import HouseRules
from games.guests.identity import remember
from games.models import Guest, Kind, Seat, Status, Table, Watcher
from games.refusals import Refusal, TooMany

from . import presence, ready_check
from .hands import Start, participant
from .reading import load, read
from .service import seated, service, touch, update
from .snapshot import Player, Snapshot

MOST_WATCHERS = 30  # known by name at one table


@transaction.atomic
def open_table(*, host: Guest, kind: Kind, rules: HouseRules, target: int = 0) -> Snapshot:
    row = Table.objects.create(kind=kind, host=host, target=target, **asdict(rules))
    row.seats.create(position=0, guest=host, present_until=timezone.now() + presence.LEASE)
    return read(pk=row.pk)


@service()
def sit(*, table: Snapshot, guest: Guest, make_private: bool = False) -> None:
    """Take a free seat. The last one taken deals."""
    if table.player_for(guest.pk):
        raise Refusal(_("You already have a seat at this table."))
    if table.kind == Kind.LISTED and table.status == Status.WAITING and len(table.people) > 1:
        table = _without_absent_strangers(table)
    _check_free_seat(table)
    Watcher.objects.filter(table=table.id, guest=guest).delete()
    until = timezone.now() + presence.LEASE
    position = table.free_positions[0]
    Seat.objects.create(table_id=table.id, position=position, guest=guest, present_until=until)
    if make_private:
        update(table, kind=Kind.PRIVATE)
    rearranged(table)


@service()
def seat_computer(*, table: Snapshot, level: str, start: Start | None = None) -> None:
    """Give every free seat to the computer. If that leaves one person, nobody else may come."""
    _check_free_seat(table)
    Seat.objects.bulk_create(
        Seat(table_id=table.id, position=position, level=level) for position in table.free_positions
    )
    if table.kind != Kind.LESSON and len(table.people) == 1 and table.deal is None:
        update(table, kind=Kind.COMPUTER)
    rearranged(table, start)


@service()
def watch(*, table: Snapshot, guest: Guest) -> None:
    """Come to a private table without a seat. Safe to repeat."""
    if table.member(guest.pk):
        return
    if table.status in (Status.CLOSED, Status.CANCELLED):
        raise Refusal(_("This table has closed."))
    now = timezone.now()
    if len(table.watchers) >= MOST_WATCHERS:
        absent = Watcher.objects.filter(table=table.id, present_until__lt=now)
        if (longest_gone := absent.order_by("present_until").first()) is None:
            raise TooMany(
                _("This table already has %(count)s watchers.") % {"count": MOST_WATCHERS}
            )
        longest_gone.delete()
    Watcher.objects.create(table_id=table.id, guest=guest, present_until=now + presence.LEASE)


@service()
def stand_up(*, table: Snapshot, guest_id: str) -> None:
    player = seated(table, guest_id)
    check_between_hands(table)
    vacate(table, player)
    rearranged(table)


@service()
def hand_over(*, table: Snapshot, seat_id: int, guest: Guest) -> None:
    """Give a seat to another browser, with the hand in play. Finished hands stay behind."""
    if table.player_for(guest.pk):
        raise Refusal(_("You already have a seat at this table."))
    player = next((player for player in table.players if player.seat_id == seat_id), None)
    if player is None:
        raise Refusal(_("Someone else has already taken that seat."))
    Seat.objects.filter(pk=seat_id).update(guest=guest)
    Watcher.objects.filter(table=table.id, guest=guest).delete()
    if table.host_id == player.guest_id:
        update(table, host=guest)
    if table.deal and not table.deal.ending:
        participant(table.deal, player.position).update(guest=guest)


def rename(*, guest: Guest, **names: str) -> None:
    """Change a guest's `name`, `alias` or `portrait`, on any table that a browser may have open."""
    remember(guest, **names)
    now = timezone.now()
    is_open = Q(table__status=Status.PLAYING) | Q(table__seats__present_until__gt=now)
    seats = Seat.objects.filter(is_open, guest=guest.pk).values_list("table", flat=True)
    watching = Watcher.objects.filter(is_open, guest=guest.pk).values_list("table", flat=True)
    for table_id in sorted({*seats, *watching}):
        touch(table=load(pk=table_id))


def check_between_hands(table: Snapshot) -> None:
    if table.status == Status.PLAYING:
        raise Refusal(_("Finish this hand first."))
    if table.status not in (Status.WAITING, Status.OVER):
        raise Refusal(_("This table has closed."))
    if not table.is_hosted:
        raise Refusal(_("The seats and rules of this table cannot change."))


def vacate(table: Snapshot, player: Player) -> None:
    """At a private table, whoever leaves a seat stays on to watch."""
    seat = Seat.objects.get(pk=player.seat_id)
    if player.guest_id and table.kind == Kind.PRIVATE:
        until = seat.present_until
        Watcher.objects.create(table_id=table.id, guest_id=player.guest_id, present_until=until)
    seat.delete()


def rearranged(before: Snapshot, start: Start | None = None) -> None:
    """After a change of seats or rules, the score starts again, and a table just filled deals."""
    update(
        before,
        status=Status.WAITING,
        match=F("match") + 1,
        active_at=timezone.now(),
        called_at=None,
    )
    table = read(before, pk=before.id)
    if before.free_positions and not table.free_positions and table.people:
        ready_check.deal_or_call(table, start)


def _check_free_seat(table: Snapshot) -> None:
    if table.status == Status.CANCELLED:
        raise Refusal(_("This table has closed."))
    if table.status != Status.WAITING or not table.free_positions:
        raise Refusal(_("Someone else has already taken that seat."))


def _without_absent_strangers(table: Snapshot) -> Snapshot:
    """Or the newcomer might be dealt in with people who sat down and went."""
    absent = Seat.objects.filter(table=table.id, level="").exclude(ready_check.holding_a_place())
    absent.exclude(guest=table.host_id).delete()
    return read(table, pk=table.id)
