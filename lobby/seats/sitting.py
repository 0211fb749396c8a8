"""Sitting down at someone else's table, by invitation or from the list."""

from django.utils.translation import gettext as _

from games.models import Guest, Status
from games.refusals import Forbidden, Refusal
from games.tables import presence, seating
from games.tables.snapshot import Snapshot

from . import places


def join(
    *, guest: Guest, table: Snapshot, make_private: bool = False, invited: bool = False
) -> Snapshot:
    after = seating.sit(table=table, guest=guest, make_private=make_private, invited=invited)
    if table.policy.strangers:
        places.dismiss_lost(guest.pk)
    return after


def join_invited(*, guest: Guest, table: Snapshot) -> Snapshot:
    """A listed table whose host has gone to send its code turns private, and so has no clock."""
    is_host_gone = table.policy.strangers and len(table.people) == 1 and bool(presence.gone(table))
    return join(guest=guest, table=table, make_private=is_host_gone, invited=True)


def join_or_watch(*, guest: Guest, table: Snapshot) -> Snapshot:
    """Whoever finds a room full stays to watch."""
    try:
        return join_invited(guest=guest, table=table)
    except Refusal as refusal:
        if not table.policy.friends or isinstance(refusal, Forbidden):
            raise
    return seating.watch(table=table, guest=guest)


def join_listed(*, guest: Guest, table: Snapshot) -> Snapshot:
    is_waiting = table.status == Status.WAITING and table.policy.strangers
    is_back = guest.pk in (table.host_id, *(player.guest_id for player in table.last_players))
    if is_waiting and not is_back and presence.gone(table) == table.people:
        raise Refusal(_("The host has left that table."))
    return join(guest=guest, table=table)
