"""What this process remembers of the tables that it has sockets on. All of it can be read again."""

import asyncio
import logging
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Protocol

from channels.db import database_sync_to_async
from django.db import Error as DatabaseFault

from . import background, computer, presence
from .conquian import parse_move
from .models import Table
from .snapshot import Player, Snapshot, load
from .sockets import BEAT_SECONDS

logger = logging.getLogger(__name__)

ROOMS_A_BATCH = 25


class Socket(Protocol):
    heard_at: float

    @property
    def player(self) -> Player | None: ...
    async def show(self) -> None: ...
    async def beat(self) -> None: ...
    async def close(self) -> None: ...


@dataclass(eq=False)
class Room:
    table: Snapshot
    stays: presence.Presence = field(default_factory=dict)
    sockets: set[Socket] = field(default_factory=set)
    thinking: bool = False
    pulsing: bool = False
    cut_off: bool = False  # whether the last pulse failed to reach the database

    def adopt(self, table: Snapshot) -> None:
        if table.revision > self.table.revision:
            self.table = table

    async def reload(self) -> None:
        self.adopt(await database_sync_to_async(load)(pk=self.table.id))

    async def follow(self, news: Mapping[str, Any]) -> None:
        """Catch up with a change, without a query if it is just the next move."""
        table = self.table
        if news["revision"] <= table.revision:
            return
        is_next = news["revision"] == table.revision + 1
        if is_next and table.deal and news.get("turn") == list(table.deal.turn):
            deal = table.deal.after(parse_move(news["move"]))
            at = datetime.fromisoformat(news["at"])
            self.table = replace(table, deal=deal, revision=news["revision"], active_at=at)
        else:
            await self.reload()

    def wake_computer(self) -> None:
        if not self.thinking and computer.is_to_move(self.table):
            self.thinking = True
            background.spawn(self._play_computer())

    async def _play_computer(self) -> None:
        try:
            while self.sockets and computer.is_to_move(self.table):
                self.adopt(await computer.take_turn(self.table, pause=True))
                await self.show()
        except DatabaseFault as fault:  # the next pulse wakes it again
            logger.error("The database failed the computer's move: %s", type(fault).__name__)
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
        table = await database_sync_to_async(load)(address=address)
        rooms.setdefault(address, Room(table))
    rooms[address].sockets.add(socket)
    return rooms[address]


def leave(room: Room, socket: Socket) -> None:
    room.sockets.discard(socket)
    if not room.sockets:
        del rooms[room.table.address]


async def keep_pulse() -> None:
    """Visit every room once: record who is there, and repair whatever news it missed.

    Rooms go in batches spread over the round, which makes two queries a batch and no long stall.
    """
    everyone = list(rooms.values())
    batches = [everyone[i : i + ROOMS_A_BATCH] for i in range(0, len(everyone), ROOMS_A_BATCH)]
    for batch in batches or [[]]:
        # Not awaited: the pages must hear their beat even while the database keeps us waiting.
        background.spawn(_pulse(batch))
        await asyncio.sleep(BEAT_SECONDS / max(len(batches), 1))


async def _pulse(batch: list[Room]) -> None:
    for socket in [socket for room in batch for socket in room.sockets]:
        await socket.beat()
    batch = [room for room in batch if room.sockets and not room.pulsing]
    for room in batch:
        room.pulsing = True
    try:
        await _repair(batch)
    except (DatabaseFault, Table.DoesNotExist) as fault:
        logger.error("The database failed the pulse: %s", type(fault).__name__)
        for room in batch:
            room.cut_off = True
    finally:
        for room in batch:
            room.pulsing = False


async def _repair(batch: list[Room]) -> None:
    # Nobody could move while the database was away, so those stays start again.
    arriving = [seat for room in batch if room.cut_off for seat in room.seats_heard()]
    staying = [seat for room in batch if not room.cut_off for seat in room.seats_heard()]

    @database_sync_to_async
    def check_in() -> tuple[dict[int, int], dict[int, dict[int, presence.Stay]]]:
        presence.arrive(arriving)
        presence.stay(staying)
        return presence.read([room.table.id for room in batch])

    revisions, stays = await check_in()
    for room in batch:
        room.stays, room.cut_off = stays[room.table.id], False
        if room.table.id not in revisions:  # cleared away
            for socket in list(room.sockets):
                await socket.close()
            continue
        await room.follow({"revision": revisions[room.table.id]})
        await room.show()
