"""What this process remembers of the tables that it has sockets on. All of it can be read again."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Protocol

from django.db import Error as DatabaseFault
from django.utils import timezone

from games.computer import turn as computer
from games.models import Guest, Table
from games.runtime import background, pubsub
from games.runtime.database import query, write
from games.tables import presence
from games.tables.clock import Moment, moment
from games.tables.reading import load
from games.tables.snapshot import Snapshot

from .attending import attend
from .broadcast import Broadcast

logger = logging.getLogger(__name__)

# daphne writes to the network only when the loop comes round, so the watchers have to wait for it.
PLAYERS_HEAD_START = 0.002  # seconds


class Socket(Protocol):
    guest: Guest

    @property
    def has_answered(self) -> bool: ...
    async def show(self, showing: Broadcast) -> None: ...
    async def hear_talk(self, message: pubsub.Message) -> None: ...
    async def beat(self) -> None: ...
    async def close(self) -> None: ...


@dataclass(eq=False)
class Room:
    table: Snapshot
    stays: presence.Presence = field(default_factory=dict)
    stays_read_at: float = 0.0
    sockets: set[Socket] = field(default_factory=set)
    shown: tuple[int, Moment] | None = None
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
        with suppress(DatabaseFault, Table.DoesNotExist):  # the pulse will catch up
            match message:
                case {"type": "changed", "revision": revision}:
                    await self.catch_up(revision, message.get("local"))
                case {"type": "presence", "local": presence.Attendance() as attendance}:
                    await self.check_in(attendance)
                case {"type": "presence"}:
                    await self.check_in()
                case {"type": "left", "guest": guest_id}:
                    # They may have left another process's socket, and still be on one of ours.
                    await (self.welcome(guest_id) if self.holds(guest_id) else self.check_in())
                case {"type": "reconnect", "guest": guest_id}:
                    for socket in [s for s in self.sockets if s.guest.pk == guest_id]:
                        await socket.close()
                case {"type": "talk"}:
                    for socket in list(self.sockets):
                        await socket.hear_talk(message)
            await self.show()

    async def catch_up(self, revision: int, table: Snapshot | None = None) -> None:
        """Come to that revision. A change made in this process brings its `table` with it."""
        if table is None and revision > self.table.revision:
            async with self.loading:
                if revision > self.table.revision:
                    self._adopt(await query(load, self.table, pk=self.table.id))
        elif table:
            self._adopt(table)

    def _adopt(self, table: Snapshot) -> None:
        before = self.table
        if table.revision > before.revision:
            self.table = table
            if _company(table) != _company(before):  # the stays were those of other people
                background.spawn(self.hear({"type": "presence"}))

    async def check_in(self, attendance: presence.Attendance | None = None) -> None:
        """Compare with the database's revision, and see who is present."""
        table_id = self.table.id
        attendance = attendance or await query(presence.read, [table_id], watched=self.watched)
        if attendance.read_at >= self.stays_read_at:  # one commit's readings come in any order
            self.stays, self.stays_read_at = attendance.stays[table_id], attendance.read_at
        await self.catch_up(attendance.revisions.get(table_id, 0))

    async def welcome(self, guest_id: str) -> None:
        """Record that a guest has come, and check in."""
        if self.table.member(guest_id):
            await self.check_in(await write(self.table.id, attend, self.table, guest_id))
        else:
            await self.check_in()

    @property
    def watched(self) -> list[int]:
        return [self.table.id] if self.table.watchers else []

    def holds(self, guest_id: str) -> bool:
        return any(socket.guest.pk == guest_id for socket in self.sockets)

    def showing(self) -> Broadcast:
        return Broadcast(self.table, moment(self.table, self.stays, timezone.now()))

    async def show(self) -> None:
        """Push the table if it looks any different from the last time. Players come first."""
        showing = self.showing()
        if (looks := (showing.table.revision, showing.moment)) != self.shown:
            self.shown = looks
            players = [s for s in self.sockets if self.table.player_for(s.guest.pk)]
            if len(players) < len(self.sockets):
                background.spawn(self._show_watchers())
            await self._push(showing, players)
        if not self.thinking and computer.is_to_move(self.table):
            self.thinking = True
            background.spawn(self._play_computer())

    async def _show_watchers(self) -> None:
        await asyncio.sleep(PLAYERS_HEAD_START)
        watchers = [s for s in self.sockets if not self.table.player_for(s.guest.pk)]
        await self._push(self.showing(), watchers)

    async def _push(self, showing: Broadcast, sockets: list[Socket]) -> None:
        for socket in sockets:
            if showing.table is self.table:  # or a later one has overtaken it, and serves them all
                await socket.show(showing)

    async def _play_computer(self) -> None:
        """After a fault, the next pulse wakes it again."""
        try:
            while self.sockets and computer.is_to_move(self.table):
                self._adopt(await computer.take_turn(self.table, pause=True))
                await self.show()  # nothing new, unless the move was another process's
        except DatabaseFault:
            pass
        except Exception:
            logger.exception("The computer failed to move")
        finally:
            self.thinking = False


def _company(table: Snapshot) -> object:
    return [(player.position, player.seat_id) for player in table.players], table.watchers


rooms: dict[str, Room] = {}  # by the table's address


async def enter(address: str, socket: Socket) -> Room:
    """Raises Table.DoesNotExist."""
    if address not in rooms:
        # Asked again on the database thread: after a restart all the players arrive together.
        table = await query(
            lambda: room.table if (room := rooms.get(address)) else load(address=address)
        )
        rooms.setdefault(address, Room(table))
    rooms[address].sockets.add(socket)
    return rooms[address]


def leave(room: Room, socket: Socket) -> None:
    """Safe to repeat."""
    if room.sockets == {socket}:
        del rooms[room.table.address]
        pubsub.unsubscribe(room.table.id)
    room.sockets.discard(socket)
