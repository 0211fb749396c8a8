"""Moving a seat to another browser, as from a chat app's to one's own."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.guests.identity import lock_guest
from games.locks import lock_tables
from games.models import Guest, Kind, Table
from games.refusals import Refusal
from games.tables import seating
from games.tables.reading import read
from games.tables.service import seated
from games.tables.snapshot import Snapshot
from lobby.models import SeatLink, new_key

from .invitations import Expired

LIFETIME = timedelta(minutes=10)


@transaction.atomic
def issue(*, table: Snapshot, guest: Guest) -> SeatLink:
    """A new link, which voids the seat's last."""
    lock_tables(Table.objects.filter(pk=table.id))
    player = seated(read(table, pk=table.id), guest.pk)
    if not table.policy.seat_links:
        raise Refusal(
            _("A deal of the day stays with the guest who began it.")
            if table.kind == Kind.DAILY
            else _("A seat in a tournament stays with the guest who entered.")
        )
    fresh = {"key": new_key(), "expires_at": timezone.now() + LIFETIME}
    return SeatLink.objects.update_or_create(seat_id=player.seat_id, defaults=fresh)[0]


def find(key: str) -> SeatLink:
    live = SeatLink.objects.filter(key=key, expires_at__gt=timezone.now()).exclude(seat__guest=None)
    link = live.select_related("seat__guest", "seat__table").first()
    if link is None:
        raise _spent()
    return link


@transaction.atomic
def use(*, key: str, guest: Guest) -> Snapshot:
    link = find(key)
    if holder := link.seat.guest:  # a new browser goes by the names that the opponent knows
        guest.alias, guest.name, guest.portrait = holder.alias, holder.name, holder.portrait
    lock_guest(guest)  # which changes nothing of a guest who is already stored
    lock_tables(Table.objects.filter(pk=link.seat.table_id))
    find(key).delete()  # it may have been used meanwhile, or its seat may have lost its guest
    table = read(pk=link.seat.table_id)
    return seating.hand_over(table=table, seat_id=link.seat_id, guest=guest)


def void_all(guest: Guest) -> None:
    """Void the links to a guest's seats, which a browser that is now signed out may have made."""
    SeatLink.objects.filter(seat__guest=guest.pk).delete()


def _spent() -> Expired:
    return Expired(_("That link has been used or has expired. Make a new one at your table."))
