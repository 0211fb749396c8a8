"""A table, on one reader's socket: what they send, and what they are pushed."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Self

from django.db import Error as DatabaseFault

from games import limits
from games.board.regions import Outline
from games.computer.hints import Hint
from games.refusals import NotSeated, Refusal, Stale
from games.rooms import lines, talk
from games.runtime import database
from games.runtime.database import query, write
from games.runtime.pubsub import Message
from games.tables import presence
from games.tables.events import look_requested

from . import live_tables
from .actions import changes_table, may_deal, perform
from .live_tables import Broadcast, LiveTable
from .socket import GONE, Feed

_hint_thread = ThreadPoolExecutor(1)  # thinking must not hold up the thread that commits moves


class TableFeed(Feed):
    live: LiveTable
    sent: Outline | None = None
    sent_state: object = None
    was_member = False  # in the board that was last sent
    sent_lines: set[talk.Heard] | None = None  # None while the page's list is unknown

    @property
    def guest_id(self) -> str:
        return self.socket.guest.pk

    async def open(self) -> None:
        self.live = await live_tables.enter(self.slug, self)
        if look_requested.has_listeners((table := self.live.table).kind):
            await query(look_requested.send, table.kind, table=table, guest_id=self.guest_id)
        await self.live.subscribe()
        # The table is checked only after subscribing, so that no move can fall between the two.
        await self.note_attention()
        await self.resend()
        await self.catch_up_with_talk()

    async def sync(self) -> None:
        await self.live.check_in()
        await self.resend()
        await self.catch_up_with_talk()

    async def note_attention(self) -> None:
        await (self.live.look_away if self.socket.is_away else self.live.look)(self.guest_id)

    def release(self) -> None:
        if hasattr(self, "live"):
            live_tables.leave(self.live, self)

    @classmethod
    async def after_beat(cls, feeds: list[Self]) -> None:
        await live_tables.repair({feed.live for feed in feeds})

    async def answer(self, fields: dict[str, str]) -> None:
        if self.live.table.member(self.guest_id) is None:
            raise NotSeated  # here, so that an onlooker never holds up the players
        if database.was_away:  # a claim must not profit from it before the sweep comes
            await query(presence.restart)
        if may_deal(fields):
            limits.count_form(self.socket.token, self.socket.ip)
        try:
            await (self.chat if fields.get("do") == "chat" and "key" in fields else self.act)(
                fields
            )
        except Stale:
            with suppress(DatabaseFault):
                await self.live.check_in()
                await self.resend()
            raise

    async def act(self, fields: dict[str, str]) -> None:
        table = self.live.table
        if changes_table(fields):
            done = await write(table.id, perform, table, self.guest_id, fields)
        elif "hint" in fields["do"]:
            done = await database.query_on(_hint_thread, perform, table, self.guest_id, fields)
        else:
            done = await query(perform, table, self.guest_id, fields)
        if isinstance(done, Hint):
            hint = {"move": str(done.move), "text": done.text, "version": table.revision}
            await self.socket.push(hint=hint)
        elif "receipt" in fields:  # so that a page can tell its own answer from others' moves
            if done.secret_changes > table.secret_changes:  # the version will not show it
                await self.live.catch_up(done.changes, done)
                await self.show(self.live.broadcast())
            await self.socket.push(receipt=done.revision)

    async def show(self, broadcast: Broadcast) -> None:
        if self.sent is None or broadcast.state_for(self.guest_id) == self.sent_state:
            return  # it is still opening, or only another player's secret has changed
        has_left = self.was_member and not broadcast.table.member(self.guest_id)
        if self.socket.came_by_link or has_left:
            if await self.socket.close_if_someone_else():
                return
            broadcast = self.live.broadcast()  # the table may have moved on meanwhile
        await self.push_board(broadcast, since=self.sent)

    async def resend(self) -> None:
        """Push the whole board, whether or not it has changed."""
        await self.push_board(self.live.broadcast(), since=None)
        await self.live.show()

    async def push_board(self, broadcast: Broadcast, since: Outline | None) -> None:
        socket = self.socket
        if broadcast.table.is_hidden_from(self.guest_id):
            await socket.close(GONE)  # the page loads again, and says why
            return
        self.sent_state = broadcast.state_for(self.guest_id)
        self.was_member = broadcast.table.member(self.guest_id) is not None
        self.sent, message = broadcast.message_for(socket.guest, socket.language, since)
        if message:
            await socket.send(message)

    async def chat(self, fields: dict[str, str]) -> None:
        """Answer with the line's key, since the page sends a line again until it has an answer."""
        try:
            await query(perform, self.live.table, self.guest_id, fields)
        except Refusal as refusal:
            await self.socket.push(answered=fields["key"], refusal=str(refusal))
        else:
            await self.socket.push(answered=fields["key"])

    async def hear_talk(self, message: Message) -> None:
        with self.socket.writing_for_reader():
            said = talk.as_heard_by(self.socket.guest, self.live.table, message)
        if said and not await self.socket.close_if_signed_out():
            await self.socket.push(talk=said)

    async def catch_up_with_talk(self) -> None:
        """Push a room's whole list of talk, and how far this reader has read it."""
        table = self.live.table
        if table.policy.friends and table.member(self.guest_id):
            await self.socket.push(read=await query(lines.read_to, table.id, self.guest_id))
            self.sent_lines = None
            await self.live.read_lines()

    async def show_lines(self) -> None:
        """Push the list of talk if it has changed. A line that the page has goes as only its id."""
        if await self.socket.close_if_signed_out():
            return
        heard = list(talk.heard_by(self.socket.guest, self.live.table, self.live.talk))
        known, self.sent_lines = self.sent_lines, set(heard)
        if self.sent_lines != known:
            new = [line for line in heard if line not in (known or ())]
            with self.socket.writing_for_reader():
                drawn = dict(zip(new, talk.render(new), strict=True))
            await self.socket.push(lines=[drawn.get(line, line.id) for line in heard])
