"""A tournament's socket, and the one loop that serves all of a process's readers.

The loop reads each tournament by the clock, as the home page's does. Its cost then stays the same
however much happens at the tables, and no process needs word from another.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta

from asgiref.sync import sync_to_async
from django.core.validators import slug_re
from django.db import Error as DatabaseFault
from django.http import QueryDict

from games.live.socket import BEAT_SECONDS, GONE, PageSocket
from games.refusals import Malformed, Refusal
from games.runtime import timer
from games.runtime.database import query
from games.tables.reading import load
from games.tables.table import Table

from . import regions
from .entrants import mark_looking
from .models import UNFINISHED, Tournament, TournamentStage
from .regions import Absentees
from .scoreboard import Scoreboard, current_scoreboard

POLL_SECONDS = 0.3
RENEW_SECONDS = 2
LEASE = timedelta(seconds=6)
# Of the standings, to all phones together. That is 2 or 3 Mbit/s, and they may share one router.
ROWS_A_SECOND = 800

# For a long list, which would hold up every table's moves if the event loop drew it.
draw_on_a_thread = sync_to_async(regions.Part.draw, thread_sensitive=False)


class TournamentConsumer(PageSocket):
    """`?page=` is `screen` or `strip`, or else it is the tournament's own page."""

    audience: "Audience"
    beaten_at = 0.0
    shown: object = None  # what its parts were last worked out from
    had_part = False  # as an entrant or the organiser, when the page was last drawn

    async def open(self) -> None:
        asked = QueryDict(self.scope["query_string"])
        self.page, self.table = asked.get("page", ""), asked.get("table", "")
        if self.table and not slug_re.match(self.table):
            raise Malformed
        slug = self.scope["url_route"]["kwargs"]["slug"]
        if slug not in audiences:
            scoreboard = await query(current_scoreboard, slug)
            audiences.setdefault(slug, Audience(slug, scoreboard))
        self.audience, self.sent = audiences[slug], dict[str, regions.Part]()
        self.beaten_at = timer.monotonic()
        self.audience.sockets.add(self)  # it is shown the tournament at the next refresh

    def release(self) -> None:
        if hasattr(self, "audience"):
            self.audience.sockets.discard(self)

    async def answer(self, fields: dict[str, str]) -> None:
        match fields.get("do"):
            case "away" | "looking" as do:
                self.is_away = do == "away"
            case "sync":
                self.sent = {}
                await self.beat()
            case _:
                raise Malformed

    @property
    def is_looking(self) -> bool:
        """Another page of the site only brings the call, and the big screen is for the room."""
        is_here = bool(self.table) if self.page == "strip" else self.page != "screen"
        return is_here and self.has_answered and not self.is_away

    async def show(self, *, with_lists: bool) -> None:
        """Push what has changed. The organiser and the big screen never wait for the long lists."""
        scoreboard = self.audience.scoreboard
        shown, self.shown = self.shown, (scoreboard, self.audience.absentees, with_lists)
        if self.sent and shown == self.shown and self.page != "screen":  # which also follows a hand
            return
        had_part, is_organiser = self.had_part, self.guest.pk == scoreboard.tournament.organiser_id
        self.had_part = is_organiser or self.guest.pk in scoreboard.by_guest
        if had_part and not self.had_part and await self.close_if_someone_else():
            return
        with_lists = with_lists or is_organiser or self.page == "screen" or not self.sent
        with self.writing_for_reader():
            changed = {
                name: part
                for name, part in self._parts().items()
                if part != self.sent.get(name) and (with_lists or not part.is_shared)
            }
            self.sent.update(changed)
            regions = [
                await draw_on_a_thread(part) if part.is_shared else part.draw()
                for part in changed.values()
            ]
        if regions:
            await self.push(regions=regions)

    def _parts(self) -> dict[str, regions.Part]:
        audience = self.audience
        if self.page == "strip":
            has_stopped = audience.absentees.has_stopped
            return regions.of_strip(audience.scoreboard, self.guest.pk, self.table, has_stopped)
        if self.page == "screen":
            return regions.of_screen(audience.scoreboard, audience.absentees, audience.top_table)
        return regions.of_page(audience.scoreboard, audience.absentees, self.guest.pk)


@dataclass(eq=False)
class Audience:
    """The sockets that this process has on one tournament, and what it last read for them."""

    slug: str
    scoreboard: Scoreboard
    absentees: Absentees = field(default_factory=Absentees)
    top_table: Table | None = None
    sockets: set[TournamentConsumer] = field(default_factory=set)
    renewed: set[str] = field(default_factory=set)
    renewed_at: float = 0.0
    lists_sent_at: float = 0.0

    def read(self, looking: set[str], *, has_screen: bool) -> None:
        self.scoreboard = scoreboard = current_scoreboard(self.slug)
        looking &= scoreboard.by_guest.keys()
        is_due = timer.monotonic() > self.renewed_at + RENEW_SECONDS or looking - self.renewed
        if looking and is_due and scoreboard.tournament.stage in UNFINISHED:
            mark_looking(scoreboard.tournament.pk, looking, LEASE)
            self.renewed, self.renewed_at = looking, timer.monotonic()
        self.absentees = Absentees.at(scoreboard.tournament)
        self.top_table = top_table(scoreboard, self.top_table) if has_screen else None

    async def refresh(self) -> None:
        sockets, stage = list(self.sockets), self.scoreboard.tournament.stage
        looking = {socket.guest.pk for socket in sockets if socket.is_looking}
        try:
            with suppress(DatabaseFault):
                await query(self.read, looking, has_screen=any(s.page == "screen" for s in sockets))
        except (Tournament.DoesNotExist, Refusal):  # it has been cleared away
            for socket in sockets:
                await socket.close(GONE)
            return
        with_lists = self._time_lists(stage_before=stage)
        for socket in sockets:
            await socket.show(with_lists=with_lists)
            if timer.monotonic() > socket.beaten_at + BEAT_SECONDS - POLL_SECONDS:
                socket.beaten_at = timer.monotonic()
                if not await socket.close_if_signed_out():
                    await socket.beat()
            await asyncio.sleep(0)  # let the tables' moves through

    def _time_lists(self, stage_before: str) -> bool:
        """Whether the phones get the long lists now. The larger the room, the less often."""
        now, stage = timer.monotonic(), self.scoreboard.tournament.stage
        rows = len(self.scoreboard.rows) * sum(socket.page != "strip" for socket in self.sockets)
        if stage == stage_before and now < self.lists_sent_at + rows / ROWS_A_SECOND:
            return False
        self.lists_sent_at = now
        # As a round begins, the phones need the bandwidth to load their tables.
        return stage == stage_before or stage != TournamentStage.PLAYING


def top_table(scoreboard: Scoreboard, known: Table | None = None) -> Table | None:
    """The highest table that is still playing."""
    return load(known, slug=scoreboard.open_games[0].slug) if scoreboard.open_games else None


audiences: dict[str, Audience] = {}  # by the tournament's address


async def keep_tournament_pages_current() -> None:
    await timer.sleep(POLL_SECONDS)
    for slug, audience in list(audiences.items()):
        if audience.sockets:
            await audience.refresh()
        else:
            del audiences[slug]
