"""One browser's socket to one table. Each renders the table for its own seat and language."""

from contextlib import suppress

from django.db import Error as DatabaseFault
from django.utils import timezone

from games.board import render_table
from games.computer import turn as computer
from games.live import dispatch as actions
from games.live import rooms, talk
from games.live.page_socket import PageSocket
from games.models import Status
from games.refusals import NotSeated, Refusal, Stale, TryAgain
from games.runtime import pubsub as news
from games.runtime.database import write
from games.tables import presence
from games.tables.snapshot import Player


class TableConsumer(PageSocket):
    room: rooms.Room
    shown: object = None  # what the page was last drawn from

    @property
    def player(self) -> Player | None:
        # Asked afresh each time, because a seat can move to another browser.
        return self.room.table.player_for(self.guest.pk)

    async def open(self) -> None:
        self.room = await rooms.enter(self.scope["url_route"]["kwargs"]["address"], self)
        await self.room.subscribe()
        # Checked only after subscribing, so that no move can fall between the two.
        await self.resend(arriving=self.player)

    async def resend(self, arriving: Player | None = None) -> None:
        """Check the table against the database, and push it whether or not it has changed."""
        await self.room.check_in(arriving)
        await self.show(always=True)
        await self.room.show()

    def release(self) -> None:
        if hasattr(self, "room"):
            rooms.leave(self.room, self)

    async def disconnect(self, code: int) -> None:
        self.release()
        if (player := self.player) and not self.room.player_at(player.position):
            with suppress(DatabaseFault):  # the stay lapses by itself
                await write(self.room.table.id, presence.leave, player.seat_id)
                news.tell(self.room.table.id, "left", position=player.position)

    async def answer(self, fields: dict[str, str]) -> None:
        if self.room.cut_off:  # first, or a claim could profit from the outage
            await rooms.repair([self.room])
        table = self.room.table
        match fields.get("do"):
            case "sync":
                await self.resend()
            case "hint":
                move, text = await computer.hint(table, self.guest.pk)
                await self.push(hint={"move": str(move), "text": text, "version": table.revision})
            case _ if self.player is None:
                raise NotSeated  # here, so that a watcher never holds up the players
            case str(do) if do.startswith("say "):
                actions.perform(table, self.guest.pk, fields)  # talk needs no database
            case _:
                await self.room.perform(self.guest.pk, fields)
                await self.room.show()

    async def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, TryAgain):
            self.room.cut_off = True
        elif isinstance(refusal, Stale):
            with suppress(DatabaseFault):
                await self.resend()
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

    async def overhear(self, position: int, phrase: str) -> None:
        mine = self.player is not None and self.player.position == position
        if mine or self.guest.table_talk:
            with self.reading():
                text = str(talk.PHRASES[phrase])
            await self.push(talk={"position": position, "text": text})
