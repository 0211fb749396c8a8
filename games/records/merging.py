"""Joining two guests into one, as a private link does, and forgetting a guest."""

from django.db import transaction
from django.db.models import Exists, Model, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from games.guests.identity import lock_guests
from games.guests.models import Browser, Guest, SignInLink
from games.policies import AMONG_FRIENDS, WAITING_FOR_NOBODY
from games.practice.models import SolvedPuzzle
from games.refusals import LostRace, Refusal
from games.rooms.models import Bookmark, Line
from games.tables import events, lifecycle, seats
from games.tables.leaving import give_loss
from games.tables.models import (
    WAITING,
    Ban,
    Ending,
    Happening,
    LinkedName,
    MatchWin,
    Note,
    Participant,
    Seat,
    Stage,
    TableRow,
    Watcher,
)
from games.tables.reading import read
from games.tables.service import mark_changed, seated
from games.tables.table import Table

from .naming import tables_of

# Each column that names a guest, and anything for which a guest can have only one such row. Where
# both guests have one, that of the guest who remains stands. Tournaments merge their own rows.
COLUMNS: list[tuple[type[Model], str, str | None]] = [
    (Browser, "guest", None),
    (SignInLink, "guest", None),
    (SolvedPuzzle, "guest", "address"),
    (TableRow, "host", None),
    (Seat, "guest", "table"),
    (Seat, "heir", None),
    (Seat, "put_out", None),
    (Watcher, "guest", "table"),
    (Ban, "guest", "table"),
    (Bookmark, "guest", "table"),
    (Note, "guest", None),
    (Line, "guest", None),
    (MatchWin, "guest", None),
    (Participant, "guest", "hand"),
    (Participant, "successor", None),
    (LinkedName, "guest", "link"),
]


@transaction.atomic
def merge(*, guest: Guest, into: Guest) -> None:
    """Give all that is `guest`'s to `into`, whose names and preferences stand.

    Every browser and link that led to the first then leads to the second. Safe to repeat.
    """
    if guest.pk == into.pk:
        return
    stored = lock_guests(Guest.objects.filter(pk__in=[guest.pk, into.pk]))
    if into.pk not in stored:
        raise LostRace
    if guest.pk in stored:
        events.guest_merging.send(Guest, guest=guest, into=into)
        mark_changed(tables_of(guest) | tables_of(into))  # `into` may gain a name or a portrait
        in_play = TableRow.objects.filter(stage=Stage.PLAYING, seats__guest=guest.pk)
        if in_play.filter(seats__guest=into.pk).exists():
            raise Refusal(_("These two browsers are playing each other. Finish that hand first."))
        _hand_over(guest, into)
        events.guest_merged.send(Guest, guest=into, was=guest)
        forget(guest=guest)  # all that is left is where the two played each other
    Browser.objects.update_or_create(pk=guest.pk, defaults={"guest": into})


def _hand_over(guest: Guest, into: Guest) -> None:
    for model, column, one_per in COLUMNS:
        rows = model._default_manager.filter(**{column: guest.pk})
        if one_per:
            taken = model._default_manager.filter(**{column: into.pk}).values(one_per)
            rows = rows.exclude(**{f"{one_per}__in": taken})
        rows.update(**{column: into})
    # Nobody watches a table at which they sit.
    Watcher.objects.filter(guest=into.pk, table__seats__guest=into.pk).delete()
    unset = [field for field in ("name", "portrait") if not getattr(into, field)]
    Guest.objects.filter(pk=into.pk).update(**{field: getattr(guest, field) for field in unset})


@transaction.atomic
def forget(*, guest: Guest) -> None:
    """Delete a guest, who resigns any hand in play. Their hands stay, with no name.

    A guest has few unfinished tables but any number of others, so those are changed all at once.
    """
    lock_guests(Guest.objects.filter(pk=guest.pk))
    events.guest_leaving.send(Guest, guest=guest)
    mark_changed(tables_of(guest))
    unfinished = TableRow.objects.filter(stage__in=[*WAITING, Stage.PLAYING])
    for table_id in unfinished.filter(seats__guest=guest.pk).values_list("pk", flat=True):
        _walk_away(table_id, guest.pk)
    lifecycle.close_all(_useless_without(guest))
    watched = TableRow.objects.filter(watchers__guest=guest.pk)
    for table_id in watched.values_list("pk", flat=True):
        _close_if_last(read(pk=table_id), guest.pk)
    _pass_on_rooms(guest)
    Guest.objects.filter(pk=guest.pk).delete()


def _useless_without(guest: Guest) -> QuerySet[TableRow]:
    """The tables where the guest is the only member, or one of two who need each other."""
    others = Seat.objects.filter(table=OuterRef("pk"), guest__isnull=False).exclude(guest=guest.pk)
    sat_at = TableRow.objects.filter(pk__in=Seat.objects.filter(guest=guest.pk).values("table"))
    is_watched = Exists(Watcher.objects.filter(table=OuterRef("pk")))
    can_go_on = Q(kind__in=AMONG_FRIENDS + WAITING_FOR_NOBODY)
    return sat_at.filter(~Exists(others) & ~is_watched | Q(players=2) & ~can_go_on)


def _walk_away(table_id: int, guest_id: str) -> None:
    table = read(pk=table_id)
    player = seated(table, guest_id)
    if table.hand and not table.hand.ending:
        give_loss(table, table.hand, player, Ending.RESIGNED)
    else:
        seats.remove(lifecycle.wait_for_players(table), Happening.STOOD_UP, player)
    _close_if_last(read(table, pk=table_id), guest_id)


def _close_if_last(table: Table, guest_id: str) -> None:
    if {member.guest_id for member in (*table.people, *table.watchers)} <= {guest_id}:
        lifecycle.close(table)


def _pass_on_rooms(guest: Guest) -> None:
    """A room outlasts its host, and needs another: the first who is seated, or else a watcher."""
    others = Q(table=OuterRef("pk"), guest__isnull=False) & ~Q(guest=guest.pk)
    heirs = (model.objects.filter(others).order_by("pk") for model in (Seat, Watcher))
    rooms = TableRow.objects.filter(host=guest.pk, kind__in=AMONG_FRIENDS)
    rooms.update(host=Coalesce(*(Subquery(each.values("guest")[:1]) for each in heirs)))
