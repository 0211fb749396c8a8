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
from games.tables import events, hosting, joining, presence
from games.tables.models import Happening, MatchWin, Seat, TableRow, Watcher
from games.tables.reading import load_each, read
from games.tables.service import check_open, lock_tables
from games.tables.table import Table

from . import handovers
from .handovers import Person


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
        members = (*sorted(table.people, key=lambda player: player.seat_id), *table.watchers)
        return [
            Person(each.guest_id, names[each.guest_id], each.name, stay.until)
            for each in reversed(members)
            if each.guest_id and (stay := presence.stay_of(each, stays))
        ]

    def deciders(self, former: str) -> list[str]:
        """The host. Hosts lose their phones too, and then the others who are seated decide."""
        table = self.table
        if former != table.host_id:
            return [table.host_id] if table.host_id and table.member(table.host_id) else []
        seated = (p for p in self.people()[::-1] if table.player_for(p.guest_id))
        here_first = sorted(seated, key=lambda person: not person.is_here)
        return [person.guest_id for person in here_first if person.guest_id != former]

    def give(self, former: str, newcomer: str) -> list[int]:
        if not self.table.member(newcomer):
            raise Refusal(_("The newcomer is no longer here."))
        wins = MatchWin.objects.filter(table=self.table.id, guest=former)
        moved = list(wins.values_list("pk", flat=True))
        wins.update(guest=newcomer)
        self.table = hosting.hand_over(
            table=self.table, former=former, heir=newcomer, news=Happening.HANDED_OVER
        )
        return moved

    def give_back(self, former: str, newcomer: str, moved: list[int]) -> None:
        if not self.table.member(former):
            raise Refusal(_("That browser is no longer a member of this table."))
        MatchWin.objects.filter(pk__in=moved).update(guest=former)
        self.table = hosting.hand_over(
            table=self.table, former=newcomer, heir=former, news=Happening.HANDED_BACK
        )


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
