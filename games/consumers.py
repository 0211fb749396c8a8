"""One browser's socket to one table. Each renders the table for its own seat and language."""

from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from django.db import Error as DatabaseFault
from django.utils import timezone

from . import actions, computer, news, presence, rooms, talk
from .board import render_table
from .models import Status, Table
from .refusals import Refusal, Stale
from .snapshot import Player
from .sockets import PageSocket


class TableConsumer(PageSocket):
    room: rooms.Room
    shown: object = None  # what the page was last drawn from

    @property
    def player(self) -> Player | None:
        # Asked afresh each time, because a seat can move to another browser.
        return self.room.table.player_for(self.guest.pk)

    async def open(self) -> None:
        try:
            self.room = await rooms.enter(self.scope["url_route"]["kwargs"]["address"], self)
        except Table.DoesNotExist:
            await self.close()
            return
        await self.accept()
        await self.join(news.group(self.room.table.id))
        # Checked only after joining the group, so that no move can fall between the two.
        await self.check_in(arriving=True)
        await self.show(always=True)

    async def disconnect(self, code: int) -> None:
        if not hasattr(self, "room"):
            return
        rooms.leave(self.room, self)
        player = self.player
        if player and not any(socket.player == player for socket in self.room.sockets):
            with suppress(DatabaseFault):  # the stay lapses by itself
                await database_sync_to_async(presence.leave)(player.seat_id)
                news.tell(self.room.table.id, "presence", position=player.position)

    async def check_in(self, *, arriving: bool = False) -> None:
        """Read the revision and who is present; a player who is arriving says so first."""
        table_id, player = self.room.table.id, self.player

        @database_sync_to_async
        def query() -> tuple[dict[int, int], dict[int, dict[int, presence.Stay]]]:
            if arriving and player:
                presence.arrive([player.seat_id])
                news.tell(table_id, "presence", position=player.position)
            return presence.read([table_id])

        revisions, stays = await query()
        self.room.stays = stays[table_id]
        await self.room.follow({"revision": revisions.get(table_id, 0)})

    async def answer(self, fields: dict[str, str]) -> None:
        table = self.room.table
        match fields.get("do"):
            case "sync":
                await self.check_in()
                await self.show(always=True)
            case "hint":
                move, text = await computer.hint(table, self.guest.pk)
                await self.push(hint={"move": str(move), "text": text, "version": table.revision})
            case _:
                perform = database_sync_to_async(actions.perform)
                self.room.adopt(await perform(table, self.guest.pk, fields))
                await self.show()

    async def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, Stale):
            with suppress(DatabaseFault):
                await self.check_in()
                await self.show(always=True)
        await super().refuse(refusal)

    async def show(self, *, always: bool = False) -> None:
        """Push the table if it looks any different from the last time."""
        table, stays, now = self.room.table, self.room.stays, timezone.now()
        player = self.player
        looks = (
            table.revision,
            [presence.is_here(other, stays, now) for other in table.players if other != player],
            presence.deadline(table, stays, now),
            player and presence.may_claim(table, player, stays, now),
        )
        if always or (self.shown and looks != self.shown):
            self.shown = looks
            with self.reading():
                # The waiting page is the lobby's, and stays as it is until the hand begins.
                html = (
                    "" if table.status == Status.WAITING else render_table(table, self.guest, stays)
                )
            await self.push(version=table.revision, html=html)
        self.room.wake_computer()

    async def table_changed(self, message: dict[str, Any]) -> None:
        with suppress(DatabaseFault):  # the pulse will catch up
            await self.room.follow(message)
            if len(self.room.stays) < len(self.room.table.players):
                await self.check_in()
            await self.show()

    async def table_presence(self, message: dict[str, Any]) -> None:
        if self.player is None or self.player.position != message["position"]:
            with suppress(DatabaseFault):
                await self.check_in()
                await self.show()

    async def table_talk(self, message: dict[str, Any]) -> None:
        mine = self.player is not None and self.player.position == message["position"]
        if mine or self.guest.table_talk:
            with self.reading():
                text = str(talk.PHRASES[message["phrase"]])
            await self.push(talk={"position": message["position"], "text": text})
