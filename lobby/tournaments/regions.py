"""The regions of a tournament's pages, and the facts that they are drawn from.

A long list is the same for everyone, and is drawn once for each language. What is particular to a
reader is short. So a change costs work in proportion to the entrants, and not to their square.
"""

from collections import defaultdict
from collections.abc import Container, Hashable
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.board.endings import result_headline
from games.board.regions import own_region, render
from games.guests.names import isolated
from games.tables.models import Stage
from games.tables.table import Table
from games.text.narration import listed
from lobby.invitations.invitations import link_to

from .account import account_of, just_missed
from .entrants import REMOVABLE
from .models import ACTIVE, BEFORE_A_ROUND, RUNNING, EntryState, Tournament, TournamentStage
from .pairing import may_need_repeat
from .rounds import FEWEST_ENTRANTS, unanswered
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


class Part(NamedTuple):
    template: str
    context: tuple[tuple[str, Hashable], ...]
    is_shared: bool

    def draw(self) -> SafeString:
        return _draw_shared(self, get_language()) if self.is_shared else _draw(self)


def _own(name: str, **context: Hashable) -> Part:
    return Part(f"tournaments/parts/{name}.html", tuple(context.items()), is_shared=False)


def _shared(name: str, scoreboard: Scoreboard, **context: Hashable) -> Part:
    return _own(name, lists=Lists(scoreboard), **context)._replace(is_shared=True)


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


def of_page(scoreboard: Scoreboard, absentees: Absentees, guest_id: str) -> dict[str, Part]:
    tournament, mine = scoreboard.tournament, Mine.of(scoreboard, guest_id)
    progress = Progress.of(tournament, absentees.has_stopped)
    is_organiser = tournament.organiser_id == guest_id
    account = account_of(scoreboard, scoreboard.by_guest[guest_id]) if mine else ()
    return {
        "heading": _heading(scoreboard, absentees, progress),
        "podium": _shared("podium", scoreboard),
        "mine": _own(
            "mine",
            progress=progress,
            mine=mine,
            told=just_missed(account),
            again=scoreboard.again,
            is_organiser=is_organiser,
        ),
        "account": _own("account", account=account),
        "controls": _controls(scoreboard, absentees, progress, mine)
        if is_organiser
        else _own("controls"),
        "standings": _shared("standings", scoreboard, away=absentees.away),
        "tables": _shared("tables", scoreboard, status=progress.status),
        "leaving": _own("leaving", progress=progress, state=mine and mine.state),
        "managing": _managing(scoreboard, progress) if is_organiser else _own("managing"),
    }


def of_screen(scoreboard: Scoreboard, absentees: Absentees, top: Table | None) -> dict[str, Part]:
    progress = Progress.of(scoreboard.tournament, absentees.has_stopped)
    return {
        "heading": _heading(scoreboard, absentees, progress, on_screen=True),
        "podium": _shared("podium", scoreboard),
        "standings": _shared("standings", scoreboard, away=absentees.away),
        "tables": _shared("tables", scoreboard, status=progress.status, on_screen=True),
        "top_table": _top_table(scoreboard, top),
    }


def strip(scoreboard: Scoreboard, guest_id: str, table: str, has_stopped: bool) -> Part:
    """`table` is the slug of the table whose page this is, be it the tournament's or not."""
    mine, is_its_table = Mine.of(scoreboard, guest_id), table in scoreboard.tables
    told = just_missed(account_of(scoreboard, scoreboard.by_guest[guest_id])) if mine else None
    is_organiser = scoreboard.tournament.organiser_id == guest_id
    return _own(
        "strip",
        told=told if told and (told.missed_call or told.ends_away) else None,
        offer="" if is_organiser else _offer(scoreboard, mine),
        progress=Progress.of(scoreboard.tournament, has_stopped),
        mine=mine,
        here=reverse("table", args=[table]) if is_its_table else "",
        has_closed=is_its_table and not scoreboard.tables[table].is_open,
        tables_left=0 if mine and mine.table else len(scoreboard.open_games),
    )


def _offer(scoreboard: Scoreboard, mine: Mine | None) -> str:
    """The path of the tournament to which "Again" invites this reader."""
    tournament = scoreboard.tournament
    if mine and mine.state == EntryState.INVITED and tournament.has_rounds_to_come:
        return tournament.get_absolute_url()
    return scoreboard.again if mine and mine.state in (*ACTIVE, EntryState.INVITED) else ""


def _may_repeat(scoreboard: Scoreboard, absentees: Absentees) -> bool:
    """Those who are left may force a repeat, and so may those who alone have answered a call."""
    answered = scoreboard.playing.difference(absentees.unanswered)
    return scoreboard.may_need_repeat or bool(
        absentees.unanswered and may_need_repeat(answered, scoreboard.meetings, 1)
    )


def _heading(
    scoreboard: Scoreboard, absentees: Absentees, progress: Progress, *, on_screen: bool = False
) -> Part:
    tournament = scoreboard.tournament
    called = [
        scoreboard.rows[each].name for each in absentees.unanswered if each in scoreboard.rows
    ]
    return _own(
        "heading",
        progress=progress,
        on_screen=on_screen,
        entrants=len(scoreboard.rows),
        tables_left=len(scoreboard.open_games),
        called=len(called),
        called_names=listed(called) if len(called) <= MOST_NAMED else "",
        rounds_asked=tournament.rounds_asked,
        may_repeat=_may_repeat(scoreboard, absentees),
        has_repeat=scoreboard.has_repeat,
        leads_back=bool(tournament.leads_back_to),
        sequel_stage=scoreboard.sequel and tournament.round and scoreboard.sequel.stage,
        ended_early=tournament.ended_early,
        has_unplayed=tournament.ended_early
        and any(map(scoreboard.unplayed, scoreboard.this_round)),
        deserted=tournament.deserted,
        ended_at=tournament.ended_at,
        again=scoreboard.again,
        report=report(scoreboard),
    )


def _controls(
    scoreboard: Scoreboard, absentees: Absentees, progress: Progress, mine: Mine | None
) -> Part:
    """What the organiser is likely to want now."""
    ready, silent = len(scoreboard.playing), scoreboard.playing.intersection(absentees.unanswered)
    invited = (row.id for row in scoreboard.unlisted if row.state == EntryState.INVITED)
    invitation = getattr(scoreboard.tournament, "invitation", None)
    may_enter = progress.has_rounds_to_come and mine is None and invitation
    return _own(
        "controls",
        progress=progress,
        ready=ready,
        silent=_names(scoreboard, silent),
        answered=_names(scoreboard, scoreboard.playing - silent) if silent else "",
        invited=_names(scoreboard, set(invited)),
        lacking=max(0, FEWEST_ENTRANTS - ready),
        rounds=scoreboard.fitting_rounds,
        invitation=link_to(invitation) if invitation and may_enter else "",
    )


def _names(scoreboard: Scoreboard, entrants: Container[int]) -> str:
    everyone = (*scoreboard.rows.values(), *scoreboard.unlisted)
    return listed(sorted((row.name for row in everyone if row.id in entrants), key=str.casefold))


def _managing(scoreboard: Scoreboard, progress: Progress) -> Part:
    """What the organiser seldom needs."""
    everyone = sorted(
        (row.name.casefold(), row.id, row)
        for row in (*scoreboard.listed.values(), *scoreboard.unlisted)
        if row.own_name or not row.is_spare
    )
    return _own(
        "managing",
        status=progress.status,
        handovers=reverse("tournament-handovers", args=[scoreboard.tournament.slug]),
        has_begun=bool(progress.round),
        is_in_a_round=progress.stage == TournamentStage.PLAYING,
        is_past_time=progress.stage == TournamentStage.PLAYING and progress.due_at is None,
        ended_early=scoreboard.tournament.ended_early,
        entrants=tuple((pk, row.name) for _, pk, row in everyone if row.state in REMOVABLE),
        removed=tuple((pk, row.name) for _, pk, row in everyone if row.state == EntryState.REMOVED),
    )


def _top_table(scoreboard: Scoreboard, table: Table | None) -> Part:
    """Only what lies face up: the view that it is drawn from has nobody's hand in it."""
    games = (game for game in scoreboard.this_round if table and game.slug == table.slug)
    game = next(games, None)
    if (
        not (game and table and table.hand)
        or scoreboard.tournament.stage != TournamentStage.PLAYING
    ):
        return _own("top_table")
    hand, view = table.hand, table.hand.state.view(None)
    names = [scoreboard.name_of(entrant) for entrant in (game.meeting.first, game.meeting.second)]
    players = tuple(
        (
            names[player.position],
            player.pictured(table.kind, among_friends=False),
            view.tables[hand.player_at(player.position)],
            sum(map(len, view.tables[hand.player_at(player.position)])),
            hand.to_move == player.position,
        )
        for player in table.players
    )
    return _own(
        "top_table",
        number=game.number,
        hand=hand.number,
        players=players,
        goal=view.rules.goal,
        centre=view.centre,
        stock=view.stock_count,
        result=result_headline(hand, names, None) if hand.ending else "",
    )
