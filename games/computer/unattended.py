"""The computer's moves at tables that wait for nobody, while no page is open to trigger them."""

from contextlib import suppress
from datetime import timedelta

from django.db import Error as DatabaseFault
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.models import Participant, Status, Table
from games.policies import WAITING_FOR_NOBODY
from games.runtime import background, timer
from games.runtime.database import query
from games.tables.reading import load

from . import turn

ROUND_SECONDS = 1
STALLED = timedelta(seconds=3)  # an open page would have had the move made by then

_tried: dict[int, int] = {}  # by table, a revision that need not be read again


async def keep_playing() -> None:
    await timer.sleep(ROUND_SECONDS)
    with suppress(DatabaseFault):
        stalled = await query(_stalled)
        for table_id, _revision in stalled.items() - _tried.items():
            background.spawn(_play(table_id))
        _tried.clear()
        _tried.update(stalled)


def _stalled() -> dict[int, int]:
    """The revision of each quiet table at which the computer holds some cards."""
    in_hand = Participant.objects.filter(hand__table=OuterRef("pk"), hand__ending="")
    tables = Table.objects.filter(
        Exists(in_hand.exclude(Q(level="", stand_in=""))),
        status=Status.PLAYING,
        kind__in=WAITING_FOR_NOBODY,
        active_at__lt=timezone.now() - STALLED,
    )
    return dict(tables.values_list("pk", "revision"))


async def _play(table_id: int) -> None:
    try:
        table = await query(load, pk=table_id)
        while turn.is_to_move(table):
            table = await turn.take_turn(table, pause=True)
    except Exception as fault:
        _tried.pop(table_id, None)  # so that the next round tries again
        if not isinstance(fault, DatabaseFault | Table.DoesNotExist):
            raise
