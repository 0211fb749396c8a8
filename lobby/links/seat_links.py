"""Moving a seat to another browser, as from a chat app's to one's own."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.guests.identity import remember
from games.models import Guest
from games.refusals import NotSeated, Refusal
from games.tables import seating
from games.tables.reading import load
from games.tables.snapshot import Snapshot
from lobby.models import SeatLink, new_key

from .invitations import Expired

LIFETIME = timedelta(minutes=10)


def issue(*, table: Snapshot, guest: Guest) -> SeatLink:
    """A new link, which voids the seat's last."""
    player = table.player_for(guest.pk)
    if player is None:
        raise NotSeated
    if table.deal and table.deal.daily:  # or its player could hand it on, and start it afresh
        raise Refusal(_("A deal of the day stays with the guest who began it."))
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
    if not SeatLink.objects.filter(key=key).delete()[0]:  # another browser was quicker
        raise _spent()
    if holder := link.seat.guest:  # a new browser goes by the names that the opponent knows
        guest.alias, guest.name, guest.portrait = holder.alias, holder.name, holder.portrait
    remember(guest)  # which changes nothing of a guest who is already stored
    table = load(pk=link.seat.table_id)
    return seating.hand_over(table=table, seat_id=link.seat_id, guest=guest)


def _spent() -> Expired:
    return Expired(_("That link has been used or has expired. Make a new one at your table."))
