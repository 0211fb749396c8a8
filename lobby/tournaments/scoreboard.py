"""A tournament's scoreboard: all of its entrants, tables and points, as they stood at one time."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import Count, Q, Sum
from django.utils.translation import gettext as _

from games.guests.names import CAST, isolated
from games.house_rules import Level
from games.tables.models import HandRow, Stage

from .models import ACTIVE, EntryState, Tournament
from .pairing import has_repeat, most_rounds
from .standings import Meeting, standings

PODIUM = 3
_PROGRESS = Tournament.objects.annotate(
    played=Sum("pairings__played"),
    pausing=Count("pairings", filter=Q(pairings__table__stage=Stage.BETWEEN_HANDS)),
).values_list("revision", "played", "pausing")


class Entry(NamedTuple):
    """An entrant, with their standing."""

    id: int
    guest_id: str | None
    own_name: str  # empty once they have been forgotten
    own_portrait: str
    state: str
    is_spare: bool
    missed: bool
    given_up: float | None
    has_moved: bool
    absences: dict[str, str]
    points: int = 0
    opponents_points: Fraction = Fraction()
    place: int = 0  # none for someone who is not in the standings
    by_round: tuple[int | None, ...] = ()  # None for a round that they did not play

    @property
    def name(self) -> str:
        return isolated(self.own_name) or _("A guest")

    @property
    def portrait(self) -> str:
        return self.own_portrait or "nobody"

    @property
    def tie_break(self) -> str:
        return f"{round(float(self.opponents_points), 2):g}"

    @property
    def rounds_told(self) -> str:
        return " + ".join("–" if points is None else str(points) for points in self.by_round)


class Game(NamedTuple):
    """A stored `Pairing`, with its table's slug and stage."""

    round: int
    number: int
    slug: str
    stage: str
    played: int
    outcomes: tuple[str, str]
    meeting: Meeting

    @property
    def is_open(self) -> bool:
        return self.stage != Stage.CLOSED

    @property
    def hand(self) -> int:
        """The number of the hand on the table."""
        return self.played + (self.stage == Stage.PLAYING)


@dataclass(frozen=True, eq=False)
class Scoreboard:
    """Every reader in a process shares it, so nothing may change it or its `tournament`."""

    tournament: Tournament
    rows: dict[int, Entry]  # the standings, best first, by entrant
    removed: dict[int, Entry]  # by the organiser, after they had played; they have no place
    unlisted: list[Entry]  # those who are not in, and never played
    games: list[Game]  # in order of round and table
    replays: dict[str, list[str]]  # the addresses of each table's hands, once the tournament ends
    sequel: Tournament | None  # the latest that "Again" has opened for these people

    @cached_property
    def listed(self) -> dict[int, Entry]:
        return self.rows | self.removed

    @cached_property
    def everyone(self) -> tuple[Entry, ...]:
        return *self.listed.values(), *self.unlisted

    @cached_property
    def by_guest(self) -> dict[str | None, Entry]:
        return {row.guest_id: row for row in self.everyone if row.guest_id and not row.is_spare}

    @cached_property
    def this_round(self) -> list[Game]:
        return [game for game in self.games if game.round == self.tournament.round]

    @cached_property
    def game_of(self) -> dict[int, Game]:
        """Each entrant's table in this round."""
        return {side[0]: game for game in self.this_round for side in game.meeting.sides()}

    @cached_property
    def games_of(self) -> dict[int, list[Game]]:
        games = defaultdict(list)
        for game in self.games:
            for entrant, _opponent, _points in game.meeting.sides():
                games[entrant].append(game)
        return dict(games)

    @cached_property
    def open_games(self) -> list[Game]:
        return [game for game in self.this_round if game.is_open]

    @cached_property
    def tables(self) -> dict[str, Game]:
        """The games of every round, by slug."""
        return {game.slug: game for game in self.games}

    @property
    def fitting_rounds(self) -> int:
        """The rounds that were asked for, or as many as this field can play with no repeat."""
        return min(self.tournament.rounds_asked, most_rounds(len(self.rows)))

    @cached_property
    def meetings(self) -> list[Meeting]:
        return [game.meeting for game in self.games]

    @cached_property
    def has_repeat(self) -> bool:
        return has_repeat(self.meetings)

    @cached_property
    def playing(self) -> frozenset[int]:
        """Those who are to be called for the next round."""
        return frozenset(row.id for row in self.rows.values() if row.state == EntryState.IN)

    @property
    def again(self) -> str:
        """The path of the next tournament, while that can be entered."""
        is_open = self.sequel and self.sequel.has_rounds_to_come
        return self.sequel.get_absolute_url() if self.sequel and is_open else ""

    @property
    def podium(self) -> list[Entry]:
        return [row for row in self.rows.values() if row.place <= PODIUM and row.points]

    @property
    def best_players(self) -> list[Entry]:
        judged = [row for row in self.rows.values() if row.given_up is not None]
        least = min((row.given_up or 0 for row in judged), default=0)
        return [row for row in judged if row.given_up == least]

    def unplayed(self, game: Game) -> int:
        """How many of a closed table's hands were not played."""
        return 0 if game.is_open else self.tournament.hands - game.played

    def name_of(self, entrant: int | None) -> str:
        if entrant is None:
            return _("%(name)s (computer)") % {"name": CAST[Level.MEDIUM][0][0]}
        return self.listed[entrant].name


def read_scoreboard(tournament: Tournament) -> Scoreboard:
    """A few queries, however many have entered. Tables come first, so that no name is missing."""
    pairings = tournament.pairings.order_by("round", "number").values_list(
        *("round", "number", "table__slug", "table__stage", "played"),
        *("first_outcomes", "second_outcomes"),
        *("first", "second", "first_points", "second_points"),
    )
    games = [Game._make((*row[:5], row[5:7], Meeting(*row[7:]))) for row in pairings]
    entrants = tournament.entrants.order_by("pk")
    columns = ("pk", "guest", "name", "portrait", "state", "is_spare", "missed", "given_up")
    everyone = [Entry(*row) for row in entrants.values_list(*columns, "has_moved", "absences")]
    scored = defaultdict[int, dict[int, int]](dict)
    for game in games:
        for entrant, _opponent, points in game.meeting.sides():
            scored[entrant][game.round] = points
    listed = {
        row.id: row._replace(
            points=sum(scored[row.id].values()),
            by_round=tuple(map(scored[row.id].get, range(1, tournament.round + 1))),
        )
        for row in everyone
        if row.state in ACTIVE or row.id in scored
    }
    removed = {row.id: row for row in listed.values() if row.state == EntryState.REMOVED}
    # Being paired moves nobody's tie-break until a hand has been played.
    meetings = (game.meeting for game in games if game.played)
    rows = {
        each.entrant: listed[each.entrant]._replace(
            opponents_points=each.opponents_points, place=each.place
        )
        for each in standings([each for each in listed if each not in removed], meetings)
    }
    unlisted = [row for row in everyone if row.id not in listed]
    return Scoreboard(
        tournament, rows, removed, unlisted, games, _replays(tournament), _sequel(tournament)
    )


def _sequel(tournament: Tournament) -> Tournament | None:
    """One that was cancelled shares the sequels of the one that it was to follow."""
    if not tournament.ended_at:
        return None
    sequels = Tournament.objects.filter(previous=tournament.leads_back_to or tournament)
    return sequels.order_by("pk").last()


def _replays(tournament: Tournament) -> dict[str, list[str]]:
    replays = defaultdict(list)
    if tournament.ended_at:
        hands = HandRow.objects.filter(table__in=tournament.pairings.values("table"))
        for table, hand in hands.order_by("number").values_list("table__slug", "slug"):
            replays[table].append(hand)
    return dict(replays)


def current_scoreboard(slug: str) -> Scoreboard:
    """One query, unless something has changed since this process last read it.

    A hand's deal and its end do not take the tournament's lock, so its revision is not enough.
    Raises Tournament.DoesNotExist.
    """
    return _read_once(slug, _PROGRESS.get(slug=slug))


@lru_cache(maxsize=64)
def _read_once(slug: str, _progress: object) -> Scoreboard:
    return read_scoreboard(Tournament.objects.select_related("invitation").get(slug=slug))
