"""Entering a tournament, pausing and leaving, and being seen to be there.

An entry also follows its guest when they are renamed, merged or forgotten. Those listeners run with
the guest locked and no table yet, so they may lock tournaments.
"""

from collections.abc import Collection
from datetime import timedelta
from functools import partial, reduce
from itertools import count
from operator import or_
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from games import limits
from games.guests.identity import lock_guest
from games.guests.models import Guest
from games.guests.names import portrait_chosen_by
from games.records.naming import tables_of
from games.refusals import Forbidden, Refusal, TooMany
from games.tables import events, tournament_tables
from games.tables.models import TableRow
from games.tables.presence import PAGE_LEASE
from games.tables.reading import read
from games.tables.service import lock_tables

from . import service
from .models import (
    ACTIVE,
    RUNNING,
    UNFINISHED,
    Entrant,
    EntryState,
    Pairing,
    Tournament,
    TournamentStage,
)
from .scoreboard import read_scoreboard
from .service import changing, check_organiser, lock

REMOVABLE = (*ACTIVE, EntryState.LEFT)  # whoever leaves keeps their place, so leaving is no way out


def entries_of(guest_id: str) -> QuerySet[Entrant]:
    return Entrant.objects.filter(guest=guest_id, is_spare=False)


def pairings_of(entrant: Entrant) -> QuerySet[Pairing]:
    return Pairing.objects.filter(Q(first=entrant) | Q(second=entrant))


def positions_of(entrant: Entrant, **which: object) -> dict[int, int]:
    """Where the entrant has sat: a position for the id of each table."""
    pairings = pairings_of(entrant).filter(**which)
    return {each.table_id: int(each.second_id == entrant.pk) for each in pairings}


@transaction.atomic
def enter(tournament_id: int, guest: Guest, network: str = "") -> None:
    """Enter, or come back after a pause or after leaving. Safe to repeat."""
    lock_guest(guest)
    with changing(tournament_id) as tournament:
        entrant = entries_of(guest.pk).filter(tournament=tournament).first()
        if entrant and entrant.state == EntryState.IN:
            return
        check_may_enter(tournament, entrant)
        earlier = {str(number + 1): EntryState.LEFT for number in range(tournament.round)}
        entrant = entrant or Entrant(tournament=tournament, guest=guest, absences=earlier)
        entrant.state, entrant.network = EntryState.IN, network
        entrant.present_until = timezone.now() + PAGE_LEASE
        name_after(entrant, guest)
        if tournament.stage == TournamentStage.WAITING and not tournament.organiser_id:
            tournament.organiser_id = guest.pk  # the first one was forgotten


def check_may_enter(tournament: Tournament, entrant: Entrant | None) -> None:
    if entrant and entrant.state == EntryState.REMOVED:
        raise Forbidden(_("The organiser has removed you from this tournament."))
    if tournament.stage == TournamentStage.CANCELLED:
        raise Refusal(_("The organiser has cancelled this tournament."))
    if tournament.stage not in UNFINISHED:
        raise Refusal(_("This tournament has ended."))
    if not tournament.has_rounds_to_come:
        raise Refusal(_("The last round has begun, so it is too late to enter."))
    check_room(tournament, entrant)


def check_room(tournament: Tournament, entrant: Entrant | None) -> None:
    listed = read_scoreboard(tournament).listed
    if len(listed) >= limits.MOST_ENTRANTS and (entrant is None or entrant.pk not in listed):
        full = _("This tournament is full: it has %(count)s entrants.")
        raise TooMany(full % {"count": limits.MOST_ENTRANTS})


def name_after(entrant: Entrant, guest: Guest) -> None:
    """Save the entrant under the guest's name and portrait. A namesake is numbered: Ana, Ana 2."""
    others = entrant.tournament.entrants.exclude(pk=entrant.pk)
    taken = {name.casefold() for name in others.values_list("name", flat=True)}
    wanted = guest.alias if entrant.name_removed else guest.name or guest.alias
    names = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
    entrant.name = next(name for name in names if name.casefold() not in taken)
    entrant.portrait = portrait_chosen_by(guest)
    entrant.save()


def pause(tournament_id: int, guest_id: str) -> None:
    """Sit out the coming rounds. Any table in this round goes on."""
    with changing(tournament_id) as tournament:
        if tournament.stage in UNFINISHED:
            mine = entries_of(guest_id).filter(tournament=tournament, state=EntryState.IN)
            mine.update(state=EntryState.PAUSED)


def leave(tournament_id: int, guest_id: str) -> None:
    """Leave, or decline an invitation. Points already won stay in the standings."""
    with changing(tournament_id) as tournament:
        mine = entries_of(guest_id).filter(tournament=tournament).exclude(state=EntryState.REMOVED)
        if tournament.stage in UNFINISHED and (entrant := mine.first()):
            drop(entrant, EntryState.LEFT)


def remove(tournament_id: int, guest_id: str, entrant_id: int) -> None:
    with changing(tournament_id) as tournament:
        check_organiser(tournament, guest_id)
        chosen = tournament.entrants.filter(pk=entrant_id, state__in=REMOVABLE)
        if tournament.stage in UNFINISHED and (entrant := chosen.first()):
            drop(entrant, EntryState.REMOVED)


def readmit(tournament_id: int, guest_id: str, entrant_id: int) -> None:
    """Undo a removal, from the next round on."""
    with changing(tournament_id) as tournament:
        check_organiser(tournament, guest_id)
        removed = tournament.entrants.filter(pk=entrant_id, state=EntryState.REMOVED)
        if tournament.stage in UNFINISHED and (entrant := removed.first()):
            check_room(tournament, entrant)
            removed.update(
                state=EntryState.IN
                if entrant.guest_id and not entrant.is_spare
                else EntryState.LEFT
            )


def drop(entrant: Entrant, state: str) -> None:
    """A stand-in plays the rest of their round, so that their opponent loses no hands."""
    for table_id, position in positions_of(entrant, is_final=False).items():
        tournament_tables.take_out(table=read(pk=table_id), position=position)
    entrant.state, entrant.missed = state, True
    entrant.save()
    if state == EntryState.LEFT and not pairings_of(entrant).exists():
        entrant.delete()


@transaction.atomic
def mark_looking(tournament_id: int, guest_ids: Collection[str], lease: timedelta) -> None:
    """Record that these guests have the tournament's page in sight, or one of its tables."""
    tournament = lock(tournament_id)
    entrants = tournament.entrants.filter(guest__in=guest_ids)
    entrants.update(present_until=timezone.now() + lease)
    if tournament.stage in RUNNING and entrants.filter(state__in=ACTIVE).exists():
        service.hear(tournament, lease)


@receiver(events.guest_renamed)
def follow_rename(guest: Guest, changed: set[str], **_signal: Any) -> None:
    """A finished tournament keeps the name under which it was played."""
    playing = entries_of(guest.pk).filter(tournament__stage__in=UNFINISHED, state__in=ACTIVE)
    if not playing.exists():
        return
    service.mark_changed(Tournament.objects.filter(pk__in=playing.values("tournament")))
    for entrant in playing:
        entrant.name_removed &= "name" not in changed
        name_after(entrant, guest)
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
    service.mark_changed(_tournaments_of(*guests))
    entries = Entrant.objects.filter(guest__in=[guest.pk for guest in guests])
    theirs = Q(first__in=entries) | Q(second__in=entries)
    paired_at = TableRow.objects.filter(pk__in=Pairing.objects.filter(theirs).values("table"))
    lock_tables(reduce(or_, map(tables_of, guests), paired_at))


def _tournaments_of(*guests: Guest) -> QuerySet[Tournament]:
    ids = [guest.pk for guest in guests]
    entered = Entrant.objects.filter(guest__in=ids).values("tournament")
    return Tournament.objects.filter(Q(organiser__in=ids) | Q(pk__in=entered))
