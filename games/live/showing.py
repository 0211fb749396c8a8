"""One state of a table, on its way to the sockets. Those who would see the same share the work."""

from collections.abc import Hashable

from games.board import Board, draw
from games.models import Guest, Status
from games.tables.clock import Moment
from games.tables.snapshot import Snapshot
from games.text.reader import reading

from .page_socket import encode


class Showing:
    def __init__(self, table: Snapshot, moment: Moment) -> None:
        self.table, self.moment = table, moment
        self._boards: dict[Hashable, Board] = {}
        self._messages: dict[Hashable, str] = {}

    def board(self, guest: Guest, language: str) -> Board:
        table = self.table
        is_particular = (
            table.player_for(guest.pk)
            or table.status == Status.WAITING
            or guest.pk in self.moment.arrangers
        )
        watcher = (language, guest.faces, guest.sort, table.watcher_for(guest.pk) is None)
        key = object() if is_particular else watcher
        if key not in self._boards:
            with reading(language, guest.faces):
                self._boards[key] = draw(table, guest, self.moment)
        return self._boards[key]

    def push(
        self, guest: Guest, language: str, since: Board | None, *, takes_regions: bool = True
    ) -> tuple[Board, str]:
        """A reader's board, and the message that brings their page to it. Empty if it is there."""
        board = self.board(guest, language)
        key = (board, since, takes_regions)
        if key not in self._messages:
            with reading(language, guest.faces):
                content = self._content(board, since, takes_regions)
            self._messages[key] = encode(version=self.table.revision, **content) if content else ""
        return board, self._messages[key]

    def _content(self, board: Board, since: Board | None, takes_regions: bool) -> dict[str, object]:
        table = self.table
        if since and board.looks_like(since):
            return {}
        if since and takes_regions and board.is_laid_out_like(since):
            return board.changes_since(since)
        if takes_regions or table.status != Status.WAITING or table.rules.players > 2:
            return {"html": board.html}
        # A client of whole boards keeps its own page while it waits for a second player.
        return {"html": board.html if table.deal else ""}
