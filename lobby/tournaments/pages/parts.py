"""The parts of a tournament's pages that its socket pushes. Each is one element, with an id.

A long list is the same for everyone, and is drawn once for each language. What is particular to a
reader is short. So a change costs work in proportion to the entrants, and not to their square.
"""

from collections import defaultdict
from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.board.middle import headline
from games.board.regions import own_region, render
from games.tables.snapshot import Snapshot
from games.text.narration import listed
from lobby.links.invitations import link_to
from lobby.tournaments.entrants import REMOVABLE
from lobby.tournaments.models import Stage, State
from lobby.tournaments.rounds import FEWEST_ENTRANTS
from lobby.tournaments.sheet import Game, Row, Sheet

from .facts import Attendance, Mine, Progress, report

MOST_NAMED = 4  # of those whom a call is waiting for, or who share a step of the podium


class Part(NamedTuple):
    template: str
    context: tuple[tuple[str, Hashable], ...]
    is_shared: bool

    def draw(self) -> SafeString:
        return _draw_shared(self, get_language()) if self.is_shared else _draw(self)


def _own(name: str, **context: Hashable) -> Part:
    return Part(f"tournaments/parts/{name}.html", tuple(context.items()), is_shared=False)


def _shared(name: str, sheet: Sheet, **context: Hashable) -> Part:
    return _own(name, lists=Lists(sheet), **context)._replace(is_shared=True)


def _draw(part: Part) -> SafeString:
    return render(own_region(part.template, **dict(part.context)))


@lru_cache(maxsize=64)
def _draw_shared(part: Part, _language: str) -> SafeString:
    return _draw(part)


class ShownGame(NamedTuple):
    game: Game
    first: str
    second: str
    replays: list[str]
    unplayed: int


class Step(NamedTuple):
    place: int
    rows: list[Row]
    more: int  # who share it, and are not named

    @classmethod
    def of(cls, place: int, rows: list[Row]) -> "Step":
        return cls(place, rows[:MOST_NAMED], len(rows[MOST_NAMED:]))


class Lists(NamedTuple):
    """What the shared parts are drawn from. A template works out only what it shows."""

    sheet: Sheet

    def tables(self) -> list[ShownGame]:
        return [self._table(game) for game in self.sheet.this_round]

    def rounds(self) -> list[list[ShownGame]]:
        rounds: list[list[ShownGame]] = [[] for _ in range(self.sheet.tournament.round)]
        for game in self.sheet.games:
            rounds[game.round - 1].append(self._table(game))
        return rounds

    def steps(self) -> list[Step]:
        sharing = defaultdict[int, list[Row]](list)
        for row in self.sheet.podium:
            sharing[row.place].append(row)
        return [Step.of(place, rows) for place, rows in sharing.items()]

    def resting(self) -> set[int]:
        """Someone who has paused still finishes their table."""
        at_tables = {side[0] for game in self.sheet.open_games for side in game.meeting.sides()}
        return {row.id for row in self.sheet.rows.values() if row.state == State.PAUSED} - at_tables

    def best_play(self) -> Step | None:
        return Step.of(1, best) if (best := self.sheet.best_players) else None

    def _table(self, game: Game) -> ShownGame:
        first, second = map(self.sheet.name_of, (game.meeting.first, game.meeting.second))
        replays = self.sheet.replays.get(game.address, [])
        return ShownGame(game, first, second, replays, self.sheet.unplayed(game))


def of_page(sheet: Sheet, attendance: Attendance, guest_id: str) -> dict[str, Part]:
    tournament, mine = sheet.tournament, Mine.of(sheet, guest_id)
    progress = Progress.of(tournament, attendance.has_stopped)
    is_organiser = tournament.organiser_id == guest_id
    return {
        "heading": _heading(sheet, attendance, progress),
        "podium": _shared("podium", sheet),
        "mine": _own(
            "mine", progress=progress, mine=mine, again=_again(sheet), is_organiser=is_organiser
        ),
        "controls": _controls(sheet, progress, mine) if is_organiser else _own("controls"),
        "standings": _shared("standings", sheet, away=attendance.away),
        "tables": _shared("tables", sheet, status=progress.status),
        "leaving": _own("leaving", progress=progress, state=mine and mine.state),
        "managing": _managing(sheet, progress) if is_organiser else _own("managing"),
    }


def of_screen(sheet: Sheet, attendance: Attendance, top: Snapshot | None) -> dict[str, Part]:
    progress = Progress.of(sheet.tournament, attendance.has_stopped)
    return {
        "heading": _heading(sheet, attendance, progress),
        "podium": _shared("podium", sheet),
        "standings": _shared("standings", sheet, away=attendance.away),
        "tables": _shared("tables", sheet, status=progress.status, on_screen=True),
        "top_table": _top_table(sheet, top),
    }


def of_strip(sheet: Sheet, guest_id: str, table: str, has_stopped: bool) -> dict[str, Part]:
    """`table` is the address of the table whose page this is, if it is one of the tournament's."""
    mine = Mine.of(sheet, guest_id)
    part = _own(
        "strip",
        progress=Progress.of(sheet.tournament, has_stopped),
        mine=mine,
        here=reverse("table", args=[table]) if table else "",
        has_closed=bool(table) and table not in sheet.open_tables,
        tables_left=0 if mine and mine.table else len(sheet.open_games),
    )
    return {"strip": part}


def _heading(sheet: Sheet, attendance: Attendance, progress: Progress) -> Part:
    tournament = sheet.tournament
    called = [sheet.rows[each].name for each in attendance.unanswered if each in sheet.rows]
    return _own(
        "heading",
        progress=progress,
        entrants=len(sheet.rows),
        tables_left=len(sheet.open_games),
        called=len(called),
        called_names=listed(called) if len(called) <= MOST_NAMED else "",
        rounds_asked=tournament.rounds_asked,
        ended_early=tournament.ended_early,
        has_unplayed=tournament.ended_early and any(map(sheet.unplayed, sheet.this_round)),
        deserted=tournament.deserted,
        ended_at=tournament.ended_at,
        again=_again(sheet),
        report=report(sheet),
    )


def _again(sheet: Sheet) -> str:
    again = getattr(sheet.tournament, "again", None)
    return again.get_absolute_url() if again else ""


def _controls(sheet: Sheet, progress: Progress, mine: Mine | None) -> Part:
    """What the organiser is likely to want now."""
    ready = sum(row.state == State.IN for row in sheet.rows.values())
    invitation = getattr(sheet.tournament, "invitation", None)
    may_enter = progress.has_rounds_to_come and mine is None and invitation
    return _own(
        "controls",
        progress=progress,
        ready=ready,
        lacking=max(0, FEWEST_ENTRANTS - ready),
        rounds=sheet.fitting_rounds,
        invitation=link_to(invitation) if invitation and may_enter else "",
    )


def _managing(sheet: Sheet, progress: Progress) -> Part:
    """What the organiser seldom needs."""
    everyone = sorted(
        (row.name.casefold(), row.id, row) for row in (*sheet.listed.values(), *sheet.unlisted)
    )
    return _own(
        "managing",
        status=progress.status,
        has_begun=bool(progress.round),
        is_in_a_round=progress.stage == Stage.PLAYING,
        is_past_time=progress.stage == Stage.PLAYING and progress.due_at is None,
        ended_early=sheet.tournament.ended_early,
        entrants=tuple((pk, row.name) for _, pk, row in everyone if row.state in REMOVABLE),
        removed=tuple((pk, row.name) for _, pk, row in everyone if row.state == State.REMOVED),
    )


def _top_table(sheet: Sheet, table: Snapshot | None) -> Part:
    """Only what lies face up: the view that it is drawn from has nobody's hand in it."""
    games = (game for game in sheet.this_round if table and game.address == table.address)
    game = next(games, None)
    if not (game and table and table.deal) or sheet.tournament.stage != Stage.PLAYING:
        return _own("top_table")
    deal, view = table.deal, table.deal.state.view(None)
    names = [sheet.name_of(entrant) for entrant in (game.meeting.first, game.meeting.second)]
    players = tuple(
        (
            names[player.position],
            player.pictured(table.kind, among_friends=False),
            view.tables[deal.player_at(player.position)],
            sum(map(len, view.tables[deal.player_at(player.position)])),
            deal.to_move == player.position,
        )
        for player in table.players
    )
    return _own(
        "top_table",
        number=game.number,
        hand=deal.number,
        players=players,
        goal=view.rules.goal,
        centre=view.centre,
        stock=view.stock_count,
        result=headline(deal, names, None) if deal.ending else "",
    )
