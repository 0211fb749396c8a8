"""What every change to a tournament shares: its lock, and who may make the change."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.models import Table
from games.refusals import Forbidden, LostRace

from .models import Tournament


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


def check_organiser(tournament: Tournament, guest_id: str) -> None:
    if tournament.organiser_id != guest_id:
        raise Forbidden(_("Only the organiser can do that."))


def tables_in_play(tournament: Tournament) -> QuerySet[Table]:
    """The tables whose points are not yet final, in the order in which they are locked."""
    unfinished = tournament.pairings.filter(is_final=False)
    return Table.objects.filter(pk__in=unfinished.values("table")).order_by("pk")
