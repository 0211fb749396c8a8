"""What the table's socket and the lobby's share: a reader, limits, and JSON both ways."""

import json
import logging
from collections import Counter
from contextlib import AbstractContextManager, suppress
from typing import Any, NoReturn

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
from games.runtime import timer
from games.runtime.database import query, refusal_for
from games.text.reader import set_reader, writing_for
from games.text.typed import storable

logger = logging.getLogger(__name__)

BEAT = "{}"  # we send it every few seconds, and the page sends it back
BEAT_SECONDS = 4

# Close codes. daphne allows none of the standard ones but 1000.
GONE = 4004
TRY_AGAIN_LATER = 4013

_encoder = json.JSONEncoder(ensure_ascii=False)
_sockets = Counter[str]()  # by IP address


class PageSocket(AsyncWebsocketConsumer):
    """It has no channel of its own: a process hears of a change once, for all of its sockets."""

    guest: Guest
    language: str
    is_away: bool  # the page is hidden
    came_by_link = False  # its browser signed in by a private link, and so can be signed out
    heard_at = 0.0

    async def open(self) -> None:
        """Send the page as it stands."""
        raise NotImplementedError

    async def answer(self, fields: dict[str, str]) -> None:
        """Act on a form from the page. Raises Refusal."""
        raise NotImplementedError

    def release(self) -> None:
        """Undo `open`. Called however the socket ends, even if it never opened."""
        raise NotImplementedError

    async def refuse(self, refusal: Refusal) -> None:
        await self.push(refusal=str(refusal))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Handle messages one by one, and count the socket for as long as it lasts.

        Channels' own loop makes a task for each message, and first visits the database thread,
        where even a beat would have to queue.
        """
        self.scope, self.base_send = scope, send
        self.ip = scope["client"][0]
        self.key = object()  # what its messages are counted by, which may outlive it
        self.fits = _sockets[self.ip] < limits.SOCKETS_AN_IP and count() < limits.SOCKETS_A_PROCESS
        _sockets[self.ip] += 1
        try:
            while True:
                message = await receive()
                await getattr(self, get_handler_name(message))(message)
        except StopConsumer:
            pass
        finally:
            self.release()
            _sockets[self.ip] -= 1
            if not _sockets[self.ip]:
                del _sockets[self.ip]

    async def connect(self) -> None:
        asked = QueryDict(self.scope["query_string"])
        language, self.is_away = asked.get("lang", ""), "away" in asked
        self.language = language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        self.heard_at = timer.monotonic()
        if not self.fits:
            await self.turn_away()
        # Answered before any query, so that a page in a long queue knows to wait.
        await self.accept()
        await self.beat()
        try:
            self.guest = await query(self.read_guest)
            await self.open()
        except (DatabaseFault, ObjectDoesNotExist, Refusal) as fault:
            await self.close(TRY_AGAIN_LATER if isinstance(fault, DatabaseFault) else GONE)
            raise StopConsumer from None

    @property
    def token(self) -> str:
        cookies = dict(self.scope["headers"]).get(b"cookie", b"").decode("latin1")
        return token_in(parse_cookie(cookies))

    def read_guest(self) -> Guest:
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

    @property
    def has_answered(self) -> bool:
        return timer.monotonic() - self.heard_at < 1.5 * BEAT_SECONDS

    async def turn_away(self) -> NoReturn:
        logger.warning("Too many sockets: refused one from %s", self.ip)
        await self.accept()  # a page cannot read why a handshake failed
        with translation.override(self.language):
            await self.push(refusal=_("Too many pages are open. Close some, or wait a moment."))
        await self.close(TRY_AGAIN_LATER)
        raise StopConsumer

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.heard_at = timer.monotonic()
        if text_data == BEAT and limits.MESSAGES_A_SOCKET.allows(self.key):
            return
        set_reader(self.language, self.guest.faces)  # this task is the socket's own
        try:
            limits.MESSAGES_A_SOCKET.count(self.key)
            limits.MESSAGES_AN_IP.count(self.ip)
            if not await self.close_if_signed_out():
                await self.answer(_fields(text_data))
        except Refusal as refusal:
            await self.refuse(refusal)
        except DatabaseFault as fault:
            await self.refuse(refusal_for(fault))
        except ObjectDoesNotExist:  # the table has been cleared away
            await self.close()

    async def beat(self) -> None:
        await self.send(BEAT)

    async def push(self, **message: object) -> None:
        await self.send(encode(**message))

    def writing_for_reader(self) -> AbstractContextManager[None]:
        """Write in this reader's language, and draw the deck that they have chosen."""
        return writing_for(self.language, self.guest.faces)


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
