"""One state of a table, on its way to the sockets. Those who would see the same share the work."""

from collections.abc import Hashable
from contextvars import Context

from games.board.drawing import draw
from games.board.regions import Board, Outline
from games.guests.models import Guest
from games.tables.attendance import Attendance
from games.tables.models import WAITING, Stage
from games.tables.table import Table
from games.text.reader import set_reader

from .socket import encode


class Broadcast:
    def __init__(self, table: Table, attendance: Attendance) -> None:
        self.table, self.attendance = table, attendance
        self._boards: dict[Hashable, Board] = {}
        self._messages: dict[Hashable, tuple[str, Outline | None]] = {}

    def state_for(self, guest: Guest) -> Hashable:
        """All that this reader's board depends on. Another player's pass ahead is no part of it."""
        table = self.table
        me = table.player_for(guest.pk) if table.stage == Stage.PLAYING else None
        return table.revision, self.attendance, me and table.hand and table.hand.plans[me.position]

    def push(self, guest: Guest, language: str, since: Outline | None) -> tuple[Outline, str]:
        """What a reader is to be shown, and the message that brings their page to it, if any."""
        audience = self._audience(guest, language)
        key = (audience, id(since))
        if key not in self._messages:
            # In a context of its own, so that the caller does not get this reader's language.
            message = Context().run(self._write, audience, guest, language, since)
            self._messages[key] = message, since  # `since` is kept so that its id is not reused
        return self._boards[audience].outline, self._messages[key][0]

    def _write(self, audience: Hashable, guest: Guest, language: str, since: Outline | None) -> str:
        set_reader(language, guest.faces)
        if audience not in self._boards:
            self._boards[audience] = draw(self.table, guest, self.attendance, since)
        content = _content(self._boards[audience], since)
        return encode(version=self.table.revision, **content) if content else ""

    def _audience(self, guest: Guest, language: str) -> Hashable:
        """A key that is equal for readers who would be drawn the same board."""
        table = self.table
        if (
            table.player_for(guest.pk)
            or table.stage in WAITING
            or guest.pk in self.attendance.in_charge
            or any(note.who.guest_id == guest.pk for note in table.notes)
        ):
            return object()
        return language, guest.faces, guest.sort, table.watcher_for(guest.pk) is None


def _content(board: Board, since: Outline | None) -> dict[str, object]:
    """The whole board if its layout is new to the page, and otherwise what has changed."""
    if since is None or board.outline.frame != since.frame:
        return {"html": board.html}
    if board.outline.looks_like(since):
        return {}
    return {"facts": board.facts, "regions": board.changes_since(since)}
