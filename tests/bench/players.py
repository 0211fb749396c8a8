"""The pages at one table, taking turns. The site and the echo are played by the same code."""

import asyncio
import gc
import time
from collections import Counter
from contextlib import asynccontextmanager

from asgiref.sync import sync_to_async

from games.conquian import Act, parse_move
from games.guests.identity import new_token
from games.tables.models import HandRow, MoveRow

from . import hands, report, stock
from .pages import Page, Refused

GIVE_UP = 60  # seconds with no answer, after which the run fails
SECOND_TRY = 0.2  # seconds before a refused move is sent again
PAUSE = 0.04  # seconds between a lone table's moves, which keeps a socket within its limit
PAGES_AT_ONCE = 20  # while connecting


class Party:
    def __init__(self, server, address, tokens):
        self.slug = address
        self.pages = [Page(server, address, token) for token in tokens]
        self.version = 0
        self.free_at = 0.0  # when the computer last gave the move back
        self.refusals = Counter()

    async def act(self, position, fields):
        """Send from one seat, wait for every page, and return when the last other page saw it.

        Against the computer there is no other page, so the time is that of the player's own.
        """
        page = self.pages[position]
        self.version = max(self.version, page.version) + 1
        others = [other for other in self.pages if other is not page] or [page]
        async with asyncio.timeout(GIVE_UP):
            while True:
                await page.send(fields)
                try:
                    await page.shows(self.version)
                    return max([await other.shows(self.version) for other in others])
                except Refused as refusal:
                    self.refusals[str(refusal)] += 1
                    await asyncio.sleep(SECOND_TRY)


class EchoParty(Party):
    async def move(self):
        fields = {"do": "pass", "hand": "1", "number": "1", "version": self.version + 1}
        return await self.act(self.version % 2, fields)


class TableParty(Party):
    """Follows the hand with the rules engine, so that it never has to read the markup.

    People have the first seats, and the computer any that are left.
    """

    def __init__(self, site, address, tokens, rules):
        super().__init__(site, address, tokens)
        self.db, self.rules, self.hand = site.db, rules, 1
        self.moves_seen, self.pass_sizes = 0, []
        self._read_deal()
        for notation in self._moves().order_by("number"):
            self.state = self.state.play(parse_move(notation))

    async def move(self):
        """Make a move, and return the time when the others saw it.

        Any rematch that follows costs the server work, but is not counted as a move.
        """
        move = hands.choose(self.state)
        seen_at = await self.act(self._position(), self._fields(str(move)))
        self.moves_seen += 1
        self._follow(move)
        while not self._is_a_persons_move():
            await (self._rematch() if self.state.to_move is None else self._follow_computer())
        return seen_at

    def _position(self):
        return (self.state.to_move + self.leader) % self.rules.players

    def _is_a_persons_move(self):
        return self.state.to_move is not None and self._position() < len(self.pages)

    def _follow(self, move):
        self.state = self.state.play(move)
        sizes = [page.sizes.pop(self.version) for page in self.pages if self.version in page.sizes]
        if move.act is Act.PASS:
            self.pass_sizes += sizes

    async def _follow_computer(self):
        self.version += 1
        async with asyncio.timeout(GIVE_UP):
            self.free_at = await self.pages[0].shows(self.version)
        stored = self._moves().filter(number=self.state.moves_played)
        self._follow(parse_move(await stored.aget()))

    async def _rematch(self):
        for position in range(len(self.pages)):
            await self.act(position, self._fields("rematch"))
        for page in self.pages:
            page.sizes.clear()
        self.hand += 1
        await sync_to_async(self._read_deal)()  # the server shuffles, so the client has to look

    def _read_deal(self):
        hand = HandRow.objects.using(self.db).filter(table__slug=self.slug, number=self.hand)
        self.hand_id, deck, self.leader = hand.values_list("pk", "deck", "leader").get()
        self.state = hands.dealt(deck, self.rules)

    def _moves(self):
        moves = MoveRow.objects.using(self.db).filter(hand=self.hand_id)
        return moves.values_list("notation", flat=True)

    def _fields(self, do):
        return {"do": do, "hand": str(self.hand), "number": str(self.state.moves_played)}


@asynccontextmanager
async def at_tables(site, count, *, players=2, level=""):
    """Yield new tables with their people connected.

    Afterwards, at tables with no computer, check that every move that was seen has been stored.
    """
    rules = hands.rules_for(players)

    @sync_to_async
    def seat():
        if site.commit:
            seated = stock.by_its_own_code(site, "tables_in_play", count)
        else:
            seated = stock.tables_in_play(site.db, count, rules, level)
        return [TableParty(site, address, tokens, rules) for address, tokens in seated]

    parties = await seat()
    addresses = [party.slug for party in parties]
    moves = MoveRow.objects.using(site.db).filter(hand__table__slug__in=addresses)
    before = await moves.acount()
    async with connected([page for party in parties for page in party.pages]):
        yield parties
    _note_trouble(parties)
    seen, stored = sum(party.moves_seen for party in parties), await moves.acount() - before
    if seen != stored and not level:
        raise SystemExit(f"The players saw {seen} moves, but {stored} were stored.")


def _note_trouble(parties):
    if losses := sum(page.losses for party in parties for page in party.pages):
        report.note(f"{losses} sockets were lost")
    for refusal, count in sum((party.refusals for party in parties), Counter()).most_common():
        report.note(f"REFUSED {count} times: {refusal}")


@asynccontextmanager
async def at_echo(echo, count):
    parties = [EchoParty(echo, n, [new_token(), new_token()]) for n in range(count)]
    async with connected([page for party in parties for page in party.pages]):
        yield parties


@asynccontextmanager
async def connected(pages):
    async with asyncio.TaskGroup() as group:
        sockets = []
        for start in range(0, len(pages), PAGES_AT_ONCE):
            some = pages[start : start + PAGES_AT_ONCE]
            sockets += [group.create_task(page.keep_open()) for page in some]
            await all_shown(some)
        gc.disable()  # a collection in the client would be blamed on the server
        yield
        for socket in sockets:
            socket.cancel()
    gc.enable()


async def all_shown(pages, version=0):
    """Wait until every page has its table. Returns when each got it."""
    async with asyncio.timeout(GIVE_UP):
        return [await page.shows(version) for page in pages]


async def timed_move(party, since=None):
    since = max(since or time.perf_counter(), party.free_at)
    return await party.move() - since
