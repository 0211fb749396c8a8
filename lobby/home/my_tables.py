"""The tables that a guest can go back to."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Case, Q, When
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.board.viewpoint import Viewpoint
from games.guests.models import Guest
from games.policies import AMONG_FRIENDS, kinds_where
from games.rooms.lines import unread_counts
from games.tables.models import WAITING, Seat, Stage, TableRow, Watcher
from games.tables.reading import read_many
from games.tables.table import Table
from games.text.narration import listed

MOST_ROOMS = 10  # between hands; and as many again where the guest has no seat
MOST_FINISHED = 2  # other tables between hands
FINISHED_FOR = timedelta(hours=1)


class MyTable(NamedTuple):
    table: Table
    name: str  # empty while nobody else is seated
    my_move: bool
    code: str
    is_seated: bool
    unread: int


def my_tables(guest: Guest) -> list[MyTable]:
    """Every unfinished table, the latest between hands, and the rooms where I have no seat.

    Those that await my move come first, then those with talk to read, then those with people.
    """
    found = _rows_to_list(guest)
    unread = unread_counts([row.pk for row in found if row.kind in AMONG_FRIENDS], guest)
    rows = [
        _describe(table, guest, row.code or "", unread.get(table.id, 0))
        for table, row in zip(read_many(found), found, strict=True)
    ]
    return sorted(
        rows, key=lambda row: (not row.my_move, not row.unread, row.table.against_computer)
    )


def _rows_to_list(guest: Guest) -> list[Any]:
    """The tables' rows, group by group and the latest first, each with its working `code`.

    They come from one query. With a query for each group, a table that changed meanwhile could be
    in two groups, or in none.
    """
    seated = Seat.objects.filter(guest=guest.pk).values("table")
    watched = Watcher.objects.filter(guest=guest.pk).values("table")
    now = timezone.now()
    may_play_on = kinds_where(lambda policy: policy.next_hand)
    lately = Q(active_at__gt=now - FINISHED_FOR, kind__in=may_play_on)
    between_hands = Q(stage=Stage.BETWEEN_HANDS) & (Q(kind__in=AMONG_FRIENDS) | lately)
    rows = TableRow.objects.filter(
        Q(stage__in=[*WAITING, Stage.PLAYING]) | between_hands,
        pk__in=seated.union(watched),
    ).annotate(
        code=Case(When(invitation__expires_at__gt=now, then="invitation__code")),
        is_watched=Q(pk__in=watched),
    )
    unfinished, rooms, without_a_seat, finished = [], [], [], []
    for row in rows.order_by("-active_at"):
        if row.is_watched:
            without_a_seat.append(row)
        elif row.stage != Stage.BETWEEN_HANDS:
            unfinished.append(row)
        elif row.kind in AMONG_FRIENDS:
            rooms.append(row)
        else:
            finished.append(row)
    return unfinished + rooms[:MOST_ROOMS] + without_a_seat[:MOST_ROOMS] + finished[:MOST_FINISHED]


def _describe(table: Table, guest: Guest, code: str, unread: int) -> MyTable:
    # The hand may have ended since the table's row was read.
    is_playing = table.stage == Stage.PLAYING and table.hand is not None
    my_move = is_playing and Viewpoint(table, guest).my_move
    is_seated = table.player_for(guest.pk) is not None
    return MyTable(table, _name(table, guest), my_move, code, is_seated, unread)


def _name(table: Table, guest: Guest) -> str:
    """What the table is for, or else who is there."""
    if table.policy.scripted:
        return _("Your first lesson")
    if table.hand and (deal := table.hand.daily):
        parts = {"number": deal.number, "day": date_format(deal.day, "MONTH_DAY_FORMAT")}
        return _("Deal of the day, %(day)s (%(number)s of 3)") % parts
    named = zip(table.players, table.names(among_friends=True), strict=True)
    return listed([player.labelled(name) for player, name in named if player.guest_id != guest.pk])
