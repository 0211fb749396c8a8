"""Opening a table: once for each press of a button, and within the limit on unfinished ones."""

import hashlib
from collections.abc import Callable
from datetime import timedelta

from django.contrib import messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from games import limits
from games.conquian import HouseRules
from games.days import today
from games.guests.identity import guest_of, lock_guest
from games.guests.models import Guest
from games.policies import AGAINST_THE_COMPUTER, AMONG_FRIENDS, Kind
from games.refusals import TooMany

from . import closing, lifecycle
from .joining import seat_computer
from .models import WAITING, Stage, TableRow
from .reading import load
from .table import Table

REMEMBERED = timedelta(minutes=1)


@transaction.atomic
def face_computer(*, guest: Guest, rules: HouseRules, level: str, target: int = 0) -> Table:
    return seat_computer(
        table=lifecycle.open_table(guest, Kind.COMPUTER, rules, target), level=level
    )


def check_may_host(guest: Guest, kind: Kind) -> None:
    """Tables for other people are never closed to make room, so each kind has this limit."""
    if _counted(guest).filter(kind=kind).count() >= limits.UNFINISHED_TABLES:
        why = _("You have %(count)s unfinished tables like this one. Finish or close one first.")
        raise TooMany(why % {"count": limits.UNFINISHED_TABLES})


def make_room(guest: Guest, *, beside: str) -> bool:
    """Past the limit, close the table against the computer that has lain idle for longest.

    `beside` is the slug of the table that the guest is going to. Returns whether one closed.
    """
    unfinished = _counted(guest)
    if unfinished.count() <= limits.UNFINISHED_TABLES:
        return False
    # A deal of the day cannot be begun again.
    spare = unfinished.filter(kind__in=AGAINST_THE_COMPUTER).exclude(hands__daily__day=today())
    if oldest := spare.exclude(slug=beside).order_by("active_at").first():
        closing.abandon(table=load(pk=oldest.pk))
    return oldest is not None


def unfinished_tables(guest: Guest) -> QuerySet[TableRow]:
    return TableRow.objects.filter(seats__guest=guest.pk, stage__in=[*WAITING, Stage.PLAYING])


def _counted(guest: Guest) -> QuerySet[TableRow]:
    """A room that is waiting for its next hand is not unfinished, unless nobody has ever come."""
    at_rest = Q(kind__in=AMONG_FRIENDS, stage__in=WAITING) & ~closing.is_lonely()
    return unfinished_tables(guest).filter(~at_rest)


def key_of(request: HttpRequest) -> str:
    """A hash of who sent which copy of a form, with what in it. Empty if it has no token."""
    sent = repr((guest_of(request).pk, request.path, sorted(request.POST.lists())))
    return hashlib.sha256(sent.encode()).hexdigest() if request.POST.get("once") else ""


def once(request: HttpRequest, open_table: Callable[[], Table]) -> str:
    """The slug of the table that this very form has just opened, or else of a new one.

    `{% once %}` gives each copy of a form its own token. A request with none always opens a table.
    """
    if not (key := key_of(request)):
        return open_table().slug
    with transaction.atomic():
        lock_guest(guest := guest_of(request))  # the second of two presses at once waits here
        recent = unfinished_tables(guest).filter(created_at__gt=timezone.now() - REMEMBERED)
        if opened := recent.filter(form_key=key).first():
            return opened.slug
        table = open_table()
        TableRow.objects.filter(pk=table.id).update(form_key=key)
    return table.slug


def go_to_new_table(request: HttpRequest, slug: str) -> HttpResponse:
    if make_room(guest_of(request), beside=slug):
        said = _(
            "You had %(count)s unfinished tables, so we closed your oldest against the computer. "
            "It is not a loss."
        )
        messages.info(request, said % {"count": limits.UNFINISHED_TABLES})
    return redirect("table", slug)
