"""What every change to a tournament shares: its lock, its organiser and its clock.

The clock runs only while somebody is there. Its time is `heard_at`, the last moment at which an
entrant was heard from, and every deadline is compared with that. So nothing falls due while the
venue is offline, while everyone is at dinner or while the server is down, and nothing needs to know
which of those it was.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.refusals import Forbidden, LostRace
from games.tables import tournament_tables
from games.tables.clock import GRACE
from games.tables.models import TableRow

from .models import ACTIVE, RUNNING, Tournament, TournamentStage

SILENCE = timedelta(seconds=8)  # two of a socket's beats
LONGEST_SILENCE = timedelta(hours=3)


def lock(tournament_id: int) -> Tournament:
    try:
        return Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
    except Tournament.DoesNotExist:  # it has just been cleared away
        raise LostRace from None


@contextmanager
def changing(tournament_id: int) -> Iterator[Tournament]:
    """The tournament, current and locked. It is saved afterwards, and its pages then catch up."""
    with transaction.atomic():
        yield (tournament := lock(tournament_id))
        tournament.revision += 1
        tournament.save()


@transaction.atomic(savepoint=False)
def mark_changed(tournaments: QuerySet[Tournament]) -> None:
    """Lock them in order, and have their pages read them again."""
    locked = tournaments.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True)
    Tournament.objects.filter(pk__in=list(locked)).update(revision=F("revision") + 1)


def check_organiser(tournament: Tournament, guest_id: str) -> None:
    if tournament.organiser_id != guest_id:
        raise Forbidden(_("Only the organiser can do that."))


def tables_in_play(tournament: Tournament) -> QuerySet[TableRow]:
    """The tables whose points are not yet final, in the order in which they are locked."""
    unfinished = tournament.pairings.filter(is_final=False)
    return TableRow.objects.filter(pk__in=unfinished.values("table")).order_by("pk")


def hear(tournament: Tournament, usual_gap: timedelta = SILENCE) -> None:
    """Bring a locked tournament's clock up to now, because somebody is there.

    A page with no scripts is heard from less often than a socket, and gives its own `usual_gap`.
    """
    if is_deserted(tournament):  # it is about to be ended
        return
    if timezone.now() - tournament.heard_at > max(usual_gap, SILENCE):
        resume_clock(tournament)
    else:
        tournament.heard_at = timezone.now()
        tournament.save(update_fields=["heard_at"])


def resume_clock(tournament: Tournament) -> None:
    """Give back the time for which a locked tournament has been silent, and time to reconnect."""
    now = timezone.now()
    if tournament.due_at:
        # People are expected to put their phones away in a long break, so it is not made longer.
        is_long_break = tournament.stage == TournamentStage.BREAK and tournament.held
        lost = timedelta() if is_long_break else now - tournament.heard_at
        tournament.due_at = max(tournament.due_at + lost, now + GRACE)
    tournament_tables.restart_clocks(tables_in_play(tournament))
    tournament.heard_at, tournament.revision = now, tournament.revision + 1
    tournament.save(update_fields=["due_at", "heard_at", "revision"])


def is_deserted(tournament: Tournament) -> bool:
    return tournament.stage in RUNNING and timezone.now() - tournament.heard_at > LONGEST_SILENCE


def was_just_heard(tournament: Tournament) -> bool:
    return tournament.heard_at > timezone.now() - SILENCE


def has_stopped(tournament: Tournament) -> bool:
    """Whether a countdown would be wrong now. Unless this copy is new, it asks the database."""
    now, due = timezone.now(), tournament.due_at
    is_long_break = (
        tournament.stage == TournamentStage.BREAK and tournament.held and due and due > now
    )
    if tournament.stage not in RUNNING or is_long_break or was_just_heard(tournament):
        return False
    silent = Tournament.objects.filter(pk=tournament.pk, heard_at__lt=now - SILENCE)
    here = tournament.entrants.filter(state__in=ACTIVE, present_until__gt=now)
    return silent.filter(~Exists(here)).exists()
