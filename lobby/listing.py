"""What the home page shows of everyone else: open tables, and true counts."""

from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.safestring import SafeString

from games.conquian import HouseRules
from games.models import Kind, Seat, Status
from games.text.parts import part

MOST_LISTED = 20


class OpenTable(NamedTuple):
    address: str
    host_id: str | None
    host: str  # the alias: strangers never see a name of one's own
    rules: HouseRules
    minutes: int


class Listing(NamedTuple):
    tables: tuple[OpenTable, ...]
    people: int  # seated at a table now
    games: int  # being played now

    def render(self, guest_id: str) -> SafeString:
        """The same markup for every reader of a language, but for a host's own table."""
        mine = tuple(table.address for table in self.tables if table.host_id == guest_id)
        return part("lobby/listing.html", listing=self, mine=mine)


def read_listing() -> Listing:
    now = timezone.now()
    present = Seat.objects.filter(present_until__gt=now, guest__isnull=False)
    hosts = present.filter(table__kind=Kind.LISTED, table__status=Status.WAITING)
    tables = tuple(
        OpenTable(
            seat.table.address,
            seat.guest_id,
            seat.guest.alias,
            seat.table.rules,
            minutes=int((now - seat.table.created_at).total_seconds() // 60),
        )
        for seat in hosts.select_related("table", "guest").order_by("table")[:MOST_LISTED]
        if seat.guest
    )
    counts = present.aggregate(
        people=Count("guest", distinct=True),
        games=Count("table", distinct=True, filter=Q(table__status=Status.PLAYING)),
    )
    return Listing(tables, **counts)
