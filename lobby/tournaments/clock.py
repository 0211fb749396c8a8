"""A tournament's clock, which runs only while somebody is there.

Its time is `heard_at`, the last moment at which an entrant was heard from, and every deadline is
compared with that. So nothing falls due while the venue is offline, while everyone is at dinner or
while the server is down, and nothing needs to know which of those it was.
"""

from datetime import timedelta

from django.db.models import Exists
from django.utils import timezone

from games.tables import arranged
from games.tables.clock import GRACE

from .models import ACTIVE, RUNNING, Stage, Tournament
from .service import tables_in_play

SILENCE = timedelta(seconds=8)  # two of a socket's beats
LONGEST_SILENCE = timedelta(hours=3)


def hear(tournament: Tournament, usual_gap: timedelta = SILENCE) -> None:
    """Bring a locked tournament's clock up to now, because somebody is there.

    A page with no scripts is heard from less often than a socket, and gives its own `usual_gap`.
    """
    if is_deserted(tournament):  # it is about to be ended
        return
    if timezone.now() - tournament.heard_at > max(usual_gap, SILENCE):
        resume(tournament)
    else:
        tournament.heard_at = timezone.now()
        tournament.save(update_fields=["heard_at"])


def resume(tournament: Tournament) -> None:
    """Give back the time for which a locked tournament has been silent, and time to reconnect."""
    now = timezone.now()
    if tournament.due_at:
        # People are expected to put their phones away in a long break, so it is not made longer.
        is_long_break = tournament.stage == Stage.BREAK and tournament.held
        lost = timedelta() if is_long_break else now - tournament.heard_at
        tournament.due_at = max(tournament.due_at + lost, now + GRACE)
    arranged.restart_clocks(tables_in_play(tournament))
    tournament.heard_at, tournament.revision = now, tournament.revision + 1
    tournament.save(update_fields=["due_at", "heard_at", "revision"])


def is_deserted(tournament: Tournament) -> bool:
    return tournament.stage in RUNNING and timezone.now() - tournament.heard_at > LONGEST_SILENCE


def has_stopped(tournament: Tournament) -> bool:
    """Whether a countdown would be wrong now. It asks the database, since a copy is soon old."""
    now, due = timezone.now(), tournament.due_at
    is_long_break = tournament.stage == Stage.BREAK and tournament.held and due and due > now
    if tournament.stage not in RUNNING or is_long_break:
        return False
    silent = Tournament.objects.filter(pk=tournament.pk, heard_at__lt=now - SILENCE)
    here = tournament.entrants.filter(state__in=ACTIVE, present_until__gt=now)
    return silent.filter(~Exists(here)).exists()
