"""A tournament's feed, for its own page, its big screen and the strip on any other page."""

import asyncio
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Self
from weakref import WeakValueDictionary

from asgiref.sync import sync_to_async

from games.live.socket import BEAT, GONE, Feed
from games.refusals import Refusal
from games.runtime import timer
from games.runtime.database import query
from games.tables.reading import load
from games.tables.table import Table

from . import regions
from .entrants import mark_looking
from .facts import Absentees
from .models import UNFINISHED, Tournament, TournamentStage
from .scoreboard import Scoreboard, current_scoreboard

RENEW_SECONDS = 2
LEASE = timedelta(seconds=6)
# Of the standings, to all phones together. That is 2 or 3 Mbit/s, and they may share one router.
ROWS_A_SECOND = 800

# For a long list, which would hold up every table's moves if the event loop drew it.
draw_on_a_thread = sync_to_async(regions.Part.draw, thread_sensitive=False)


class TournamentFeed(Feed):
    """`?page=` is `screen` or `strip`, or else it is the tournament's own page.

    For the strip, `?table=` is the slug of the table whose page it is on.
    """

    audience: "Audience"
    shown: object = None  # what its parts were last worked out from
    had_part = False  # as an entrant or the organiser, when the page was last drawn

    async def open(self) -> None:
        self.page, self.table = self.aside or self.socket.asked("page"), self.socket.asked("table")
        self.sent = dict[str, regions.Part]()  # so it is all shown at the next refresh
        known = audiences.get(self.slug)
        audience = known or Audience(self.slug, await query(current_scoreboard, self.slug))
        self.audience = audiences.setdefault(self.slug, audience)

    async def sync(self) -> None:
        self.sent = {}
        await self.socket.send(BEAT)  # the page is waiting for an answer

    @classmethod
    async def refresh(cls, feeds: list[Self]) -> None:
        for audience in {feed.audience for feed in feeds}:
            await audience.refresh([feed for feed in feeds if feed.audience is audience])

    @property
    def is_looking(self) -> bool:
        """Another page of the site only brings the call, and the big screen is for the room."""
        is_at_its_table = self.table in self.audience.scoreboard.tables
        is_here = is_at_its_table if self.page == "strip" else self.page != "screen"
        return is_here and self.socket.is_looking

    async def show(self, *, with_lists: bool) -> None:
        """Push what has changed. The organiser and the big screen never wait for the long lists."""
        socket, scoreboard = self.socket, self.audience.scoreboard
        shown, self.shown = self.shown, (scoreboard, self.audience.absentees, with_lists)
        if self.sent and shown == self.shown and self.page != "screen":  # which also follows a hand
            return
        is_organiser = socket.guest.pk == scoreboard.tournament.organiser_id
        had_part, self.had_part = (
            self.had_part,
            is_organiser or socket.guest.pk in scoreboard.by_guest,
        )
        if had_part and not self.had_part and await socket.close_if_someone_else():
            return
        with_lists = with_lists or is_organiser or self.page == "screen" or not self.sent
        with socket.writing_for_reader():
            changed = {
                name: part
                for name, part in self._parts().items()
                if part != self.sent.get(name) and (with_lists or not part.is_shared)
            }
            self.sent.update(changed)
            drawn = [
                await draw_on_a_thread(part) if part.is_shared else part.draw()
                for part in changed.values()
            ]
        if drawn:
            await (socket.push(strip=drawn[0]) if self.aside else socket.push(regions=drawn))

    def _parts(self) -> dict[str, regions.Part]:
        audience, guest_id = self.audience, self.socket.guest.pk
        scoreboard, absentees = audience.scoreboard, audience.absentees
        if self.page == "strip":
            return {"strip": regions.strip(scoreboard, guest_id, self.table, absentees.has_stopped)}
        if self.page == "screen":
            return regions.of_screen(scoreboard, absentees, audience.top_table)
        return regions.of_page(scoreboard, absentees, guest_id)


@dataclass(eq=False)
class Audience:
    """What this process last read of one tournament, for all who follow it."""

    slug: str
    scoreboard: Scoreboard
    absentees: Absentees = field(default_factory=Absentees)
    top_table: Table | None = None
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

    async def refresh(self, feeds: list[TournamentFeed]) -> None:
        stage = self.scoreboard.tournament.stage
        looking = {feed.socket.guest.pk for feed in feeds if feed.is_looking}
        try:
            await query(self.read, looking, has_screen=any(feed.page == "screen" for feed in feeds))
        except (Tournament.DoesNotExist, Refusal):  # it has been cleared away
            for feed in feeds:
                await feed.socket.close(GONE)
            return
        with_lists = self._time_lists(feeds, stage_before=stage)
        for feed in feeds:
            await feed.show(with_lists=with_lists)
            await asyncio.sleep(0)  # let the tables' moves through

    def _time_lists(self, feeds: list[TournamentFeed], stage_before: str) -> bool:
        """Whether the phones get the long lists now. The larger the room, the less often."""
        now, stage = timer.monotonic(), self.scoreboard.tournament.stage
        rows = len(self.scoreboard.rows) * sum(feed.page != "strip" for feed in feeds)
        if stage == stage_before and now < self.lists_sent_at + rows / ROWS_A_SECOND:
            return False
        self.lists_sent_at = now
        # As a round begins, the phones need the bandwidth to load their tables.
        return stage == stage_before or stage != TournamentStage.PLAYING


def top_table(scoreboard: Scoreboard, known: Table | None = None) -> Table | None:
    """The highest table that is still playing."""
    return load(known, slug=scoreboard.open_games[0].slug) if scoreboard.open_games else None


audiences = WeakValueDictionary[str, Audience]()  # by slug, for as long as a feed holds one
