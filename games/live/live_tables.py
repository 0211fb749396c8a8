"""What this process remembers of the tables that it has sockets on. All of it can be read again."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Protocol

from django.db import Error as DatabaseFault
from django.utils import timezone

from games.computer import turn as computer
from games.guests.models import Guest
from games.rooms.lines import Said, of_room
from games.runtime import background, pubsub, timer
from games.runtime.database import query, write
from games.tables import attendance, presence
from games.tables.attendance import Attendance, attendance_at
from games.tables.models import TableRow
from games.tables.reading import load
from games.tables.table import Table

from .broadcast import Broadcast

logger = logging.getLogger(__name__)

# daphne writes to the network only when the loop comes round, so the watchers have to wait for it.
PLAYERS_HEAD_START = 0.002  # seconds


class Socket(Protocol):
    guest: Guest
    is_away: bool

    @property
    def has_answered(self) -> bool: ...
    async def show(self, broadcast: Broadcast) -> None: ...
    async def hear_talk(self, message: pubsub.Message) -> None: ...
    async def show_lines(self) -> None: ...
    async def beat(self) -> None: ...
    async def close(self) -> None: ...


@dataclass(eq=False)
class LiveTable:
    table: Table
    stays: presence.Presence = field(default_factory=dict)
    stays_read_at: float = 0.0
    lines: tuple[Said, ...] = ()  # a room's talk
    sockets: set[Socket] = field(default_factory=set)
    shown: tuple[int, Attendance] | None = None
    loading: asyncio.Lock = field(default_factory=asyncio.Lock)
    subscribed: bool = False
    thinking: bool = False
    pulsing: bool = False
    cut_off: bool = False  # whether the database has failed it since the last pulse

    async def subscribe(self) -> None:
        if self.sockets and not self.subscribed:
            self.subscribed = await pubsub.subscribe(self.table.id, self.hear)

    async def hear(self, message: pubsub.Message) -> None:
        """Every change reaches the pages through here, whichever process made it."""
        with suppress(DatabaseFault, TableRow.DoesNotExist):  # the pulse will catch up
            match message:
                case {"type": "changed", "changes": changes}:
                    await self.catch_up(changes, message.get("local"))
                case {"type": "presence", "local": presence.RollCall() as attendance}:
                    await self.check_in(attendance)
                case {"type": "presence"}:
                    await self.check_in()
                case {"type": "left", "guest": guest_id}:
                    # They may have left another process's socket, and be looking on one of ours.
                    await (self.look(guest_id) if guest_id in self.looking else self.check_in())
                case {"type": "lines"}:
                    await self.read_lines()
                case {"type": "talk"}:
                    for socket in list(self.sockets):
                        await socket.hear_talk(message)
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
                if self.lines:  # their authors may have been renamed, put out or forgotten
                    background.spawn(self.hear({"type": "lines"}))

    async def check_in(self, attendance: presence.RollCall | None = None) -> None:
        """Read who is present, and catch up with any change that was missed."""
        table_id = self.table.id
        attendance = attendance or await query(presence.read, [table_id], watched=self.watched)
        if attendance.read_at >= self.stays_read_at:  # one commit's readings come in any order
            self.stays, self.stays_read_at = attendance.stays[table_id], attendance.read_at
        await self.catch_up(attendance.changes.get(table_id, 0))

    async def read_lines(self) -> None:
        """Read a room's talk again, and bring every page's list up to date."""
        if self.table.policy.friends:
            async with self.loading:  # so that an earlier reading cannot replace a later one
                self.lines = await query(of_room, self.table.id)
            for socket in list(self.sockets):
                await socket.show_lines()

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
        if self.sockets:
            await self.check_in()

    @property
    def watched(self) -> list[int]:
        return [self.table.id] if self.table.watchers else []

    @property
    def connected(self) -> set[str]:
        return {socket.guest.pk for socket in self.sockets if socket.has_answered}

    @property
    def looking(self) -> set[str]:
        return {s.guest.pk for s in self.sockets if s.has_answered and not s.is_away}

    def broadcast(self) -> Broadcast:
        return Broadcast(self.table, attendance_at(self.table, self.stays, timezone.now()))

    async def show(self) -> None:
        """Push the table if it looks any different from the last time. Players come first."""
        broadcast = self.broadcast()
        if (looks := (broadcast.table.changes, broadcast.attendance)) != self.shown:
            self.shown = looks
            players = [s for s in self.sockets if self.table.player_for(s.guest.pk)]
            if len(players) < len(self.sockets):
                background.spawn(self._show_watchers())
            await self._push(broadcast, players)
        if not self.thinking and computer.is_to_move(self.table):
            self.thinking = True
            background.spawn(self._play_computer())

    async def _show_watchers(self) -> None:
        await timer.sleep(PLAYERS_HEAD_START)
        watchers = [s for s in self.sockets if not self.table.player_for(s.guest.pk)]
        await self._push(self.broadcast(), watchers)

    async def _push(self, broadcast: Broadcast, sockets: list[Socket]) -> None:
        for socket in sockets:
            if broadcast.table is self.table:  # otherwise a later push will reach them all
                await socket.show(broadcast)

    async def _play_computer(self) -> None:
        """Make the computer's moves. After a fault, the next pulse starts this again."""
        try:
            while self.sockets and computer.is_to_move(self.table):
                self._adopt(await computer.take_turn(self.table, pause=True))
                await self.show()  # nothing new, unless the move was another process's
        except (DatabaseFault, TableRow.DoesNotExist):
            pass
        except Exception:
            logger.exception("The computer failed to move")
        finally:
            self.thinking = False


def _company(table: Table) -> object:
    seats = [(p.position, p.seat_id, p.guest_id, p.name, p.alias) for p in table.players]
    return seats, table.watchers


by_slug: dict[str, LiveTable] = {}  # by the table's address


async def enter(slug: str, socket: Socket) -> LiveTable:
    """Raises Table.DoesNotExist."""
    if slug not in by_slug:
        # Asked again on the database thread: after a restart all the players arrive together.
        table = await query(lambda: live.table if (live := by_slug.get(slug)) else load(slug=slug))
        by_slug.setdefault(slug, LiveTable(table))
    by_slug[slug].sockets.add(socket)
    return by_slug[slug]


def leave(live: LiveTable, socket: Socket) -> None:
    """Safe to repeat."""
    if live.sockets == {socket}:
        del by_slug[live.table.slug]
        pubsub.unsubscribe(live.table.id)
    live.sockets.discard(socket)
