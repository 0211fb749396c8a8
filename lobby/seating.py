"""The ways to come by a seat: host, face the computer, be matched, or join."""

import threading
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.conquian import HouseRules
from games.guests.identity import remember
from games.guests.records import unfinished_seats
from games.models import Guest, Hand, Kind, Level, Status, Table
from games.practice import lesson, retry
from games.practice.daily import deals
from games.practice.daily.results import day_of
from games.refusals import Refusal, TooMany
from games.tables import closing, presence, seating
from games.tables.reading import load
from games.tables.snapshot import Snapshot

from .invitations import invite

MOST_OPEN_TABLES = 30  # for one guest
SECOND_PRESS = timedelta(seconds=10)  # how soon after a match asking for another means the same one

# The database alone keeps matching right. This only spares a crowd from colliding again and again.
_matching = threading.Lock()


@transaction.atomic
def host(
    *, guest: Guest, rules: HouseRules, listed: bool, with_code: bool = True, target: int = 0
) -> Snapshot:
    table = _open(guest, Kind.LISTED if listed else Kind.PRIVATE, rules, target)
    invite(table, with_code=with_code)
    return table


@transaction.atomic
def face_computer(*, guest: Guest, rules: HouseRules, level: str, target: int = 0) -> Snapshot:
    table = _open(guest, Kind.COMPUTER, rules, target)
    return seating.seat_computer(table=table, level=level)


@transaction.atomic
def start_lesson(*, guest: Guest) -> Snapshot:
    table = _open(guest, Kind.LESSON, HouseRules())
    return seating.seat_computer(table=table, level=Level.EASY, start=lesson.START)


@transaction.atomic
def try_again(*, guest: Guest, hand: Hand, number: int) -> Snapshot:
    start = retry.start(hand, number, guest.pk)
    table = _open(guest, Kind.COMPUTER, hand.rules)
    return seating.seat_computer(table=table, level=retry.level(hand), start=start)


def play_daily(*, guest: Guest) -> Snapshot | None:
    """Open the guest's next deal of the day, or return to it. None once all are played."""
    day = deals.today()
    if (number := day_of(guest.pk, day).next_number) is None:
        return None
    start = deals.start_of(deals.deal_of(day, number))
    remember(guest)
    with transaction.atomic():
        Guest.objects.select_for_update().get(pk=guest.pk)  # two presses at once take turns
        if begun := day_of(guest.pk, day).played.get(number):
            return load(pk=begun.hand.table_id)
        table = _open(guest, Kind.COMPUTER, deals.RULES)
        return seating.seat_computer(table=table, level=Level.HARD, start=start)


def find_match(*, guest: Guest) -> Snapshot:
    """Sit with whoever is waiting, or be the one who waits."""
    while True:
        try:
            with _matching:
                return _match(guest)
        except IntegrityError:  # someone began to wait at the same moment, so look again
            continue


@transaction.atomic
def _match(guest: Guest) -> Snapshot:
    waiting = Table.objects.select_for_update().filter(kind=Kind.RANDOM, status=Status.WAITING)
    row = waiting.first()  # locked first, so that two presses at once take turns
    if table := _just_matched(guest):
        return table
    if row:
        table = load(pk=row.pk)
        if table.player_for(guest.pk):
            return table
        if _anyone_is_here(table):
            return join(guest=guest, table=table)
        closing.cancel(table=table)
    return _open(guest, Kind.RANDOM, HouseRules())


def _just_matched(guest: Guest) -> Snapshot | None:
    """An impatient second press must not leave a stranger at a table that the guest never sees."""
    matches = unfinished_seats(guest).filter(table__kind=Kind.RANDOM)
    seat = matches.filter(table__hands__dealt_at__gt=timezone.now() - SECOND_PRESS).first()
    return load(pk=seat.table_id) if seat else None


@transaction.atomic
def join(*, guest: Guest, table: Snapshot, make_private: bool = False) -> Snapshot:
    _make_room(guest)
    return seating.sit(table=table, guest=guest, make_private=make_private)


def join_invited(*, guest: Guest, table: Snapshot) -> Snapshot:
    """A host who is away sending the code must not come back to a running clock."""
    is_host_away = table.has_clock and len(table.people) == 1 and not _anyone_is_here(table)
    return join(guest=guest, table=table, make_private=is_host_away)


def join_or_watch(*, guest: Guest, table: Snapshot) -> Snapshot:
    """Whoever finds a private table full stays to watch."""
    try:
        return join_invited(guest=guest, table=table)
    except Refusal as refusal:
        if table.kind != Kind.PRIVATE or isinstance(refusal, TooMany):
            raise
    remember(guest)
    return seating.watch(table=table, guest=guest)


def join_listed(*, guest: Guest, table: Snapshot) -> Snapshot:
    if table.status == Status.WAITING and table.has_clock and not _anyone_is_here(table):
        raise Refusal(_("The host has left that table."))
    return join(guest=guest, table=table)


def _anyone_is_here(table: Snapshot) -> bool:
    stays, now = presence.at(table.id), timezone.now()
    return any(presence.is_here(person, stays, now) for person in table.people)


def _open(guest: Guest, kind: Kind, rules: HouseRules, target: int = 0) -> Snapshot:
    _make_room(guest)
    return seating.open_table(host=guest, kind=kind, rules=rules, target=target)


def _make_room(guest: Guest) -> None:
    remember(guest)
    if unfinished_seats(guest).count() >= MOST_OPEN_TABLES:
        raise TooMany(
            _("You have %(count)s unfinished tables. Finish, resign or cancel one first.")
            % {"count": MOST_OPEN_TABLES}
        )
