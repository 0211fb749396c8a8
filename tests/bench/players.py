"""Two pages at one table, taking turns. The site and the echo are played by the same code."""

import asyncio
import gc
import time
from collections import Counter
from contextlib import asynccontextmanager

from asgiref.sync import sync_to_async

from games.guests.identity import new_token
from games.models import PLAYERS, Hand, Move

from . import hands, stock
from .pages import Page, Refused

GIVE_UP = 60  # seconds with no answer, after which the run fails
SECOND_TRY = 0.2  # seconds before a refused move is sent again
TABLES_AT_ONCE = 10  # while connecting


class Pair:
    def __init__(self, server, address, tokens):
        self.pages = [Page(server, address, token) for token in tokens]
        self.version = 0
        self.refusals = Counter()

    async def act(self, position, fields):
        """Send from one seat and wait for both pages. Returns when the opponent's update came."""
        self.version += 1
        page, opponent = self.pages[position], self.pages[1 - position]
        async with asyncio.timeout(GIVE_UP):
            while True:
                await page.send(fields)
                try:
                    await page.shows(self.version)
                    return await opponent.shows(self.version)
                except Refused as refusal:
                    self.refusals[str(refusal)] += 1
                    await asyncio.sleep(SECOND_TRY)


class EchoPair(Pair):
    async def move(self):
        fields = {"do": "pass", "hand": "1", "number": "1", "version": self.version + 1}
        return await self.act(self.version % PLAYERS, fields)


class TablePair(Pair):
    """Follows the hand with the rules engine, so that it never has to read the markup."""

    def __init__(self, site, seated):
        super().__init__(site, seated.address, seated.tokens)
        self.hands = Hand.objects.using(site.db).filter(table__address=seated.address)
        self.hand, self.leader, self.state = 1, 0, seated.state
        self.next_move = hands.choose(self.state)
        self.acts = Counter()

    async def move(self):
        """Returns when the opponent saw it. A rematch costs the server but counts as no move."""
        position = (self.state.to_move + self.leader) % PLAYERS
        seen_at = await self.act(position, self._fields(str(self.next_move)))
        self.acts[self.next_move.act.value] += 1
        self.state = self.state.play(self.next_move)
        if self.state.to_move is None:
            await self._rematch()
        self.next_move = hands.choose(self.state)
        return seen_at

    async def _rematch(self):
        for position in range(PLAYERS):
            await self.act(position, self._fields("rematch"))
        self.hand += 1
        # The server shuffles, so the client has to look at the deck.
        deck, self.leader = await self.hands.values_list("deck", "leader").aget(number=self.hand)
        self.state = hands.dealt(deck)

    def _fields(self, do):
        return {"do": do, "hand": str(self.hand), "number": str(self.state.moves_played)}


@asynccontextmanager
async def at_tables(site, count):
    """New tables with both players connected. Afterwards, every move seen must be stored."""
    seated = await sync_to_async(stock.tables_in_play)(site.db, count)
    moves = Move.objects.using(site.db)
    before = await moves.acount()
    async with _connected([TablePair(site, table) for table in seated]) as pairs:
        yield pairs
    seen, stored = sum(pair.acts.total() for pair in pairs), await moves.acount() - before
    if seen != stored:
        raise SystemExit(f"The players saw {seen} moves, but {stored} were stored.")


def at_echo(echo, count):
    return _connected([EchoPair(echo, n, [new_token(), new_token()]) for n in range(count)])


@asynccontextmanager
async def _connected(pairs):
    async with asyncio.TaskGroup() as group:
        sockets = []
        for start in range(0, len(pairs), TABLES_AT_ONCE):
            pages = [page for pair in pairs[start : start + TABLES_AT_ONCE] for page in pair.pages]
            sockets += [group.create_task(page.keep_open()) for page in pages]
            await all_shown(pages)
        gc.collect()
        gc.freeze()  # a long collection in the client would be blamed on the server
        yield pairs
        for socket in sockets:
            socket.cancel()
    gc.unfreeze()


async def all_shown(pages):
    """Wait until every page has its table. Returns when each got it."""
    async with asyncio.timeout(GIVE_UP):
        return [await page.shows(0) for page in pages]


async def timed_move(pair, since=None):
    since = since or time.perf_counter()
    return await pair.move() - since
