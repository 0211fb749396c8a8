"""A room, as a place where a seat, its beans and its won matches can be handed over."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.guests.models import Guest
from games.policies import AMONG_FRIENDS
from games.refusals import Refusal
from games.rooms import members
from games.tables import events, heirs, hosting, joining, presence
from games.tables.models import Happening, MatchWin, Seat, TableRow, Watcher
from games.tables.reading import load, load_each, read
from games.tables.service import check_open, lock_tables
from games.tables.table import Table

from . import handovers
from .handovers import Moved, Person


class Room:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.path, self.fields = reverse("table", args=[table.slug]), {"table_id": table.id}

    @contextmanager
    def locked(self) -> Iterator[None]:
        lock_tables(TableRow.objects.filter(pk=self.table.id))
        self.table = read(self.table, pk=self.table.id)
        yield

    def check_open(self) -> None:
        check_open(self.table)

    def people(self) -> list[Person]:
        table = self.table
        names, stays = table.member_names(), presence.at(table)
        everyone = (*sorted(table.people, key=lambda player: player.seat_id), *table.watchers)
        return [
            Person(each.guest_id, names[each.guest_id], each.name, stay.until)
            for each in reversed(everyone)
            if each.guest_id and (stay := presence.stay_of(each, stays))
        ]

    def deciders(self, former: str) -> list[str]:
        return members.who_may_vouch(self.table, presence.at(self.table), former)

    def give(self, former: str, newcomer: str) -> Moved:
        table = self.table
        if not table.member(newcomer):
            raise Refusal(_("The newcomer is no longer here."))
        wins = MatchWin.objects.filter(table=table.id, guest=former)
        seat, played = table.has_claim_to_a_seat(former), heirs.scores_in_last_hand(table)
        moved = {
            "wins": list(wins.values_list("pk", flat=True)),
            "seat": seat,
            "score": former in played or (seat and newcomer not in played),
            "own_seat": seat and table.player_for(newcomer) is not None,
        }
        wins.update(guest=newcomer)
        self._hand_over(former, newcomer, moved, Happening.HANDED_OVER)
        return moved

    def give_back(self, former: str, newcomer: str, moved: Moved) -> None:
        """Only what was given goes back, and the newcomer sits again if they gave up a seat."""
        if not self.table.member(former):
            raise Refusal(_("That browser is no longer a member of this table."))
        MatchWin.objects.filter(pk__in=moved["wins"]).update(guest=former)
        self._hand_over(newcomer, former, moved, Happening.HANDED_BACK)
        if moved["own_seat"] and self.table.member(newcomer):
            with suppress(Refusal):  # it has been taken, or dealt without
                self.table = joining.sit(table=self.table, guest=Guest.objects.get(pk=newcomer))

    def _hand_over(self, former: str, heir: str, moved: Moved, news: Happening) -> None:
        what = {"seat": moved["seat"], "score": moved["score"], "news": news}
        self.table = hosting.hand_over(table=self.table, former=former, heir=heir, **what)


def arrive(*, guest: Guest, table: Table) -> Table:
    """Come by the invitation. Someone who may have a seat already is not given a second."""
    if not table.policy.friends:
        return joining.join_or_watch(guest=guest, table=table)
    room, is_new = Room(table), not table.member(guest.pk)
    former = handovers.absent_namesake(room, guest) if is_new else None
    if former and table.player_for(former.guest_id) and handovers.whom_to_ask(room, former, ""):
        table = joining.watch(table=table, guest=guest)
    else:
        table = joining.join_or_watch(guest=guest, table=table)
    if former:
        handovers.ask(Room(table), guest)
    return table


@receiver(events.guest_renamed)
def follow_rename(guest: Guest, changed: set[str], **_signal: Any) -> None:
    """Whoever comes by a code gives their name only once they are in."""
    if "name" in changed:
        transaction.on_commit(partial(_ask_where_looking, guest.pk))


def _ask_where_looking(guest_id: str) -> None:
    looking = {"guest": guest_id, "present_until__gt": timezone.now()}
    seats, watchers = (model.objects.filter(**looking).values("table") for model in (Seat, Watcher))
    rooms = Q(kind__in=AMONG_FRIENDS) & (Q(pk__in=seats) | Q(pk__in=watchers))
    with suppress(Refusal, Guest.DoesNotExist, TableRow.DoesNotExist):  # the name is saved anyway
        for table in load_each(rooms):
            handovers.ask(Room(table), Guest.objects.get(pk=guest_id))


@receiver(events.guest_will_leave)
def give_back_seats(guest: Guest, **_signal: Any) -> None:
    for handover in handovers.unconfirmed(guest).exclude(table=None):
        handovers.give_back_on_leaving(Room(load(pk=handover.table_id)), handover)
