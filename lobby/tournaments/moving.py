"""A tournament, as a place where an entry and its points can be handed over to a new browser."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from games.guests.models import Guest
from games.guests.names import isolated, portrait_chosen_by
from games.refusals import Refusal
from games.tables import events, hosting, tournament_tables
from games.tables.models import TableRow
from games.tables.reading import read
from games.tables.service import lock_tables
from lobby.handovers import handovers
from lobby.handovers.handovers import Moved, Person

from .entrants import check_room, entries_of, name_after, pairings_of, positions_of
from .models import ACTIVE, UNFINISHED, Entrant, EntryState, Pairing, Tournament
from .service import changing


class Entries:
    """A newcomer's own entry is kept as a spare, so that undoing a mistake can restore it."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.path, self.fields = tournament.get_absolute_url(), {"tournament_id": tournament.pk}

    @contextmanager
    def locked(self) -> Iterator[None]:
        with changing(self.tournament.pk) as self.tournament:
            yield

    def check_open(self) -> None:
        if self.tournament.stage not in UNFINISHED:
            raise Refusal(_("This tournament has ended."))

    def people(self) -> list[Person]:
        entries = self._entries().exclude(state=EntryState.REMOVED).order_by("-pk")
        rows = entries.values_list("guest", "name", "guest__name", "present_until")
        return [Person(pk, isolated(name), own, until) for pk, name, own, until in rows if pk]

    def deciders(self, former: str) -> list[str]:
        organiser = self.tournament.organiser_id
        return [organiser] if organiser and organiser != former else []

    def give(self, former: str, newcomer: str) -> Moved:
        entry = self._entries().get(guest=former)
        own = self._entries().filter(guest=newcomer).first()
        moved: Moved = {"entry": (entry.pk, entry.state), "own": own and (own.pk, own.state)}
        self._lock_tables_of(former, newcomer)
        entry.has_moved = True
        state = EntryState.PAUSED if own and own.state == EntryState.PAUSED else EntryState.IN
        return moved | {"pairings": self._move(entry, newcomer, own, state)}

    def give_back(self, former: str, newcomer: str, moved: Moved) -> None:
        theirs = self.tournament.entrants.filter(guest=newcomer).exclude(state=EntryState.REMOVED)
        (entry_id, state), (own_id, own_state) = moved["entry"], moved["own"] or (0, "")
        entry, spare = theirs.filter(pk=entry_id).first(), theirs.filter(pk=own_id).first()
        if entry is None:
            raise Refusal(_("That entry is no longer in the tournament."))
        self._lock_tables_of(former, newcomer)
        if spare:
            _reassign(pairings_of(entry).filter(pk__in=moved["pairings"]), entry, spare)
        entry.has_moved = entry.is_spare = False
        self._move(entry, former, self._entries().filter(guest=former).first(), state)
        _rename(entry, former)
        if spare:
            spare.is_spare = self._entries().filter(guest=newcomer).exists()
            with suppress(Refusal):  # it has filled up meanwhile
                check_room(self.tournament, spare)
                spare.state = spare.state if spare.is_spare else own_state
            _rename(spare, newcomer)

    def _move(self, entry: Entrant, heir: str, own: Entrant | None, state: str) -> list[int]:
        """Rounds that the heir has played come along, unless the entry played them too."""
        assert entry.guest_id
        tables, moved = positions_of(entry, is_final=False), list[int]()
        if own:
            if own.state == EntryState.REMOVED:
                raise Refusal(_("The newcomer is no longer here."))
            played = list(pairings_of(entry).values_list("round", flat=True))
            moved = _reassign(pairings_of(own).exclude(round__in=played), own, entry)
            if pairings_of(own).filter(is_final=False).exists():
                raise Refusal(_("Both have a table in this round. Try again when it is over."))
            entry.present_until = own.present_until
            own.is_spare, own.state = True, EntryState.LEFT
            own.name = own.name if pairings_of(own).exists() else ""  # which frees the name
            own.save()
        elif entry.state not in ACTIVE:
            check_room(self.tournament, entry)
        for table_id in tables:
            hosting.hand_over(table=read(pk=table_id), former=entry.guest_id, heir=heir)
        if pairings_of(entry).filter(pk__in=moved, round=self.tournament.round).exists():
            entry.missed = False
        entry.guest_id, entry.state = heir, state
        entry.portrait = portrait_chosen_by(Guest.objects.get(pk=heir))  # as its tables will show
        entry.save()
        return moved

    def _entries(self) -> QuerySet[Entrant]:
        return self.tournament.entrants.filter(is_spare=False)

    def _lock_tables_of(self, *guest_ids: str) -> None:
        """All at once, since they must be locked in order."""
        entries = self.tournament.entrants.filter(guest__in=guest_ids)
        lock_tables(TableRow.objects.filter(pk__in=[pk for e in entries for pk in positions_of(e)]))


def _rename(entry: Entrant, guest_id: str) -> None:
    name_after(entry, Guest.objects.get(pk=guest_id))
    tournament_tables.rename(positions_of(entry), entry.name)


def _reassign(pairings: QuerySet[Pairing], old: Entrant, new: Entrant) -> list[int]:
    """Count these tables for another entry, and show its name at them. Returns their ids."""
    ids = list(pairings.values_list("pk", flat=True))
    tournament_tables.rename(positions_of(old, pk__in=ids), new.name)
    Pairing.objects.filter(pk__in=ids, first=old).update(first=new)
    Pairing.objects.filter(pk__in=ids, second=old).update(second=new)
    return ids


@receiver(events.guest_renamed)
def follow_rename(guest: Guest, changed: set[str], **_signal: Any) -> None:
    if "name" in changed:
        transaction.on_commit(partial(_ask_where_looking, guest.pk))


def _ask_where_looking(guest_id: str) -> None:
    looking = entries_of(guest_id).filter(state=EntryState.IN, present_until__gt=timezone.now())
    with suppress(Refusal):  # the name is saved anyway
        for entry in looking.filter(tournament__stage__in=UNFINISHED):
            assert entry.guest
            handovers.ask(Entries(entry.tournament), entry.guest)


@receiver(events.guest_will_leave)
def give_back_entries(guest: Guest, **_signal: Any) -> None:
    for handover in handovers.unconfirmed(guest):
        if handover.tournament:
            handovers.give_back_on_leaving(Entries(handover.tournament), handover)
