"""What happens to a table when time runs out, whether or not anyone has its page open.

A deadline is a stored timestamp plus a duration from the table's policy. Every process looks for
those that have passed, and the service checks again under the lock, so each is acted on once.
"""

from collections.abc import Iterator
from contextlib import suppress

from django.db import Error as DatabaseFault
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.models import Seat, Status, Table
from games.policies import AMONG_STRANGERS, POLICIES
from games.runtime import timer
from games.runtime.database import query

from . import closing, ready_check
from .reading import load
from .snapshot import Snapshot

ROUND_SECONDS = 1


async def keep_settling_calls() -> None:
    await timer.sleep(ROUND_SECONDS)
    with suppress(DatabaseFault, Table.DoesNotExist):  # the next round reads the list again
        await query(settle_calls)


def settle_calls() -> None:
    """A call between hands can stand for an hour, so it is read only once it has been answered."""
    is_ready = Q(wants_rematch=True, present_until__gt=timezone.now())
    has_unready = Exists(Seat.objects.filter(~is_ready, table=OuterRef("pk"), level=""))
    is_open = Q(status=Status.WAITING) | Q(~has_unready, status=Status.OVER)
    for table in _tables(is_open & Q(kind__in=AMONG_STRANGERS, called_at__isnull=False)):
        ready_check.settle(table)


def close_idle_tables(most: int) -> None:
    """Close up to that many of each kind."""
    now, is_open = timezone.now(), Q(status__in=[Status.WAITING, Status.PLAYING, Status.OVER])
    is_undealt = Q(status=Status.WAITING, hands=None)
    for kind, policy in POLICIES.items():
        for which, lasts in (
            (is_undealt, policy.lasts_undealt),
            (is_open & ~is_undealt, policy.lasts),
        ):
            if lasts is None:
                continue
            is_idle = Q(kind=kind, active_at__lt=now - lasts)
            if policy.friends:
                visits = Seat.objects.filter(table=OuterRef("pk"), present_until__gt=now - lasts)
                is_idle &= closing.is_lonely() & ~Q(Exists(visits))
            with suppress(Table.DoesNotExist):  # another process is ahead, and has cleared it away
                for table in _tables(which & is_idle, most):
                    closing.close_if_idle(table=table, since=now - lasts)


def _tables(which: Q, most: int | None = None) -> Iterator[Snapshot]:
    for table_id in Table.objects.filter(which).values_list("pk", flat=True)[:most]:
        yield load(pk=table_id)
