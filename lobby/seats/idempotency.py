"""Two presses of one button open one table, however slow the line and whichever process hears."""

import hashlib
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from games.guests.identity import guest_of
from games.models import Status
from games.tables.snapshot import Snapshot
from lobby.models import IdempotencyKey

REMEMBERED = timedelta(minutes=1)


def key_of(request: HttpRequest) -> str:
    """A hash of who sent which copy of a form, with what in it. Empty if it has no token."""
    sent = repr((guest_of(request).pk, request.path, sorted(request.POST.lists())))
    return hashlib.sha256(sent.encode()).hexdigest() if request.POST.get("once") else ""


def once(request: HttpRequest, open_table: Callable[[], Snapshot]) -> str:
    """The address of the table that this very form has just opened, or else of a new one.

    `{% once %}` gives each copy of a form its own token. A request with none always opens a table.
    """
    if not (key := key_of(request)):
        return open_table().address
    with transaction.atomic():
        # The second of two presses at once waits here until the first has its table.
        first, _is_new = IdempotencyKey.objects.select_for_update().get_or_create(key=key)
        is_recent = timezone.now() - first.made_at < REMEMBERED
        if first.table and is_recent and first.table.status in (Status.WAITING, Status.PLAYING):
            return first.table.address
        table = open_table()
        IdempotencyKey.objects.filter(key=key).update(table=table.id, made_at=timezone.now())
    return table.address
