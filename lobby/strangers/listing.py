"""What the home page shows of everyone else: open tables, and true counts."""

from itertools import groupby
from typing import NamedTuple

from django.db.models import Case, Count, Q, When
from django.utils import timezone
from django.utils.safestring import SafeString

from games.board.regions import region, render
from games.conquian import HouseRules
from games.house_rules import as_form_data
from games.policies import AMONG_STRANGERS, POLICIES
from games.tables import presence
from games.tables.models import WAITING, Seat, Stage


class OpenTable(NamedTuple):
    slug: str
    host_id: str | None
    host: str  # the alias: strangers never see a name of one's own
    rules: HouseRules
    minutes: int
    taken: int = 1  # seats
    target: int = 0
    queued: bool = False  # its one player is looking for a stranger

    @property
    def rules_shown(self) -> str:
        return as_form_data(self.rules, self.target)


class Listing(NamedTuple):
    tables: tuple[OpenTable, ...]
    people: int  # seated at a table now
    games: int  # being played now

    def render(self, guest_id: str) -> SafeString:
        """Readers of one language share this markup, unless they host one of the tables."""
        mine = tuple(table.slug for table in self.tables if table.host_id == guest_id)
        return render(region("lobby/listing.html", listing=self, mine=mine))


def read_listing() -> Listing:
    """A table of strangers is listed while it has a free seat, and someone is keeping theirs."""
    now, holding = timezone.now(), presence.not_gone()
    waiting = Seat.objects.filter(table__kind__in=AMONG_STRANGERS, table__stage__in=WAITING)
    attended = waiting.filter(holding)
    seats = Seat.objects.filter(table__in=attended.values("table")).select_related("table", "guest")
    marked = seats.annotate(is_held=Case(When(holding, then=True), default=False))
    tables = []
    for row, group in groupby(marked.order_by("table", "position"), key=lambda seat: seat.table):
        # A stranger who has gone loses the seat to the next who comes.
        taken = [s for s in group if s.level or s.is_held or s.guest_id == row.host_id]
        host = next(seat.guest for seat in taken if seat.guest and seat.is_held)
        minutes = int((now - row.active_at).total_seconds() // 60)
        if len(taken) < row.players:
            about = row.rules, minutes, len(taken), row.target, POLICIES[row.kind].queued
            tables.append(OpenTable(row.slug, host.pk, host.alias, *about))
    present = Seat.objects.filter(present_until__gt=now, guest__isnull=False)
    counts = present.aggregate(
        people=Count("guest", distinct=True),
        games=Count("table", distinct=True, filter=Q(table__stage=Stage.PLAYING)),
    )
    return Listing(tuple(tables), **counts)
