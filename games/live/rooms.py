"""What this process remembers of the tables that it has sockets on. All of it can be read again."""

import asyncio
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Protocol

from django.db import Error as DatabaseFault

from games.computer import turn as computer
from games.conquian import parse_move
from games.live import dispatch as actions
from games.live.page_socket import BEAT_SECONDS
from games.models import Table
from games.refusals import TryAgain
from games.runtime import background
from games.runtime import pubsub as news
from games.runtime.database import query, write
from games.tables import presence
from games.tables.snapshot import Player, Snapshot, load

BATCHES = 20  # in each round of the pulse


class Socket(Protocol):
    heard_at: float

    @property
    def player(self) -> Player | None: ...
    async def show(self) -> None: ...
    async def overhear(self, position: int, phrase: str) -> None: ...
    async def beat(self) -> None: ...
    async def close(self) -> None: ...


@dataclass(eq=False)
class Room:
    table: Snapshot
    stays: presence.Presence = field(default_factory=dict)
    sockets: set[Socket] = field(default_factory=set)
    name: str = field(default_factory=secrets.token_hex)  # by which it knows its own news
    # Held while the table is changed or read, so that its own news does not have it read again.
    busy: asyncio.Lock = field(default_factory=asyncio.Lock)
    subscribed: bool = False
    thinking: bool = False
    pulsing: bool = False
    cut_off: bool = False  # whether the database has failed it since the last pulse

    def adopt(self, table: Snapshot) -> None:
        if table.revision > self.table.revision:
            self.table = table

    async def perform(self, guest_id: str, fields: dict[str, str]) -> None:
        async with self.busy:
            if self.cut_off:  # the request ahead of this one has just failed
                raise TryAgain
            self.adopt(await write(self.table.id, actions.perform, self.table, guest_id, fields))

    async def subscribe(self) -> None:
        if self.sockets and not self.subscribed:
            self.subscribed = await news.subscribe(self.table.id, self.hear)

    async def hear(self, message: news.News) -> None:
        with suppress(DatabaseFault, Table.DoesNotExist):  # the pulse will catch up
            match message:
                case {"type": "changed", "revision": revision} if revision <= self.table.revision:
                    return  # made here, and already shown
                case {"type": "changed"}:
                    await self.follow(message)
                    if len(self.stays) < len(self.table.players):
                        await self.check_in()
                case {"type": "presence"} if message.get("sender") != self.name:
                    await self.check_in()
                case {"type": "left", "position": position}:
                    # They may have left another process's socket, and still be on one of ours.
                    await self.check_in(arriving=self.player_at(position))
                case {"type": "talk", "position": position, "phrase": phrase}:
                    for socket in list(self.sockets):
                        await socket.overhear(position, phrase)
            await self.show()

    async def follow(self, change: news.News) -> None:
        """Catch up with a change, without a query if it is just the next move."""
        table = self.table
        is_next = change["revision"] == table.revision + 1
        if is_next and table.deal and change.get("turn") == list(table.deal.turn):
            at = datetime.fromisoformat(change["at"])
            self.table = table.after(parse_move(change["move"]), at)
        else:
            await self.catch_up(change["revision"])

    async def catch_up(self, revision: int) -> None:
        if revision > self.table.revision:
            async with self.busy:
                if revision > self.table.revision:
                    self.adopt(await query(load, pk=self.table.id))

    async def check_in(self, arriving: Player | None = None) -> None:
        """Read the revision and who is present; a player who is arriving says so first."""
        table_id = self.table.id
        if arriving:
            roll = await write(table_id, _register, [table_id], [arriving.seat_id])
            news.tell(table_id, "presence", sender=self.name)
        else:
            roll = await query(presence.read, [table_id])
        self.stays = roll.stays[table_id]
        await self.catch_up(roll.revisions.get(table_id, 0))

    def player_at(self, position: int) -> Player | None:
        """The player in that seat, if they have a socket here."""
        players = (socket.player for socket in self.sockets)
        return next((player for player in players if player and player.position == position), None)

    def wake_computer(self) -> None:
        if not self.thinking and computer.is_to_move(self.table):
            self.thinking = True
            background.spawn(self._play_computer())

    async def _play_computer(self) -> None:
        try:
            while self.sockets and computer.is_to_move(self.table):
                self.adopt(await computer.take_turn(self.table, pause=True))
                await self.show()
        except DatabaseFault:
            pass  # the next pulse wakes it again
        finally:
            self.thinking = False

    async def show(self) -> None:
        for socket in list(self.sockets):
            await socket.show()

    def seats_heard(self) -> list[int]:
        lately = time.monotonic() - 1.5 * BEAT_SECONDS
        players = [socket.player for socket in self.sockets if socket.heard_at > lately]
        return [player.seat_id for player in players if player]


rooms: dict[str, Room] = {}  # by the table's address


async def enter(address: str, socket: Socket) -> Room:
    """Raises Table.DoesNotExist."""
    if address not in rooms:
        # Asked again on the database thread: after a restart both players arrive together.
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
        news.unsubscribe(room.table.id)
    room.sockets.discard(socket)


async def keep_pulse() -> None:
    """Visit every room once: record who is there, and repair whatever news it missed.

    Rooms go in batches spread over the round, which makes two queries a batch and no long stall.
    A room is always in the same batch, so its beats stay even however many others come and go.
    """
    for number in range(BATCHES):
        if batch := [room for room in rooms.values() if room.table.id % BATCHES == number]:
            # Not awaited: the pages must hear their beat even while the database keeps us waiting.
            background.spawn(_pulse(batch))
        await asyncio.sleep(BEAT_SECONDS / BATCHES)


async def _pulse(batch: list[Room]) -> None:
    for socket in [socket for room in batch for socket in room.sockets]:
        await socket.beat()
    batch = [room for room in batch if room.sockets and not room.pulsing]
    for room in batch:
        room.pulsing = True
        if not room.subscribed:  # it opened while Redis was away
            background.spawn(room.subscribe())
    try:
        await repair(batch)
    except (DatabaseFault, Table.DoesNotExist):
        for room in batch:
            room.cut_off = True
    finally:
        for room in batch:
            room.pulsing = False


async def repair(batch: list[Room]) -> None:
    if not batch:
        return
    roll = await query(
        _register,
        [room.table.id for room in batch],
        # Nobody could move while the database was away, so those stays start again.
        arriving=[seat for room in batch if room.cut_off for seat in room.seats_heard()],
        staying=[seat for room in batch if not room.cut_off for seat in room.seats_heard()],
    )
    for room in batch:
        room.stays, room.cut_off = roll.stays[room.table.id], False
        if room.table.id not in roll.revisions:  # cleared away
            for socket in list(room.sockets):
                await socket.close()
            continue
        await room.catch_up(roll.revisions[room.table.id])
        await room.show()


def _register(
    table_ids: list[int], arriving: Sequence[int], staying: Sequence[int] = ()
) -> presence.Roll:
    if arriving:
        presence.arrive(arriving)
    if staying:
        presence.stay(staying)
    return presence.read(table_ids)
