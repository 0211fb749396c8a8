"""A tournament's life: its stages, the steps between them, and what the organiser can do to them.

    WAITING -> CALLING -> PLAYING -> BREAK -> CALLING ... PLAYING -> JUDGING -> OVER

A call that fewer than two answer goes back to a break, which has no end until two are there.

Each step follows from what is stored, and is checked again under the lock. So any process may try
one at any time, and it happens once.
"""

import random
from collections.abc import Container, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.house_rules import Level
from games.refusals import Refusal
from games.tables import closing, tournament_tables
from games.tables.models import Seat, Stage
from games.tables.presence import PAGE_LEASE
from games.tables.reading import read
from games.tables.service import lock_tables
from lobby.invitations.models import Invitation

from . import scoring, service
from .models import RUNNING, UNFINISHED, Entrant, EntryState, Pairing, Tournament, TournamentStage
from .pairing import most_rounds, pair
from .scoreboard import Scoreboard, read_scoreboard
from .service import changing, check_organiser, lock, tables_in_play

FEWEST_ENTRANTS = 3
FEWEST_FOR_A_ROUND = 2
CALL = timedelta(seconds=30)
LONGER_CALL = timedelta(minutes=1)
TIME_A_HAND = timedelta(minutes=4)
BREAK = timedelta(seconds=30)
LONG_BREAK = timedelta(minutes=20)  # it ends by itself, since the organiser may have gone
A_LITTLE_LONGER = timedelta(minutes=2)
LONGEST_WAIT = timedelta(hours=3)  # for people to come back from it, counted from the last round

TICK = timedelta(seconds=1)  # the clock is written no oftener than this for a table's sake


def advance(tournament: Tournament) -> None:
    """Take every step that is due."""
    if _is_due(tournament):
        with changing(tournament.pk) as tournament:
            _take_due_steps(tournament)


def _is_due(tournament: Tournament) -> bool:
    if service.is_deserted(tournament):
        return True
    is_time = _is_time(tournament)
    match tournament.stage:
        case TournamentStage.BREAK if tournament.due_at is None:
            return _looking(tournament).count() >= FEWEST_FOR_A_ROUND
        case TournamentStage.CALLING:
            return is_time or not unanswered(tournament).exists()
        case TournamentStage.PLAYING:
            is_done = not tournament.pairings.filter(is_final=False).exists()
            return is_time or is_done or _newly_closed(tournament).exists()
        case TournamentStage.JUDGING:
            return scoring.is_reviewed(tournament)
    return is_time


def _is_time(tournament: Tournament) -> bool:
    return tournament.due_at is not None and tournament.due_at <= tournament.heard_at


def _looking(tournament: Tournament) -> QuerySet[Entrant]:
    return tournament.entrants.filter(state=EntryState.IN, present_until__gt=timezone.now())


def _take_due_steps(tournament: Tournament) -> None:
    steps = {
        TournamentStage.CALLING: _pair,
        TournamentStage.PLAYING: _wind_up,
        TournamentStage.BREAK: _end_break,
        TournamentStage.JUDGING: _award,
    }
    while _is_due(tournament):
        step = (
            _end_as_it_stands
            if service.is_deserted(tournament)
            else steps[TournamentStage(tournament.stage)]
        )
        step(tournament)


def _enter(
    tournament: Tournament, stage: TournamentStage, lasting: timedelta | None = None
) -> None:
    tournament.stage = stage
    tournament.due_at = None if lasting is None else tournament.heard_at + lasting


def _end_break(tournament: Tournament) -> None:
    """A long break goes on until half are back, or most would miss the round."""
    wanted = tournament.entrants.filter(state=EntryState.IN)
    is_half_back = 2 * _looking(tournament).count() >= wanted.count()
    if tournament.due_at is None:  # two have come back, and the rest may be just behind them
        _enter(tournament, TournamentStage.BREAK, BREAK)
    elif (
        tournament.held
        and not is_half_back
        and timezone.now() < tournament.called_at + LONGEST_WAIT
    ):
        _enter(tournament, TournamentStage.BREAK, A_LITTLE_LONGER)
    else:
        _call(tournament)


def _call(tournament: Tournament) -> None:
    tournament.called_at, tournament.held = timezone.now(), False
    _enter(tournament, TournamentStage.CALLING, CALL)


def unanswered(tournament: Tournament) -> QuerySet[Entrant]:
    """Whom the call waits for."""
    return tournament.entrants.filter(state=EntryState.IN, present_until__lte=tournament.called_at)


def _pair(tournament: Tournament) -> None:
    scoreboard = read_scoreboard(tournament)
    wanted = tournament.entrants.filter(state=EntryState.IN)
    answered = wanted.filter(present_until__gt=tournament.called_at).select_related("guest")
    present = {e.pk: Seat(guest=e.guest, public_name=e.name) for e in answered if e.guest}
    if len(present) < FEWEST_FOR_A_ROUND:
        _enter(tournament, TournamentStage.BREAK)
        return
    wanted.update(missed=True)
    wanted.filter(pk__in=present).update(missed=False)
    tournament.round += 1
    _note_absences(scoreboard, tournament.round, present)
    # A late entrant who plays can bring back a round that was cut because the field was small.
    field = {side[0] for game in scoreboard.games for side in game.meeting.sides()} | present.keys()
    fitting = min(tournament.rounds_asked, most_rounds(len(field)))
    tournament.rounds = max(tournament.rounds, fitting)
    meetings = pair(
        list(scoreboard.rows),
        present,
        scoreboard.meetings,
        rounds_after=tournament.rounds - tournament.round,
        lot=random.SystemRandom(),
    )
    seatings = [
        (present[each.first], present[each.second] if each.second else Seat(level=Level.MEDIUM))
        for each in meetings
    ]
    path = tournament.get_absolute_url()
    tables = tournament_tables.open_round(
        seatings, rules=tournament.rules, hands=tournament.hands, parent_path=path
    )
    Pairing.objects.bulk_create(
        Pairing(
            tournament=tournament,
            round=tournament.round,
            number=number,
            table_id=table_id,
            first_id=meeting.first,
            second_id=meeting.second,
        )
        for number, (meeting, table_id) in enumerate(zip(meetings, tables, strict=True), start=1)
    )
    _enter(tournament, TournamentStage.PLAYING, TIME_A_HAND * tournament.hands)


def _note_absences(scoreboard: Scoreboard, number: int, present: Container[int]) -> None:
    absent = (row for row in scoreboard.everyone if row.id not in present)
    noted = [Entrant(row.id, absences=row.absences | {str(number): row.state}) for row in absent]
    Entrant.objects.bulk_update(noted, ["absences"])


def _newly_closed(tournament: Tournament) -> QuerySet[Pairing]:
    return tournament.pairings.filter(is_final=False, table__stage=Stage.CLOSED)


def _wind_up(tournament: Tournament) -> None:
    """Stop the dealing if the round's time is up, count closed tables, and go on after the last."""
    if _is_time(tournament):
        tournament.due_at = None
        for row in tables_in_play(tournament):
            tournament_tables.stop_dealing(table=read(pk=row.pk))
    for pairing in _newly_closed(tournament):
        scoring.make_final(pairing, tournament.hands)
    if tables_in_play(tournament).exists():
        return
    if tournament.has_rounds_to_come:
        _enter(tournament, TournamentStage.BREAK, LONG_BREAK if tournament.held else BREAK)
    else:
        _finish(tournament)


def _end_as_it_stands(tournament: Tournament) -> None:
    """Nobody has come back. Hands that were not finished score nothing, since nobody was there."""
    if not tournament.round:  # there is nothing to end, and the organiser can begin again
        tournament.rounds, tournament.held = tournament.rounds_asked, False
        _enter(tournament, TournamentStage.WAITING)
        return
    table_ids = lock_tables(tables_in_play(tournament))
    # If the dealing had already stopped, other tables have their draws, and these get the same.
    if tournament.due_at:
        for pairing in tournament.pairings.filter(is_final=False):
            scoring.make_final(pairing, tournament.hands, is_deserted=True)
    for table_id in table_ids:
        closing.abandon(table=read(pk=table_id))
    for pairing in _newly_closed(tournament):
        scoring.make_final(pairing, tournament.hands)
    tournament.rounds, tournament.deserted = tournament.round, True
    _finish(tournament)


def _finish(tournament: Tournament) -> None:
    places = [Entrant(row.id, place=row.place) for row in read_scoreboard(tournament).rows.values()]
    Entrant.objects.bulk_update(places, ["place"])
    tournament.ended_at = timezone.now()
    Invitation.objects.filter(tournament=tournament).update(expires_at=tournament.ended_at)
    if tournament.previous_id:  # whose page offers this one. Its lock would have had to come first
        previous = Tournament.objects.filter(pk=tournament.previous_id)
        transaction.on_commit(partial(service.mark_changed, previous))
    _enter(tournament, TournamentStage.JUDGING if tournament.round else TournamentStage.CANCELLED)


def _award(tournament: Tournament) -> None:
    scoring.judge_play(tournament)
    _enter(tournament, TournamentStage.OVER)


# What the organiser can do. Each is safe to repeat, and does nothing once its moment has passed.


@contextmanager
def _organising(tournament_id: int, guest_id: str) -> Iterator[Tournament]:
    """An organiser who acts is there, so the clock runs."""
    with changing(tournament_id) as tournament:
        check_organiser(tournament, guest_id)
        service.hear(tournament, PAGE_LEASE)
        yield tournament


def start(tournament_id: int, guest_id: str) -> None:
    with _organising(tournament_id, guest_id) as tournament:
        if tournament.stage != TournamentStage.WAITING:
            return
        if tournament.entrants.filter(state=EntryState.IN).count() < FEWEST_ENTRANTS:
            raise Refusal(_("A tournament needs at least three entrants."))
        tournament.rounds = read_scoreboard(tournament).fitting_rounds
        _call(tournament)
        _take_due_steps(tournament)


def cut_break(tournament_id: int, guest_id: str) -> None:
    with _organising(tournament_id, guest_id) as tournament:
        _take_due_steps(tournament)
        if tournament.stage == TournamentStage.BREAK:
            _call(tournament)
            _take_due_steps(tournament)


def wait_for_them(tournament_id: int, guest_id: str) -> None:
    """Give those who have not answered the call a minute from now. It ends once all have."""
    with _organising(tournament_id, guest_id) as tournament:
        if tournament.stage == TournamentStage.CALLING:
            _enter(tournament, TournamentStage.CALLING, LONGER_CALL)


def hold(tournament_id: int, guest_id: str, *, held: bool = True) -> None:
    """Make this break, or the one after this round, a long one. Asking again starts it again."""
    with _organising(tournament_id, guest_id) as tournament:
        if tournament.stage not in RUNNING or not tournament.has_rounds_to_come:
            return
        tournament.held = held
        if held and tournament.stage != TournamentStage.PLAYING:
            _enter(tournament, TournamentStage.BREAK, LONG_BREAK)


def end_early(tournament_id: int, guest_id: str) -> None:
    """Play no more rounds, and deal no more hands. Before the first round, this cancels it."""
    with _organising(tournament_id, guest_id) as tournament:
        if tournament.stage not in UNFINISHED:
            return
        tournament.rounds, tournament.ended_early = tournament.round, True
        if tournament.stage == TournamentStage.PLAYING:
            tournament.due_at = tournament.heard_at
        else:
            _finish(tournament)
        _take_due_steps(tournament)


def stop_hands(tournament_id: int, guest_id: str) -> None:
    """Once a round's time is up, end the hands that it is still waiting for."""
    with _organising(tournament_id, guest_id) as tournament:
        if tournament.stage == TournamentStage.PLAYING and tournament.due_at is None:
            for row in tables_in_play(tournament):
                closing.abandon(table=read(pk=row.pk))
            _take_due_steps(tournament)


def keep_time(tournament: Tournament) -> None:
    if tournament.stage == TournamentStage.PLAYING:
        tables = tables_in_play(tournament)
        if tournament_tables.was_heard_from(tables, since=tournament.heard_at + TICK):
            with transaction.atomic():
                service.hear(tournament := lock(tournament.pk))
        tournament_tables.keep_time(tables, now=tournament.heard_at)
    advance(tournament)


def resume_all() -> None:
    """Call this after an outage: even a quick restart has cut every page off."""
    running = Tournament.objects.filter(stage__in=RUNNING)
    for tournament_id in running.values_list("pk", flat=True):
        with transaction.atomic():
            service.resume_clock(lock(tournament_id))
