"""A seat at an open table. Every other page keeps it, and brings its call."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Any, NamedTuple, Self

from django import template
from django.db import Error as DatabaseFault
from django.db.models import Count, Q, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from games.board import notes
from games.guests.identity import stored_guest_of
from games.house_rules import as_form_data
from games.live.socket import Feed
from games.policies import Kind
from games.runtime.database import query
from games.tables import presence
from games.tables.joining import playing_strangers
from games.tables.models import WAITING, Happening, Note, Seat, Stage
from games.tables.reading import read_many

from .listing import open_tables, others_than

PAGE_LEASE = timedelta(seconds=60)  # a page with no scripts cannot renew it
LOST_TOLD_FOR = timedelta(days=1)
register = template.Library()


class KeptSeat(NamedTuple):
    slug: str
    seat_id: int = 0  # only while a page has to keep it
    called: bool = False  # so that it will be lost unless they answer
    wanted: bool = False  # the others are ready to play
    between_hands: bool = False
    in_play: bool = False
    has_company: bool = False
    others_wait: bool = False  # at other open tables
    lost_by: Happening | None = None
    rules_on_offer: str = ""  # if the seat that was lost is free again

    @property
    def why_lost(self) -> str:
        return notes.tell(self.lost_by, "", is_reader=True) if self.lost_by else ""


def of_guests(guest_ids: Collection[str]) -> dict[str, list[KeptSeat]]:
    """Each guest's kept seats, and those that they have lost, from the most urgent.

    Someone who is playing strangers has only that table, so that no call takes them from its clock.
    """
    found = defaultdict[str, list[KeptSeat]](list)
    for guest_id, kept in (*_held(guest_ids), *_lost(guest_ids)):
        found[guest_id].append(kept)
    for each in found.values():
        each.sort(key=lambda kept: (not kept.called, not kept.wanted, not kept.lost_by))
    playing = playing_strangers(guest_ids).items()
    return found | {guest: [KeptSeat(slug, in_play=True)] for guest, slug in playing}


def seats_of(guest_ids: Collection[str]) -> QuerySet[Seat]:
    """After a hand of two, a seat is kept only for someone who has said yes to the next."""
    is_kept = Q(table__players__gt=2) | Q(wants_rematch=True)
    is_held = Q(table__stage__in=WAITING) | is_kept & Q(table__stage=Stage.BETWEEN_HANDS)
    return Seat.objects.filter(is_held, guest__in=guest_ids, table__kind=Kind.LISTED)


def _held(guest_ids: Collection[str]) -> Iterator[tuple[str, KeptSeat]]:
    held = list(seats_of(guest_ids).select_related("table"))
    # Someone who waits at one table has moved on from any that is between hands.
    waiting = {seat.guest_id for seat in held if seat.table.stage in WAITING}
    held = [seat for seat in held if seat.table.stage in WAITING or seat.guest_id not in waiting]
    tables = {table.id: table for table in read_many([seat.table for seat in held])}
    listed = open_tables() if held else ()
    for seat in held:
        table = tables[seat.table_id]
        kept = KeptSeat(
            table.slug,
            seat.pk,
            called=table.stage == Stage.CALLING,
            wanted=table.wants(seat.guest_id),
            between_hands=table.stage == Stage.BETWEEN_HANDS,
            has_company=len(table.people) > 1,
            others_wait=bool(others_than(str(seat.guest_id), listed)),
        )
        yield str(seat.guest_id), kept


def _lost(guest_ids: Collection[str]) -> Iterator[tuple[str, KeptSeat]]:
    since = timezone.now() - LOST_TOLD_FOR
    lost = Note.objects.filter(guest__in=guest_ids, unread=True, made_at__gt=since)
    for note in lost.select_related("table").annotate(taken=Count("table__seats")).order_by("-pk"):
        row = note.table
        is_free = row.kind == Kind.LISTED and row.stage in WAITING and note.taken < row.players
        kept = KeptSeat(row.slug, lost_by=Happening(note.what))
        if is_free:
            kept = kept._replace(rules_on_offer=as_form_data(row.rules, row.target))
        yield str(note.guest_id), kept


def besides(seats: list[KeptSeat], slug: str) -> list[KeptSeat]:
    """Those at other tables. A table's own page keeps its seat, and tells of its loss."""
    return [kept for kept in seats if kept.slug != slug]


def keep_seats(seat_ids: Collection[int], lease: timedelta = PAGE_LEASE) -> None:
    """Record that the owner of these seats has opened another page."""
    for seat_id in seat_ids:
        presence.leave(seat_id)
        presence.mark_elsewhere([seat_id], lease)


@register.inclusion_tag("lobby/aside.html", takes_context=True)
def kept_seat(context: Any, table: str = "") -> dict[str, Any]:
    """Keep the reader's seats while they are on this page, and say so.

    On a table's page, `table` is its slug.
    """
    request = context["request"]
    with suppress(DatabaseFault):  # the page is still worth reading
        if guest := stored_guest_of(request):
            mine = besides(of_guests([guest.pk]).get(guest.pk, []), table)
            keep_seats([kept.seat_id for kept in mine if kept.seat_id])
            return {"kept": next(iter(mine), None), "table": table, "request": request}
    return {}


class KeptSeatFeed(Feed):
    """`?table=` is the slug of the table whose page this is, which keeps its own seat."""

    held: list[KeptSeat]
    last_slug = ""  # of the table where it last kept a seat

    async def open(self) -> None:
        self.table = self.socket.asked("table")
        self.held = self.mine_in(await query(of_guests, [self.socket.guest.pk]))
        await query(keep_seats, self.seat_ids, presence.LEASE)
        await self.sync()

    async def sync(self) -> None:
        kept = next(iter(self.held), None)
        if kept:
            self.last_slug = kept.slug if kept.seat_id else ""
        with self.socket.writing_for_reader():
            context = {"kept": kept, "last_slug": self.last_slug}
            html = render_to_string("lobby/kept_seat.html", context)
        await self.socket.push(**{self.aside or "html": html})

    @classmethod
    async def refresh(cls, feeds: list[Self]) -> None:
        found = await query(of_guests, {feed.socket.guest.pk for feed in feeds})
        for feed in feeds:
            if (held := feed.mine_in(found)) != feed.held:
                feed.held = held
                if not await feed.socket.close_if_someone_else():
                    await feed.sync()

    @classmethod
    async def after_beat(cls, feeds: list[Self]) -> None:
        if kept := [seat for feed in feeds if feed.socket.has_answered for seat in feed.seat_ids]:
            await query(presence.mark_elsewhere, kept)

    def mine_in(self, found: dict[str, list[KeptSeat]]) -> list[KeptSeat]:
        return besides(found.get(self.socket.guest.pk, []), self.table)

    @property
    def seat_ids(self) -> list[int]:
        return [kept.seat_id for kept in self.held if kept.seat_id]
