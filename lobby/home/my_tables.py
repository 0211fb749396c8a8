"""The tables that a guest can go back to."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Case, Q, When
from django.utils import timezone

from games.board import Viewpoint
from games.models import Guest, Status, Table
from games.policies import AMONG_FRIENDS, kinds_where
from games.rooms.lines import unread_counts
from games.tables.reading import read_many
from games.tables.snapshot import Snapshot
from games.text.narration import listed

MOST_ROOMS = 10  # between hands; and as many again where the guest has no seat
MOST_FINISHED = 2  # other tables between hands
FINISHED_FOR = timedelta(hours=1)


class MyTable(NamedTuple):
    table: Snapshot
    company: str
    my_move: bool
    code: str
    is_seated: bool
    unread: int


def my_tables(guest: Guest) -> list[MyTable]:
    """Every unfinished table, the latest between hands, and the rooms where I have no seat.

    Those that await my move come first, then those with talk to read, then those with people.
    """
    code_works = Q(invitation__expires_at__gt=timezone.now())
    tables = Table.objects.annotate(code=Case(When(code_works, then="invitation__code")))
    mine = tables.filter(seats__guest=guest.pk).order_by("-active_at")
    watched = tables.filter(watchers__guest=guest.pk).order_by("-active_at")
    over = mine.filter(status=Status.OVER)
    lately = Q(active_at__gt=timezone.now() - FINISHED_FOR)
    may_play_on = kinds_where(lambda policy: policy.next_hand and not policy.friends)
    groups = (
        mine.filter(status__in=[Status.WAITING, Status.PLAYING]),
        over.filter(kind__in=AMONG_FRIENDS)[:MOST_ROOMS],
        watched.exclude(status__in=[Status.CLOSED, Status.CANCELLED])[:MOST_ROOMS],
        over.filter(lately, kind__in=may_play_on)[:MOST_FINISHED],
    )
    found = [row for group in groups for row in group]
    unread = unread_counts([row.pk for row in found if row.kind in AMONG_FRIENDS], guest)
    rows = [
        _describe(table, guest, row.code or "", unread.get(table.id, 0))
        for table, row in zip(read_many(found), found, strict=True)
    ]
    return sorted(
        rows, key=lambda row: (not row.my_move, not row.unread, row.table.against_computer)
    )


def _describe(table: Snapshot, guest: Guest, code: str, unread: int) -> MyTable:
    named = zip(table.players, table.names(among_friends=True), strict=True)
    company = listed(
        [player.labelled(name) for player, name in named if player.guest_id != guest.pk]
    )
    is_playing = table.status == Status.PLAYING
    my_move = is_playing and Viewpoint(table, guest).my_move
    return MyTable(table, company, my_move, code, table.player_for(guest.pk) is not None, unread)
