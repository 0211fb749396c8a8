"""What becomes of a guest's tournaments when they are renamed, merged or forgotten.

Each listener runs with the guest locked and no table yet, so it may lock tournaments.
"""

from functools import partial, reduce
from operator import or_
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.dispatch import receiver

from games.guests.models import Guest
from games.records.naming import tables_of
from games.tables import events, tournament_tables
from games.tables.models import TableRow
from games.tables.service import lock_tables

from .entrants import drop, entries_of, name_after, pairings_of, positions_of
from .models import ACTIVE, UNFINISHED, Entrant, EntryState, Pairing, Tournament, TournamentStage


@receiver(events.guest_renamed)
def follow_rename(guest: Guest, **_signal: Any) -> None:
    """A finished tournament keeps the name under which it was played."""
    playing = entries_of(guest.pk).filter(tournament__stage__in=UNFINISHED, state__in=ACTIVE)
    if not playing.exists():
        return
    _mark_changed(Tournament.objects.filter(pk__in=playing.values("tournament")))
    for entrant in playing:
        name_after(entrant, Guest.objects.get(pk=guest.pk))
        # Later, since locking only some of the guest's tables now would break the order of locks.
        transaction.on_commit(
            partial(tournament_tables.rename, positions_of(entrant), entrant.name)
        )


@receiver(events.guest_merging)
def follow_merge(guest: Guest, into: Guest, **_signal: Any) -> None:
    """Where both have entered, one entry plays on, and the other only keeps its points."""
    _lock_all_of(guest, into)
    for entrant in entries_of(guest.pk):
        if twin := entries_of(into.pk).filter(tournament=entrant.tournament_id).first():
            spare = min((entrant, twin), key=_claim_to_play_on)
            spare.is_spare = True
            _retire(spare)
    Entrant.objects.filter(guest=guest.pk).update(guest=into)
    Tournament.objects.filter(organiser=guest.pk).update(organiser=into)


def _claim_to_play_on(entrant: Entrant) -> tuple[bool, int, int]:
    pairings = pairings_of(entrant)
    points = (p.first_points if p.first_id == entrant.pk else p.second_points for p in pairings)
    return entrant.state in ACTIVE, sum(points), len(pairings)


@receiver(events.guest_leaving)
def let_go(guest: Guest, **_signal: Any) -> None:
    """Their points stay, with no name. A tournament that has not begun needs a new organiser."""
    _lock_all_of(guest)
    for entrant in Entrant.objects.filter(guest=guest.pk):
        tournament_tables.rename(positions_of(entrant), "")
        entrant.name, entrant.portrait, entrant.network, entrant.guest = "", "", "", None
        _retire(entrant)
    for tournament in Tournament.objects.filter(organiser=guest.pk):
        heirs = tournament.entrants.filter(
            state=EntryState.IN, tournament__stage=TournamentStage.WAITING
        )
        tournament.organiser_id = heirs.order_by("pk").values_list("guest", flat=True).first()
        tournament.save(update_fields=["organiser"])


def _retire(entrant: Entrant) -> None:
    """Save an entry that plays no more. A removal stands, and so does a finished tournament."""
    if not pairings_of(entrant).exists():
        entrant.delete()
    elif entrant.state in ACTIVE and entrant.tournament.stage in UNFINISHED:
        drop(entrant, EntryState.LEFT)
    else:
        entrant.save()


def _lock_all_of(*guests: Guest) -> None:
    """Their tournaments, and then all at once every table that may be changed for them."""
    _mark_changed(_tournaments_of(*guests))
    entries = Entrant.objects.filter(guest__in=[guest.pk for guest in guests])
    theirs = Q(first__in=entries) | Q(second__in=entries)
    paired_at = TableRow.objects.filter(pk__in=Pairing.objects.filter(theirs).values("table"))
    lock_tables(reduce(or_, map(tables_of, guests), paired_at))


def _tournaments_of(*guests: Guest) -> QuerySet[Tournament]:
    ids = [guest.pk for guest in guests]
    entered = Entrant.objects.filter(guest__in=ids).values("tournament")
    return Tournament.objects.filter(Q(organiser__in=ids) | Q(pk__in=entered))


def _mark_changed(tournaments: QuerySet[Tournament]) -> None:
    """Lock them in order, and have their pages read them again."""
    locked = tournaments.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True)
    Tournament.objects.filter(pk__in=list(locked)).update(revision=F("revision") + 1)
