"""One browser's socket to one table."""

from contextlib import suppress

from django.db import Error as DatabaseFault

from games.board import Outline
from games.computer.hints import Hint
from games.practice.daily import secrecy
from games.refusals import NotSeated, Refusal, Stale, TryAgain
from games.runtime.database import query, write
from games.runtime.pubsub import Message
from games.tables.snapshot import Player

from . import live_tables, pulse, talk
from .attending import depart
from .broadcast import Broadcast
from .dispatch import perform
from .page_socket import PageSocket


class TableConsumer(PageSocket):
    room: live_tables.Room
    sent: Outline | None = None

    async def open(self) -> None:
        self.room = await live_tables.enter(self.scope["url_route"]["kwargs"]["address"], self)
        if self.room.table.deal and self.room.table.deal.daily:
            await query(secrecy.check_table, self.room.table, self.guest.pk)
        await self.room.subscribe()
        # Checked only after subscribing, so that no move can fall between the two.
        await self.room.welcome(self.guest.pk)
        await self.resend()

    async def resend(self) -> None:
        """Push the whole board, whether or not it has changed."""
        await self.push_board(self.room.showing(), since=None)
        await self.room.show()

    def release(self) -> None:
        if hasattr(self, "room"):
            live_tables.leave(self.room, self)

    async def disconnect(self, code: int) -> None:
        self.release()
        table = self.room.table
        if table.member(self.guest.pk) and not self.room.holds(self.guest.pk):
            with suppress(DatabaseFault):  # the stay lapses by itself
                await write(table.id, depart, table, self.guest.pk)

    async def answer(self, fields: dict[str, str]) -> None:
        if self.room.cut_off:  # first, or a claim could profit from the outage
            await pulse.repair([self.room])
        table = self.room.table
        if fields.get("do") == "sync":
            self.guest = await query(self.read_guest)  # whose preferences may have changed
            await self.room.check_in()
            await self.resend()
        elif table.member(self.guest.pk) is None:
            raise NotSeated  # here, so that an onlooker never holds up the players
        elif isinstance(done := await write(table.id, perform, table, self.guest.pk, fields), Hint):
            await self.push(
                hint={"move": str(done.move), "text": done.text, "version": table.revision}
            )
        elif "receipt" in fields:  # so that a page can tell its own answer from others' moves
            await self.push(receipt=done.revision)

    async def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, TryAgain):
            self.room.cut_off = True
        elif isinstance(refusal, Stale):
            with suppress(DatabaseFault):
                await self.room.check_in()
                await self.resend()
        await super().refuse(refusal)

    async def show(self, showing: Broadcast) -> None:
        if self.sent:  # otherwise it is still opening
            await self.push_board(showing, since=self.sent)

    async def push_board(self, showing: Broadcast, since: Outline | None) -> None:
        self.sent, message = showing.push(
            self.guest, self.language, since, takes_regions=self.takes_regions
        )
        if message:
            await self.send(message)

    async def hear_talk(self, message: Message) -> None:
        table = self.room.table
        speaker, among_friends = table.member(message["speaker"]), bool(table.member(self.guest.pk))
        is_muted = not self.guest.table_talk and message["speaker"] != self.guest.pk
        if speaker is None or is_muted or ("line" in message and not among_friends):
            return
        with self.writing_for_reader():
            said: dict[str, object] = {
                "position": speaker.position if isinstance(speaker, Player) else None,
                "text": message.get("line") or str(talk.PHRASES[message["phrase"]]),
            }
            if said["position"] is None:  # a watcher has no place on the page to speak from
                said["name"] = speaker.called(table.kind, among_friends=among_friends)
        if "line" in message and message["speaker"] == self.guest.pk:
            said["mine"] = True
        await self.push(talk=said)
