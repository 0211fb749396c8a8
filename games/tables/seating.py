"""Coming to a table and leaving it: sitting down, watching and standing up."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Guest, Happening, Status, Watcher
from games.refusals import Refusal, TooMany

from . import lifecycle, presence, seats
from .bans import check_not_banned
from .hands import Start
from .service import check_open, seated, service
from .snapshot import Snapshot

MOST_WATCHERS = 30  # at one table


@service(restarts_clock=True)
def sit(
    *, table: Snapshot, guest: Guest, make_private: bool = False, invited: bool = False
) -> Snapshot:
    """Take a free seat. Strangers who have gone give up theirs, except for the host."""
    if table.player_for(guest.pk):
        raise Refusal(_("You already have a seat at this table."))
    check_not_banned(table, guest.pk)
    if table.policy.strangers and table.status == Status.WAITING and len(table.people) > 1:
        absent = [person for person in presence.gone(table) if person.guest_id != table.host_id]
        table = seats.remove(table, Happening.WAS_GONE, *absent)
    _check_free_seat(table)
    table = seats.add_guest(lifecycle.wait_for_players(table), guest, invited=invited)
    table = seats.replace_departed_host(table)
    return lifecycle.start_if_filled(lifecycle.make_private(table) if make_private else table)


@service(restarts_clock=True)
def seat_computer(*, table: Snapshot, level: str, start: Start | None = None) -> Snapshot:
    """Give every free seat of a new table to the computer, which deals the first hand."""
    for position in table.free_positions:
        table = seats.add_computer(table, position, level)
    return lifecycle.start_if_filled(table, start)


@service()
def watch(*, table: Snapshot, guest: Guest) -> None:
    """Come to a room without a seat. Safe to repeat."""
    if table.member(guest.pk):
        return
    check_not_banned(table, guest.pk)
    check_open(table)
    now = timezone.now()
    if len(table.watchers) >= MOST_WATCHERS:
        absent = Watcher.objects.filter(table=table.id, present_until__lt=now)
        longest_gone = absent.exclude(guest=table.host_id).order_by("present_until").first()
        if longest_gone is None:
            raise TooMany(
                _("This table already has %(count)s watchers.") % {"count": MOST_WATCHERS}
            )
        longest_gone.delete()
    Watcher.objects.create(table_id=table.id, guest=guest, present_until=now + presence.LEASE)


@service(restarts_clock=True)
def stand_up(*, table: Snapshot, guest_id: str) -> Snapshot:
    player = seated(table, guest_id)
    check_between_hands(table)
    return seats.remove(lifecycle.wait_for_players(table), Happening.STOOD_UP, player)


def check_between_hands(table: Snapshot) -> None:
    if table.status == Status.PLAYING:
        raise Refusal(_("Finish this hand first."))
    check_open(table)
    if not table.policy.hosted:
        raise Refusal(_("The seats and rules of this table cannot change."))


def _check_free_seat(table: Snapshot) -> None:
    check_open(table)
    if table.status != Status.WAITING or not table.free_positions:
        raise Refusal(_("Someone else has already taken that seat."))
