"""Who belongs to a room, for code that has no snapshot of its table."""

from django.db.models import Q

from games.models import Ban, Hand, Table
from games.policies import AMONG_FRIENDS
from games.tables.bans import PutOut


def is_member(table_id: int, guest_id: str) -> bool:
    here = Q(seats__guest=guest_id) | Q(watchers__guest=guest_id)
    return Table.objects.filter(here, pk=table_id, kind__in=AMONG_FRIENDS).exists()


def is_hidden_from(table: Table, guest_id: str) -> bool:
    return table.members_only and not is_member(table.pk, guest_id)


def check_may_replay(hand: Hand, guest_id: str) -> None:
    """A replay opens for whoever is sent it, but someone who was put out keeps only their own."""
    bans = Ban.objects.filter(table=hand.table_id, guest=guest_id)
    is_put_out = is_hidden_from(hand.table, guest_id) and bans.exists()
    if is_put_out and not hand.participants.filter(guest=guest_id).exists():
        raise PutOut
