"""Links that show a won match to anyone, under the names that its players had when it was made."""

from django.db.models import Q

from games import limits
from games.guests.models import Guest

from .models import WAITING, LinkedName, MatchLink, Stage, TableRow
from .table import Linked


def create(hand_id: int) -> Linked:
    """Make a link to the match that this hand won. The caller holds its table's lock."""
    link = MatchLink.objects.create(hand_id=hand_id)
    LinkedName.objects.bulk_create(
        LinkedName(link=link, guest=guest, name=guest.name or guest.alias)
        for guest in Guest.objects.filter(played__hand=hand_id)
    )
    return read(link)


def latest(hand_id: int) -> Linked | None:
    link = MatchLink.objects.filter(hand=hand_id).order_by("pk").last()
    return read(link) if link else None


def read(link: MatchLink) -> Linked:
    return Linked(link.slug, dict(link.names.values_list("guest", "name")))


def follow_rename(guest_id: str) -> None:
    """Make a new link to the guest's latest match, if it is still on their table to be shared.

    People often think of their name only when they are about to share a result. Links that have
    already been sent stay as they are. The caller holds the locks of the guest's open tables.
    """
    names = LinkedName.objects.filter(guest=guest_id).select_related("guest", "link__hand")
    row = names.order_by("pk").last()
    if row is None or row.name == (row.guest.name or row.guest.alias):
        return
    hand = row.link.hand
    table = TableRow.objects.filter(pk=hand.table_id, stage__in=[Stage.BETWEEN_HANDS, *WAITING])
    is_member = Q(seats__guest=guest_id) | Q(watchers__guest=guest_id)
    is_on_show = table.filter(is_member).exclude(hands__number__gt=hand.number).exists()
    if is_on_show and hand.match_links.count() < limits.LINKS_A_MATCH:
        create(hand.pk)
