"""What this process remembers of the tables that it has sockets on. All of it can be read again."""

import asyncio
from collections.abc import Collection, Hashable
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from django.db import Error as DatabaseFault
from django.utils import timezone

from games.board.drawing import draw
from games.board.regions import Board, Outline
from games.computer import turn as computer
from games.guests.models import Guest
from games.rooms import lines
from games.runtime import background, pubsub
from games.runtime.database import query, write
from games.tables import attendance, presence
from games.tables.attendance import Attendance, attendance_at
from games.tables.models import WAITING, Stage, TableRow
from games.tables.reading import load, load_lately_read
from games.tables.table import Table
from games.text.reader import set_reader

from .socket import encode

if TYPE_CHECKING:
    from .table_feed import TableFeed


class Broadcast:
    """One state of a table, on its way to the sockets. Those who would see the same share work."""

    def __init__(self, table: Table, attendance: Attendance) -> None:
        self.table, self.attendance = table, attendance
        self._boards: dict[Hashable, Board] = {}
        self._messages: dict[Hashable, tuple[str, Outline | None]] = {}

    def state_for(self, guest_id: str) -> Hashable:
        """All that this reader's board depends on. Another player's pass ahead is no part of it."""
        table = self.table
        me = table.player_for(guest_id) if table.stage == Stage.PLAYING else None
        return table.revision, self.attendance, me and table.hand and table.hand.plans[me.position]

    def message_for(
        self, guest: Guest, language: str, since: Outline | None
    ) -> tuple[Outline, str]:
        """What a reader is to be shown, and the message that brings their page to it, if any."""
        audience = self._audience(guest, language)
        key = (audience, id(since))
        if key not in self._messages:
            # In a context of its own, so that the caller does not get this reader's language.
            message = Context().run(self._write, audience, guest, language, since)
            self._messages[key] = message, since  # `since` is kept so that its id is not reused
        return self._boards[audience].outline, self._messages[key][0]

    def _write(self, audience: Hashable, guest: Guest, language: str, since: Outline | None) -> str:
        set_reader(language, guest.faces)
        if audience not in self._boards:
            self._boards[audience] = draw(self.table, guest, self.attendance, since)
        content = _content(self._boards[audience], since)
        return encode(version=self.table.revision, **content) if content else ""

    def _audience(self, guest: Guest, language: str) -> Hashable:
        """A key that is equal for readers who would be drawn the same board."""
        table = self.table
        if (
            table.player_for(guest.pk)
            or table.is_heir(guest.pk)
            or table.stage in WAITING
            or guest.pk in self.attendance.in_charge
            or any(note.who.guest_id == guest.pk for note in table.notes)
        ):
            return object()
        return language, guest.faces, guest.sort, table.watcher_for(guest.pk) is None


@dataclass(eq=False)
class LiveTable:
    table: Table
    stays: presence.Presence = field(default_factory=dict)
    stays_read_at: float = 0.0
    talk: tuple[lines.Said, ...] = ()  # a room's talk
    feeds: set["TableFeed"] = field(default_factory=set)
    shown: tuple[int, Attendance] | None = None
    loading: asyncio.Lock = field(default_factory=asyncio.Lock)
    subscribed: bool = False
    repairing: bool = False

    async def subscribe(self) -> None:
        if self.feeds and not self.subscribed:
            self.subscribed = await pubsub.subscribe(self.table.id, self.hear)

    async def hear(self, message: pubsub.Message) -> None:
        """Every change reaches the pages through here, whichever process made it."""
        with suppress(DatabaseFault, TableRow.DoesNotExist):  # the next beat will catch up
            match message:
                case {"type": "changed", "changes": changes}:
                    await self.catch_up(changes, message.get("local"))
                case {"type": "presence", "local": presence.RollCall() as roll}:
                    await self.check_in(roll)
                case {"type": "presence"}:
                    await self.check_in()
                case {"type": "left", "guest": guest_id}:
                    # They may have left another process's socket, and be looking on one of ours.
                    await (self.look(guest_id) if guest_id in self.looking else self.check_in())
                case {"type": "lines"}:
                    await self.read_lines()
                case {"type": "talk"}:
                    for feed in list(self.feeds):
                        await feed.hear_talk(message)
                    await self.read_lines()
            await self.show()

    async def catch_up(self, changes: int, table: Table | None = None) -> None:
        """Come up to that many changes. One made in this process brings its `table` with it."""
        if table:
            self._adopt(table)
        elif changes > self.table.changes:
            async with self.loading:
                if changes > self.table.changes:
                    self._adopt(await query(load, self.table, pk=self.table.id))

    def _adopt(self, table: Table) -> None:
        before = self.table
        if table.changes > before.changes:
            self.table = table
            if _company(table) != _company(before):  # so who is present must be read again
                background.spawn(self.hear({"type": "presence"}))
                if self.talk:  # their authors may have been renamed, put out or forgotten
                    background.spawn(self.hear({"type": "lines"}))

    async def check_in(self, roll: presence.RollCall | None = None) -> None:
        """Read who is present, and catch up with any change that was missed."""
        table_id = self.table.id
        roll = roll or await query(presence.read, [self.table])
        if roll.read_at >= self.stays_read_at:  # one commit's readings come in any order
            self.stays, self.stays_read_at = roll.stays[table_id], roll.read_at
        await self.catch_up(roll.changes.get(table_id, 0))

    async def read_lines(self) -> None:
        """Read a room's talk again, and bring every page's list up to date."""
        if self.table.policy.friends:
            async with self.loading:  # so that an earlier reading cannot replace a later one
                self.talk = await query(lines.of_room, self.table.id)
            for feed in list(self.feeds):
                await feed.show_lines()

    async def look(self, guest_id: str) -> None:
        """Record that a guest has begun to look, and check in."""
        if self.table.member(guest_id):
            await self.check_in(await write(self.table.id, attendance.look, self.table, guest_id))
        else:
            await self.check_in()

    async def look_away(self, guest_id: str) -> None:
        """Record that a guest has hidden or closed a page, unless they are looking on another."""
        if (table := self.table).member(guest_id) and guest_id not in self.looking:
            is_open = guest_id in self.connected
            await write(table.id, attendance.look_away, table, guest_id, is_page_open=is_open)
        if self.feeds:
            await self.check_in()

    @property
    def connected(self) -> set[str]:
        return {feed.guest_id for feed in self.feeds if feed.socket.has_answered}

    @property
    def looking(self) -> set[str]:
        return {feed.guest_id for feed in self.feeds if feed.socket.is_looking}

    def broadcast(self) -> Broadcast:
        return Broadcast(self.table, attendance_at(self.table, self.stays, timezone.now()))

    async def show(self) -> None:
        """Push the table if it looks any different from the last time. Players come first."""
        broadcast = self.broadcast()
        if (looks := (broadcast.table.changes, broadcast.attendance)) != self.shown:
            self.shown = looks
            players = [feed for feed in self.feeds if self.table.player_for(feed.guest_id)]
            if len(players) < len(self.feeds):
                background.spawn(self._show_watchers())
            await self._push(broadcast, players)
        computer.play_on(self.table, while_open=self.feeds)

    async def _show_watchers(self) -> None:
        watchers = [feed for feed in self.feeds if not self.table.player_for(feed.guest_id)]
        await self._push(self.broadcast(), watchers)

    async def _push(self, broadcast: Broadcast, feeds: list["TableFeed"]) -> None:
        for feed in feeds:
            if broadcast.table is self.table:  # otherwise a later push will reach them all
                await feed.show(broadcast)


def _company(table: Table) -> object:
    seats = [(p.position, p.seat_id, p.guest_id, p.name, p.alias) for p in table.players]
    return seats, table.watchers


by_slug: dict[str, LiveTable] = {}


async def enter(slug: str, feed: "TableFeed") -> LiveTable:
    """Raises TableRow.DoesNotExist."""
    if slug not in by_slug:
        table = await query(load_lately_read, slug)
        by_slug.setdefault(slug, LiveTable(table))
    by_slug[slug].feeds.add(feed)
    return by_slug[slug]


def leave(live: LiveTable, feed: "TableFeed") -> None:
    """Safe to repeat."""
    if live.feeds == {feed}:
        del by_slug[live.table.slug]
        pubsub.unsubscribe(live.table.id)
    live.feeds.discard(feed)


async def repair(batch: Collection[LiveTable]) -> None:
    """Record who is still at these tables, and make up for any message that was lost."""
    batch = [live for live in batch if live.feeds and not live.repairing]
    for live in batch:
        live.repairing = True
        if not live.subscribed:  # it opened while Redis was away
            background.spawn(live.subscribe())
    try:
        # These are copies, for the database thread to read.
        present = [(live.table, live.looking, live.connected) for live in batch]
        rooms = [live.table.id for live in batch if live.table.policy.friends]
        roll, talk = await query(lambda: (presence.renew(present), lines.summaries(rooms)))
        for live in batch:
            if live.table.id not in roll.changes:  # it has been deleted
                for feed in list(live.feeds):
                    await feed.socket.close()
                continue
            await live.check_in(roll)
            await live.show()
            if talk.get(live.table.id, lines.SILENCE) != lines.summary_of(live.talk):
                await live.read_lines()
    finally:
        for live in batch:
            live.repairing = False


def _content(board: Board, since: Outline | None) -> dict[str, object]:
    """The whole board if its layout is new to the page, and otherwise what has changed."""
    if since is None or board.outline.frame != since.frame:
        return {"html": board.html}
    if board.outline.looks_like(since):
        return {}
    return {"facts": board.facts, "regions": board.changes_since(since)}
