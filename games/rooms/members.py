"""Who belongs to a room, for code that has no snapshot of its table."""

from django.db.models import Q

from games.models import Table
from games.policies import AMONG_FRIENDS


def is_member(table_id: int, guest_id: str) -> bool:
    here = Q(seats__guest=guest_id) | Q(watchers__guest=guest_id)
    return Table.objects.filter(here, pk=table_id, kind__in=AMONG_FRIENDS).exists()
