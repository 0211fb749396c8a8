"""The list of open tables, which the home page shows, and so does the page of anyone who waits."""

from itertools import groupby
from typing import Any, NamedTuple, Self

from django.db.models import Case, Count, Q, When
from django.utils import timezone
from django.utils.safestring import SafeString

from games.board.regions import region, render
from games.conquian import HouseRules
from games.house_rules import as_form_data
from games.live import live_tables
from games.live.socket import Feed
from games.policies import Kind
from games.runtime.database import query
from games.tables import presence
from games.tables.models import WAITING, Seat, Stage


class OpenTable(NamedTuple):
    slug: str
    seated: tuple[str | None, ...]  # a guest for each seat that is taken, or None for the computer
    host: str  # the alias: strangers never see a name of one's own
    rules: HouseRules
    target: int
    minutes: int

    @property
    def rules_shown(self) -> str:
        return as_form_data(self.rules, self.target)


def open_tables() -> tuple[OpenTable, ...]:
    """A table of strangers is listed while it has a free seat, and someone is keeping theirs."""
    now, holding = timezone.now(), presence.not_gone()
    attended = Seat.objects.filter(holding, table__kind=Kind.LISTED, table__stage__in=WAITING)
    seats = Seat.objects.filter(table__in=attended.values("table")).select_related("table", "guest")
    marked = seats.annotate(is_held=Case(When(holding, then=True), default=False))
    tables = []
    for row, group in groupby(marked.order_by("table", "position"), key=lambda seat: seat.table):
        # A stranger who has gone loses the seat to the next who comes.
        taken = [s for s in group if s.level or s.is_held or s.guest_id == row.host_id]
        host = next(seat.guest for seat in taken if seat.guest and seat.is_held)
        minutes = int((now - row.active_at).total_seconds() // 60)
        if len(taken) < row.players:
            seated = tuple(seat.guest_id for seat in taken)
            tables.append(OpenTable(row.slug, seated, host.alias, row.rules, row.target, minutes))
    return tuple(tables)


def others_than(guest_id: str, tables: tuple[OpenTable, ...]) -> tuple[OpenTable, ...]:
    return tuple(table for table in tables if guest_id not in table.seated)


class Listing(NamedTuple):
    tables: tuple[OpenTable, ...]
    people: int  # seated at a table now
    games: int  # being played now

    def context_for(self, guest_id: str) -> dict[str, Any]:
        mine = tuple(table.slug for table in self.tables if guest_id in table.seated)
        return {"listing": self, "tables": self.tables, "mine": mine}

    def render(self, guest_id: str) -> SafeString:
        """Readers of one language share this markup, unless they sit at one of the tables."""
        return _for_a_push(**self.context_for(guest_id))


def _for_a_push(**context: object) -> SafeString:
    """A socket has no token for the forms, so listing.js puts the page's own in their place."""
    return render(region("lobby/listing.html", csrf_token="none", **context))


def read_listing() -> Listing:
    present = Seat.objects.filter(present_until__gt=timezone.now(), guest__isnull=False)
    counts = present.aggregate(
        people=Count("guest", distinct=True),
        games=Count("table", distinct=True, filter=Q(table__stage=Stage.PLAYING)),
    )
    return Listing(open_tables(), **counts)


class OthersFeed(Feed):
    """Everyone else who waits, for as long as the table of this page is waiting too."""

    shown: tuple[OpenTable, ...] | None = None

    async def sync(self) -> None:
        self.shown = None

    @classmethod
    async def refresh(cls, feeds: list[Self]) -> None:
        at = ((feed, live_tables.by_slug.get(feed.socket.slug)) for feed in feeds)
        if waiting := [feed for feed, live in at if live and live.table.stage in WAITING]:
            tables = await query(open_tables)
            for feed in waiting:
                await feed.show(others_than(feed.socket.guest.pk, tables))

    async def show(self, others: tuple[OpenTable, ...]) -> None:
        if others != self.shown:
            self.shown = others
            with self.socket.writing_for_reader():
                html = _for_a_push(tables=others, is_waiting=True)
            await self.socket.push(others=html)
