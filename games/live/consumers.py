"""One browser's socket to one table."""

from contextlib import suppress

from django.db import Error as DatabaseFault

from games import limits
from games.board.regions import Outline
from games.computer.hints import Hint
from games.refusals import NotSeated, Refusal, Stale, TryAgain
from games.rooms import lines, talk
from games.rooms.talk import Heard, heard_by, render
from games.runtime.database import query, write
from games.runtime.pubsub import Message
from games.tables.events import look_requested

from . import heartbeat, live_tables
from .actions import changes_table, may_deal, perform
from .broadcast import Broadcast
from .socket import GONE, PageSocket


class TableConsumer(PageSocket):
    live: live_tables.LiveTable
    sent: Outline | None = None
    sent_state: object = None
    was_member = False  # in the board that was last sent
    sent_lines: set[Heard] | None = None  # None while the page's list is unknown

    async def open(self) -> None:
        self.live = await live_tables.enter(self.scope["url_route"]["kwargs"]["slug"], self)
        if look_requested.has_listeners((table := self.live.table).kind):
            await query(look_requested.send, table.kind, table=table, guest_id=self.guest.pk)
        await self.live.subscribe()
        # The table is checked only after subscribing, so that no move can fall between the two.
        await self.record_attention()
        await self.resend()
        await self.catch_up_with_talk()

    async def record_attention(self) -> None:
        await (self.live.look_away if self.is_away else self.live.look)(self.guest.pk)

    async def resend(self) -> None:
        """Push the whole board, whether or not it has changed."""
        await self.push_board(self.live.broadcast(), since=None)
        await self.live.show()

    def release(self) -> None:
        if hasattr(self, "live"):
            live_tables.leave(self.live, self)

    async def disconnect(self, code: int) -> None:
        self.release()
        if self.live.table.member(self.guest.pk):
            with suppress(DatabaseFault):  # the lease lapses by itself
                await self.live.look_away(self.guest.pk)

    async def answer(self, fields: dict[str, str]) -> None:
        if self.live.cut_off:  # first, or a claim could profit from the outage
            await heartbeat.repair([self.live])
        table, do = self.live.table, fields.get("do")
        if do == "sync":
            self.guest = await query(self.read_guest)  # whose preferences may have changed
            await self.live.check_in()
            await self.resend()
            await self.catch_up_with_talk()
        elif do in ("away", "looking"):
            self.is_away = do == "away"
            await self.record_attention()
        elif table.member(self.guest.pk) is None:
            raise NotSeated  # here, so that an onlooker never holds up the players
        elif do == "chat" and "key" in fields:
            await self.chat(fields)
        else:
            await self.act(fields)

    async def act(self, fields: dict[str, str]) -> None:
        table = self.live.table
        if may_deal(fields):
            limits.count_form(self.token, self.ip)
        if changes_table(fields):
            done = await write(table.id, perform, table, self.guest.pk, fields)
        else:
            done = await query(perform, table, self.guest.pk, fields)
        if isinstance(done, Hint):
            hint = {"move": str(done.move), "text": done.text, "version": table.revision}
            await self.push(hint=hint)
        elif "receipt" in fields:  # so that a page can tell its own answer from others' moves
            if done.secret_changes > table.secret_changes:  # the version will not show it
                await self.live.catch_up(done.changes, done)
                await self.show(self.live.broadcast())
            await self.push(receipt=done.revision)

    async def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, TryAgain):
            self.live.cut_off = True
        elif isinstance(refusal, Stale):
            with suppress(DatabaseFault):
                await self.live.check_in()
                await self.resend()
        await super().refuse(refusal)

    async def show(self, broadcast: Broadcast) -> None:
        if self.sent is None or broadcast.state_for(self.guest) == self.sent_state:
            return  # it is still opening, or only another player's secret has changed
        has_left = self.was_member and not broadcast.table.member(self.guest.pk)
        if self.came_by_link or has_left:
            if await self.close_if_someone_else():
                return
            broadcast = self.live.broadcast()  # the table may have moved on meanwhile
        await self.push_board(broadcast, since=self.sent)

    async def push_board(self, broadcast: Broadcast, since: Outline | None) -> None:
        if broadcast.table.is_hidden_from(self.guest.pk):
            await self.close(GONE)  # the page loads again, and says why
            return
        self.sent_state = broadcast.state_for(self.guest)
        self.was_member = broadcast.table.member(self.guest.pk) is not None
        self.sent, message = broadcast.push(self.guest, self.language, since)
        if message:
            await self.send(message)

    async def hear_talk(self, message: Message) -> None:
        with self.writing_for_reader():
            said = talk.as_heard_by(self.guest, self.live.table, message)
        if said and not await self.close_if_signed_out():
            await self.push(talk=said)

    async def chat(self, fields: dict[str, str]) -> None:
        """Answer with the line's key, since the page sends a line again until it has an answer."""
        try:
            await query(perform, self.live.table, self.guest.pk, fields)
        except Refusal as refusal:
            await self.push(answered=fields["key"], refusal=str(refusal))
        else:
            await self.push(answered=fields["key"])

    async def catch_up_with_talk(self) -> None:
        """Push a room's whole list of talk, and how far this reader has read it."""
        table = self.live.table
        if table.policy.friends and table.member(self.guest.pk):
            await self.push(read=await query(lines.read_to, table.id, self.guest.pk))
            self.sent_lines = None
            await self.live.read_lines()

    async def show_lines(self) -> None:
        """Push the list of talk if it has changed. A line that the page has goes as only its id."""
        if await self.close_if_signed_out():
            return
        heard = list(heard_by(self.guest, self.live.table, self.live.lines))
        known, self.sent_lines = self.sent_lines, set(heard)
        if self.sent_lines != known:
            new = [line for line in heard if line not in (known or ())]
            with self.writing_for_reader():
                drawn = dict(zip(new, render(new), strict=True))
            await self.push(lines=[drawn.get(line, line.id) for line in heard])
