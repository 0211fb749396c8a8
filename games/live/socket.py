"""A page's one socket. It carries a feed for each thing that the page follows."""

import asyncio
import json
import logging
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import AbstractContextManager, suppress
from itertools import cycle
from typing import Any, Self

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import Error as DatabaseFault
from django.http import QueryDict, parse_cookie
from django.utils import translation
from django.utils.translation import gettext as _

from games import limits
from games.guests.identity import find_guest, hashed, is_signed_in, token_in
from games.guests.models import Guest
from games.refusals import Malformed, Refusal, TooMany
from games.runtime import background, timer
from games.runtime.database import query, refusal_for
from games.text.reader import set_reader, writing_for
from games.text.typed import storable

logger = logging.getLogger(__name__)

BEAT = "{}"  # we send it every few seconds, and the page sends it back
BEAT_SECONDS = 4
BATCHES = 20  # the sockets take turns to be sent their beat, so that there is no long stall
# Close codes. daphne allows none of the standard ones but 1000.
GONE = 4004
TRY_AGAIN_LATER = 4013

_encoder = json.JSONEncoder(ensure_ascii=False)
_sockets = Counter[str]()  # by IP address
_batches: list[set["PageSocket"]] = [set() for _ in range(BATCHES)]
_turns = cycle(_batches)
_following = defaultdict[type["Feed"], set[Any]](set)  # the open feeds of each kind


class Feed:
    """One thing that a page follows: a table, the lobby, a kept seat or a tournament.

    The socket's address names the page's own feed. Its query may add others, as asides.
    """

    def __init__(self, socket: "PageSocket", slug: str, aside: str = "") -> None:
        self.socket, self.slug, self.aside = socket, slug, aside

    async def open(self) -> None:
        """Begin to follow it. Raises ObjectDoesNotExist or Refusal."""
        await self.sync()

    async def sync(self) -> None:
        """Send it as it stands, whether or not it has changed."""
        raise NotImplementedError

    async def answer(self, fields: dict[str, str]) -> None:
        """Act on a form from the page. Raises Refusal."""
        raise Malformed

    async def note_attention(self) -> None:
        """The page has been hidden, shown again or closed."""

    def release(self) -> None:
        """Undo `open`, however the socket ends and even if `open` failed. Safe to repeat."""

    @classmethod
    async def refresh(cls, feeds: list[Self]) -> None:
        """A few times a second, read once for all these feeds, and push what has changed."""

    @classmethod
    async def after_beat(cls, feeds: list[Self]) -> None:
        """Every few seconds, record that the readers of these feeds are still there."""


class PageSocket(AsyncWebsocketConsumer):
    """It has no channel of its own: a process hears of a change once, for all of its sockets."""

    guest: Guest
    language: str
    is_away: bool  # the page is hidden
    came_by_link = False  # its browser signed in by a private link, and so can be signed out

    def __init__(self, feed: type[Feed], asides: Mapping[str, type[Feed]]) -> None:
        super().__init__()
        self.own_kind, self.aside_kinds = feed, asides
        self.feeds: list[Feed] = []
        self.key = object()  # what its messages are counted by, which may outlive it
        self.heard_at = timer.monotonic()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Handle messages one by one, and count the socket for as long as it lasts.

        Channels' own loop makes a task for each message, and first visits the database thread,
        where even a beat would have to queue.
        """
        self.scope, self.base_send = scope, send
        self.ip, self.slug = scope["client"][0], scope["url_route"]["kwargs"].get("slug", "")
        # All who follow one table are in one batch, so that the table is read once a round.
        self.batch = _batches[hash(self.slug or self) % BATCHES]
        self.fits = _sockets[self.ip] < limits.SOCKETS_AN_IP and count() < limits.SOCKETS_A_PROCESS
        _sockets[self.ip] += 1
        try:
            while True:
                message = await receive()
                await getattr(self, get_handler_name(message))(message)
        except StopConsumer:
            pass
        finally:
            self._release()
            _sockets[self.ip] -= 1
            if not _sockets[self.ip]:
                del _sockets[self.ip]

    def _release(self) -> None:
        self.batch.discard(self)
        for feed in self.feeds:
            _following[type(feed)].discard(feed)
            feed.release()

    async def disconnect(self, code: int) -> None:
        self._release()
        self.is_away = True
        with suppress(DatabaseFault):  # the lease lapses by itself
            await self.feeds[0].note_attention()

    async def connect(self) -> None:
        asked = QueryDict(self.scope["query_string"])
        language, self.is_away = asked.get("lang", ""), "away" in asked
        self.language = language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        await self.accept()  # even to turn it away, since a page cannot read why a handshake failed
        if not self.fits:
            logger.warning("Too many sockets: refused one from %s", self.ip)
            with translation.override(self.language):
                await self.push(refusal=_("Too many pages are open. Close some, or wait a moment."))
            await self.close(TRY_AGAIN_LATER)
            raise StopConsumer
        await self.send(BEAT)  # before any query, so that a page in a long queue knows to wait
        try:
            self.guest = await query(self._read_guest)
            self.batch.add(self)
            self.feeds.append(self.own_kind(self, self.slug))
            for name, kind in self.aside_kinds.items():
                if name in asked:
                    self.feeds.append(kind(self, storable(str(asked[name])), aside=name))
            for feed in self.feeds:
                await feed.open()
                _following[type(feed)].add(feed)
        except (DatabaseFault, ObjectDoesNotExist, Refusal) as fault:
            await self.close(TRY_AGAIN_LATER if isinstance(fault, DatabaseFault) else GONE)
            raise StopConsumer from None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.heard_at = timer.monotonic()
        if text_data == BEAT and limits.MESSAGES_A_SOCKET.allows(self.key):
            return
        set_reader(self.language, self.guest.faces)  # this task is the socket's own
        try:
            limits.MESSAGES_A_SOCKET.count(self.key)
            limits.MESSAGES_AN_IP.count(self.ip)
            if not await self.close_if_signed_out():
                await self._answer(_fields(text_data))
        except Refusal as refusal:
            await self.push(refusal=str(refusal))
        except DatabaseFault as fault:
            await self.push(refusal=str(refusal_for(fault)))
        except ObjectDoesNotExist:  # the table has been cleared away
            await self.close()

    async def _answer(self, fields: dict[str, str]) -> None:
        match fields.get("do"):
            case "sync":
                self.guest = await query(self._read_guest)  # whose preferences may have changed
                for feed in self.feeds:
                    await feed.sync()
            case "away" | "looking" as do:
                self.is_away = do == "away"
                for feed in self.feeds:
                    await feed.note_attention()
            case _:
                await self.feeds[0].answer(fields)

    async def push(self, **message: object) -> None:
        await self.send(encode(**message))

    def writing_for_reader(self) -> AbstractContextManager[None]:
        """Write in this reader's language, and draw the deck that they have chosen."""
        return writing_for(self.language, self.guest.faces)

    def asked(self, name: str) -> str:
        """A field of the query in the socket's address."""
        return QueryDict(self.scope["query_string"]).get(name, "")

    @property
    def has_answered(self) -> bool:
        return timer.monotonic() - self.heard_at < 1.5 * BEAT_SECONDS

    @property
    def is_looking(self) -> bool:
        return self.has_answered and not self.is_away

    @property
    def token(self) -> str:
        cookies = dict(self.scope["headers"]).get(b"cookie", b"").decode("latin1")
        return token_in(parse_cookie(cookies))

    def _read_guest(self) -> Guest:
        guest = find_guest(token := self.token)
        self.came_by_link = guest.pk != hashed(token)
        return guest

    async def close_if_signed_out(self) -> bool:
        """Call this before acting for the guest, or sending what only they may see.

        It asks the database, because a message that says so could be lost. The page then connects
        again, as whoever its browser now is.
        """
        return self.came_by_link and await self.close_if_someone_else()

    async def close_if_someone_else(self) -> bool:
        """The same check, for any browser. Call this when the guest has lost a seat or a table.

        They may have been merged into another guest, whom the page must then follow.
        """
        with suppress(DatabaseFault):
            if await query(is_signed_in, self.guest, self.token):
                return False
        await self.close()
        return True


async def beat() -> None:
    """Send the next batch of sockets their beat."""
    sockets = list(next(_turns))
    for socket in sockets:
        await socket.send(BEAT)
    # Not awaited: the pages must hear their beat even while the database keeps us waiting.
    background.soon(lambda: _after_beat(sockets))


async def _after_beat(sockets: list[PageSocket]) -> None:
    feeds = {feed for s in sockets if not await s.close_if_signed_out() for feed in s.feeds}
    for kind, following in list(_following.items()):
        if due := feeds & following:
            await kind.after_beat(list(due))


async def refresh_feeds() -> None:
    """Reading by the clock costs the same however much happens, and however many follow it."""
    await asyncio.gather(
        *(kind.refresh(list(feeds)) for kind, feeds in _following.items() if feeds)
    )


def encode(**message: object) -> str:
    return _encoder.encode(message)


def count() -> int:
    """How many sockets this process has open."""
    return _sockets.total()


def _fields(text: str | None) -> dict[str, str]:
    if text and len(text) > limits.LONGEST_MESSAGE:
        raise TooMany(_("That message is too long. Nothing has changed."))
    try:
        fields = json.loads(text or "")
    except (ValueError, RecursionError):
        raise Malformed from None
    if not isinstance(fields, dict) or not all(isinstance(value, str) for value in fields.values()):
        raise Malformed
    return {storable(name): storable(value) for name, value in fields.items()}
