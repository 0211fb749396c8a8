"""Playing a stranger: sit at an open table, or open one and wait there.

A guest waits at one table at a time, so taking a seat gives up any other that they were keeping.
"""

from contextlib import suppress
from dataclasses import asdict
from functools import partial

from django.db import connection, transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from games.conquian import HouseRules
from games.guests.identity import lock_guest
from games.guests.models import Guest
from games.policies import Kind
from games.refusals import Refusal
from games.tables import calls, joining, next_hand, presence, seats
from games.tables.models import WAITING, Happening, Seat, Stage, TableRow
from games.tables.reading import read
from games.tables.service import execute, lock_tables
from games.tables.table import Table
from lobby.invitations import invitations

from . import kept_seats, searches

ONE_AT_A_TIME = 0x5EE4E25  # the number of a PostgreSQL lock that nothing else uses


@transaction.atomic
def seek(*, guest: Guest, rules: HouseRules = HouseRules(), target: int = 0) -> Table:
    """Sit with whoever waits under the same rules, or else wait. Raises AlreadyPlaying."""
    attended = Seat.objects.filter(presence.not_gone()).values("table")
    mine, others = _lock(guest, Q(_waiting_under(rules, target), pk__in=attended))
    alike = (t for t in mine if t.stage in WAITING and (t.rules, t.target) == (rules, target))
    table = next(alike, None)
    if table is None or not _has_company(guest, table):
        table = _sit_at_any(guest, others) or table
    _leave(guest, mine, but=table)
    table = table or _wait(guest, rules, target)
    searches.count_if_new(guest.pk, table, before=mine)
    return table


@transaction.atomic
def join(*, guest: Guest, table: Table, rules_shown: str | None = None) -> Table:
    """Sit at a table from the list."""
    mine, others = _lock(guest, Q(pk=table.id))
    if not others:  # a second tap
        return table
    joined = _sit(guest, others[0], rules_shown)
    _leave(guest, mine, but=joined)
    searches.count_if_new(guest.pk, joined, before=mine)
    return joined


@transaction.atomic
def open_table(*, guest: Guest, rules: HouseRules, target: int, with_code: bool) -> Table:
    """Wait at a new table, whoever else is waiting."""
    table = _wait(guest, rules, target, with_code)
    searches.count_if_new(guest.pk, table)
    return table


def waits_under_other_rules(guest: Guest, rules: HouseRules, target: int) -> bool:
    mine = TableRow.objects.filter(kind=Kind.LISTED, stage__in=WAITING, seats__guest=guest.pk)
    return mine.exclude(_waiting_under(rules, target)).exists()


def _waiting_under(rules: HouseRules, target: int) -> Q:
    return Q(kind=Kind.LISTED, stage__in=WAITING, target=target, **asdict(rules))


def _lock(guest: Guest, wanted: Q) -> tuple[list[Table], list[Table]]:
    """The tables where the guest is keeping a seat, and those others that are `wanted`.

    Seekers take turns, or two who came at once would each find nobody and open a table. On SQLite
    every transaction already does.
    """
    if connection.vendor == "postgresql":
        execute("SELECT pg_advisory_xact_lock(%s)", ONE_AT_A_TIME)
    lock_guest(guest)
    kept = Q(pk__in=kept_seats.seats_of([guest.pk]).values("table"))
    tables = [read(pk=pk) for pk in lock_tables(TableRow.objects.filter(kept | wanted))]
    tables = [calls.settle(table) for table in tables]
    joining.check_not_playing_strangers(guest.pk)
    mine = [table for table in tables if table.player_for(guest.pk)]
    return mine, [table for table in tables if not table.player_for(guest.pk)]


def _has_company(guest: Guest, table: Table) -> bool:
    return any(each.guest_id != guest.pk for each in {*table.people} - {*presence.gone(table)})


def _sit_at_any(guest: Guest, tables: list[Table]) -> Table | None:
    """The oldest that has a free seat, or else one that is calling someone who does not answer."""
    for table in sorted(tables, key=lambda table: table.stage == Stage.CALLING):
        with suppress(Refusal), transaction.atomic():
            return _sit(guest, _make_way(table))
    return None


def _sit(guest: Guest, table: Table, rules_shown: str | None = None) -> Table:
    is_back = guest.pk in (table.host_id, *(player.guest_id for player in table.last_players))
    if table.stage in WAITING and not is_back and presence.gone(table) == table.people:
        raise Refusal(_("The host has left that table."))
    return joining.join(guest=guest, table=table, rules_shown=rules_shown)


def _make_way(table: Table) -> Table:
    """Two who are here need not wait for a third who is being called. That one waits afresh."""
    is_new = table.hand is None and not any(person.invited for person in table.people)
    if not (is_new and table.called_at and (silent := presence.unanswered(table))):
        return table
    if silent[0] not in presence.gone(table):
        # Later, since a guest's lock is never taken after a table's.
        transaction.on_commit(partial(_wait_again, silent[0].identity, table))
    return calls.give_up(table=table, guest_id=silent[0].identity, why=Happening.WAS_GONE)


def _wait_again(guest_id: str, left: Table) -> None:
    with suppress(Refusal, Guest.DoesNotExist), transaction.atomic():
        table = _wait(Guest.objects.get(pk=guest_id), left.rules, left.target)
        kept_seats.keep_seats([table.players[0].seat_id])


def _wait(guest: Guest, rules: HouseRules, target: int, with_code: bool = False) -> Table:
    """A seeker's table has a link but no code, since codes are few and each is held for days."""
    table = invitations.host(
        guest=guest, rules=rules, target=target, listed=True, with_code=with_code
    )
    seats.dismiss_lost(guest.pk)
    return table


def _leave(guest: Guest, tables: list[Table], *, but: Table | None) -> None:
    for table in tables:
        if table.hand and table.stage == Stage.BETWEEN_HANDS:
            # The seat stays, so that the others can read the result and keep their score.
            next_hand.withdraw(table=table, guest_id=guest.pk, turn=table.hand.turn)
        elif but is None or but.id != table.id:
            calls.give_up(table=table, guest_id=guest.pk)
