"""What happens to a table when time runs out, whether or not anyone has its page open.

A deadline is a stored timestamp plus a duration from the table's policy. Every process looks for
those that have passed, and the service checks again under the lock, so each is acted on once.
"""

import asyncio
from collections.abc import Iterator
from contextlib import suppress

from django.db import Error as DatabaseFault
from django.db.models import Q
from django.utils import timezone

from games.models import Status, Table
from games.policies import POLICIES
from games.runtime.database import query

from . import closing, ready_check
from .reading import load
from .snapshot import Snapshot

ROUND_SECONDS = 0.5


async def keep_settling_calls() -> None:
    await asyncio.sleep(ROUND_SECONDS)
    with suppress(DatabaseFault):
        await query(settle_calls)


def settle_calls() -> None:
    for table in _tables(Q(status=Status.WAITING, called_at__isnull=False)):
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
            with suppress(Table.DoesNotExist):  # another process is ahead, and has cleared it away
                for table in _tables(which & Q(kind=kind, active_at__lt=now - lasts), most):
                    closing.close_if_idle(table=table, since=now - lasts)


def _tables(which: Q, most: int | None = None) -> Iterator[Snapshot]:
    for table_id in Table.objects.filter(which).values_list("pk", flat=True)[:most]:
        yield load(pk=table_id)
