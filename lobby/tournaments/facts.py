"""What a tournament's pages are told of it: how far it is, who is missing, and my own part."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.guests.names import isolated
from games.tables.models import Stage
from games.text.narration import listed

from .models import ACTIVE, BEFORE_A_ROUND, RUNNING, EntryState, Tournament, TournamentStage
from .rounds import unanswered
from .scoreboard import Entry, Game, Scoreboard
from .service import has_stopped

MOST_NAMED = 6  # of those whom a call is waiting for, or who share a step of the podium


def title_of(tournament: Tournament) -> str:
    return isolated(tournament.title) or _("Conquián tournament")


def report(scoreboard: Scoreboard) -> str:
    """For a chat. Empty unless the tournament has ended with a winner."""
    winners = [row for row in scoreboard.podium if row.place == 1]
    if not (scoreboard.tournament.ended_at and winners):
        return ""
    said = ngettext(
        "%(names)s won “%(title)s”.", "%(names)s shared first place in “%(title)s”.", len(winners)
    )
    return said % {
        "names": listed([row.name for row in winners]),
        "title": title_of(scoreboard.tournament),
    }


class Absentees(NamedTuple):
    """Who is missing, by entrant, while a round is about to be paired; and whether everyone is."""

    away: frozenset[int] = frozenset()
    unanswered: tuple[int, ...] = ()
    has_stopped: bool = False  # the tournament's clock

    @classmethod
    def at(cls, tournament: Tournament) -> "Absentees":
        if tournament.stage not in BEFORE_A_ROUND:
            return cls(has_stopped=has_stopped(tournament))
        away = tournament.entrants.filter(state=EntryState.IN, present_until__lte=timezone.now())
        called = (
            unanswered(tournament) if tournament.stage == TournamentStage.CALLING else away.none()
        )
        return cls(
            frozenset(away.values_list("pk", flat=True)),
            tuple(called.order_by("pk").values_list("pk", flat=True)),
            has_stopped(tournament),
        )


class Progress(NamedTuple):
    path: str
    title: str
    has_stopped: bool  # its clock
    stage: str
    round: int
    rounds: int
    hands: int
    due_at: datetime | None
    held: bool
    has_rounds_to_come: bool

    @classmethod
    def of(cls, tournament: Tournament, has_stopped: bool) -> "Progress":
        stored = (getattr(tournament, field) for field in cls._fields[3:])
        return cls(tournament.get_absolute_url(), title_of(tournament), has_stopped, *stored)

    @property
    def status(self) -> str:
        if self.stage == TournamentStage.WAITING:
            return "waiting"
        return "playing" if self.stage in RUNNING else "over"

    @property
    def is_waiting_for_people(self) -> bool:
        is_between_rounds = self.stage in (TournamentStage.BREAK, TournamentStage.CALLING)
        return is_between_rounds and (self.has_stopped or self.due_at is None)

    @property
    def next_round(self) -> int:
        return self.round + 1


class Mine(NamedTuple):
    """An entrant's own part in it."""

    id: int
    name: str
    portrait: str
    state: str
    points: int
    place: int
    has_finished_round: bool = False
    # While their table is open:
    table: str = ""  # its path
    number: int = 0
    opponent: str = ""
    hand: int = 0
    is_dealt: bool = False

    @classmethod
    def of(cls, scoreboard: Scoreboard, guest_id: str) -> "Mine | None":
        if (row := scoreboard.by_guest.get(guest_id)) is None:
            return None
        game = scoreboard.game_of.get(row.id)
        mine = cls(row.id, row.name, row.portrait, row.state, row.points, row.place)
        if not game or row.missed or row.state not in ACTIVE:
            return mine
        if not game.is_open:
            return mine._replace(has_finished_round=True)
        return mine._replace(
            table=reverse("table", args=[game.slug]),
            number=game.number,
            opponent=scoreboard.name_of(game.meeting.opponent_of(row.id)),
            hand=game.hand,
            is_dealt=game.stage == Stage.PLAYING,
        )


class ShownGame(NamedTuple):
    game: Game
    first: str
    second: str
    replays: list[str]
    unplayed: int


class Step(NamedTuple):
    place: int
    rows: list[Entry]
    more: int  # who share it, and are not named

    @classmethod
    def of(cls, place: int, rows: list[Entry]) -> "Step":
        return cls(place, rows[:MOST_NAMED], len(rows[MOST_NAMED:]))


class Lists(NamedTuple):
    """What the shared parts are drawn from. A template works out only what it shows."""

    scoreboard: Scoreboard

    def tables(self) -> list[ShownGame]:
        return [self._table(game) for game in self.scoreboard.this_round]

    def rounds(self) -> list[list[ShownGame]]:
        rounds: list[list[ShownGame]] = [[] for _ in range(self.scoreboard.tournament.round)]
        for game in self.scoreboard.games:
            rounds[game.round - 1].append(self._table(game))
        return rounds

    def steps(self) -> list[Step]:
        sharing = defaultdict[int, list[Entry]](list)
        for row in self.scoreboard.podium:
            sharing[row.place].append(row)
        return [Step.of(place, rows) for place, rows in sharing.items()]

    def resting(self) -> set[int]:
        """Someone who has paused still finishes their table."""
        at_tables = {
            side[0] for game in self.scoreboard.open_games for side in game.meeting.sides()
        }
        return {
            row.id for row in self.scoreboard.rows.values() if row.state == EntryState.PAUSED
        } - at_tables

    def moved(self) -> str:
        return listed([row.name for row in self.scoreboard.rows.values() if row.has_moved])

    def best_play(self) -> Step | None:
        return Step.of(1, best) if (best := self.scoreboard.best_players) else None

    def _table(self, game: Game) -> ShownGame:
        first, second = map(self.scoreboard.name_of, (game.meeting.first, game.meeting.second))
        replays = self.scoreboard.replays.get(game.slug, [])
        return ShownGame(game, first, second, replays, self.scoreboard.unplayed(game))
