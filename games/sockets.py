"""What the table's socket and the lobby's share: a reader, limits, and JSON both ways."""

import json
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseFault
from django.http import QueryDict, parse_cookie
from django.utils import translation
from django.utils.translation import gettext as _

from . import words
from .guests import find_guest, token_in
from .models import Guest
from .refusals import Malformed, Refusal, TooMany, TryAgain
from .throttle import Throttle

logger = logging.getLogger(__name__)

LONGEST_MESSAGE = 1024
BEAT = "{}"  # we send it every few seconds, and the page sends it back
BEAT_SECONDS = 4

_messages = Throttle(burst=60, per_second=30)


class PageSocket(AsyncWebsocketConsumer):
    guest: Guest
    language: str
    heard_at = 0.0

    async def open(self) -> None:
        """Accept the socket and send the page as it stands, or close."""
        raise NotImplementedError

    async def answer(self, fields: dict[str, str]) -> None:
        """Act on a form from the page. Raises Refusal."""
        raise NotImplementedError

    async def refuse(self, refusal: Refusal) -> None:
        await self.push(refusal=str(refusal))

    async def dispatch(self, message: Any) -> None:
        # The stock method first queues on the one database thread, for every message.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        language = QueryDict(self.scope["query_string"]).get("lang", "")
        self.language = language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        self.heard_at = time.monotonic()
        cookies = parse_cookie(dict(self.scope["headers"]).get(b"cookie", b"").decode("latin1"))
        try:
            self.guest = await database_sync_to_async(find_guest)(token_in(cookies))
            await self.open()
        except DatabaseFault as fault:
            logger.error("The database failed a new socket: %s", type(fault).__name__)
            await self.close()  # the page tries again

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.heard_at = time.monotonic()
        allowed = _messages.allows(id(self))
        if allowed and text_data == BEAT:
            return
        with self.reading():
            try:
                if not allowed:
                    raise TooMany(_("That is too fast. Wait a moment."))
                await self.answer(_fields(text_data))
            except Refusal as refusal:
                await self.refuse(refusal)
            except DatabaseFault as fault:
                logger.error("The database failed a move: %s", type(fault).__name__)
                await self.refuse(TryAgain())

    async def join(self, group: str) -> None:
        """Join a group until the socket closes."""
        self.groups = [group]
        await self.channel_layer.group_add(group, self.channel_name)

    async def beat(self) -> None:
        await self.send(BEAT)

    async def push(self, **message: object) -> None:
        await self.send(json.dumps(message, ensure_ascii=False))

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Write in this reader's language, and draw their faces."""
        words.faces.set(self.guest.faces)
        with translation.override(self.language):
            yield


def _fields(text: str | None) -> dict[str, str]:
    if text and len(text) > LONGEST_MESSAGE:
        raise TooMany(_("That message is too long. Nothing has changed."))
    try:
        fields = json.loads(text or "")
    except (ValueError, RecursionError):
        raise Malformed from None
    if not isinstance(fields, dict) or not all(isinstance(value, str) for value in fields.values()):
        raise Malformed
    return fields
