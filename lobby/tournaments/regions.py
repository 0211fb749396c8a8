"""The regions of a tournament's pages.

A long list is the same for everyone, and is drawn once for each language. What is particular to a
reader is short. So a change costs work in proportion to the entrants, and not to their square.
"""

from collections.abc import Container, Hashable
from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.board.endings import result_headline
from games.board.regions import own_region, render
from games.tables.table import Table
from games.text.narration import listed
from lobby.invitations.invitations import link_to

from .account import account_of, just_missed
from .entrants import REMOVABLE
from .facts import MOST_NAMED, Absentees, Lists, Mine, Progress, report
from .models import ACTIVE, EntryState, TournamentStage
from .pairing import may_need_repeat
from .rounds import FEWEST_ENTRANTS
from .scoreboard import Scoreboard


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


@lru_cache(maxsize=64)  # it goes through every table, and is the same for every reader
def _may_repeat(scoreboard: Scoreboard, unanswered: tuple[int, ...]) -> bool:
    """Those who are left may force a repeat, and so may those who alone have answered a call."""
    tournament, playing, meetings = scoreboard.tournament, scoreboard.playing, scoreboard.meetings
    return bool(meetings) and (
        may_need_repeat(playing, meetings, tournament.rounds - tournament.round)
        or (bool(unanswered) and may_need_repeat(playing.difference(unanswered), meetings, 1))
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
        may_repeat=_may_repeat(scoreboard, absentees.unanswered),
        has_repeat=scoreboard.has_repeat,
        leads_back=bool(tournament.leads_back_to),
        sequel_stage=scoreboard.sequel and tournament.round and scoreboard.sequel.stage,
        ended_early=tournament.ended_early,
        has_unplayed=tournament.ended_early
        and any(map(scoreboard.unplayed, scoreboard.this_round)),
        deserted=tournament.deserted,
        taken_down=tournament.taken_down,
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
    names = (row.name for row in scoreboard.everyone if row.id in entrants)
    return listed(sorted(names, key=str.casefold))


def _managing(scoreboard: Scoreboard, progress: Progress) -> Part:
    """What the organiser seldom needs."""
    everyone = sorted(
        (row.name.casefold(), row.id, row)
        for row in scoreboard.everyone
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
