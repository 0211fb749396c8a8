"""Joining two guests into one, when a browser that has played uses a private link."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.guests import tallies
from games.models import (
    Ban,
    Bookmark,
    Browser,
    Guest,
    Line,
    LinkedName,
    MatchWins,
    Note,
    Participant,
    Seat,
    SignInLink,
    SolvedPuzzle,
    Status,
    Table,
    Tally,
    Watcher,
)
from games.refusals import LostRace, Refusal

from . import events
from .forgetting import forget
from .renaming import mark_changed, tables_of


@transaction.atomic
def merge(*, guest: Guest, into: Guest) -> None:
    """Give all that is `guest`'s to `into`, whose names and preferences stand.

    Every browser and link that led to the first then leads to the second. Safe to repeat.
    """
    if guest.pk == into.pk:
        return
    stored = tallies.lock_with_friends(guest.pk, into.pk)
    if into.pk not in stored:
        raise LostRace
    if guest.pk in stored:
        events.guest_merging.send(Guest, guest=guest, into=into)
        _move_tables(guest, into)
        _move_record(guest, into)
        for model in (Browser, SignInLink):
            model.objects.filter(guest=guest.pk).update(guest=into)
        forget(guest=guest)  # all that is left is where the two played each other
        events.guest_merged.send(Guest, guest=into)
    Browser.objects.update_or_create(pk=guest.pk, defaults={"guest": into})


def _move_tables(guest: Guest, into: Guest) -> None:
    mark_changed(tables_of(guest) | tables_of(into))  # `into` may gain a name or a portrait
    shared = Seat.objects.filter(guest=into.pk).values("table")
    both_seated = Seat.objects.filter(guest=guest.pk, table__in=shared)
    if both_seated.filter(table__status=Status.PLAYING).exists():
        raise Refusal(_("These two browsers are playing each other. Finish that hand first."))

    Seat.objects.filter(guest=guest.pk).exclude(table__in=shared).update(guest=into)
    Watcher.objects.filter(guest=into.pk, table__seats__guest=into.pk).delete()
    watched = Watcher.objects.filter(guest=into.pk).values("table")
    watching = Watcher.objects.filter(guest=guest.pk).exclude(table__in=watched)
    watching.exclude(table__in=shared).update(guest=into)
    for named in (Note, Line, MatchWins):
        named.objects.filter(guest=guest.pk).update(guest=into)
    for one_a_table in (Ban, Bookmark):
        has_one = list(one_a_table.objects.filter(guest=into.pk).values_list("table", flat=True))
        one_a_table.objects.filter(guest=guest.pk).exclude(table__in=has_one).update(guest=into)
    Participant.objects.filter(successor=guest.pk).update(successor=into)
    Table.objects.filter(host=guest.pk).update(host=into)
    met = Participant.objects.filter(guest=into.pk).values("hand")
    LinkedName.objects.filter(guest=guest.pk).exclude(link__hand__in=met).update(guest=into)
    Participant.objects.filter(guest=guest.pk).exclude(hand__in=met).update(guest=into)


def _move_record(guest: Guest, into: Guest) -> None:
    friends = Tally.objects.filter(friend=guest.pk).values_list("guest", flat=True)
    tallies.discard({into.pk, *friends})
    solved = SolvedPuzzle.objects.filter(guest=into.pk).values("address")
    SolvedPuzzle.objects.filter(guest=guest.pk).exclude(address__in=solved).update(guest=into)
    unset = [field for field in ("name", "portrait") if not getattr(into, field)]
    Guest.objects.filter(pk=into.pk).update(**{field: getattr(guest, field) for field in unset})
