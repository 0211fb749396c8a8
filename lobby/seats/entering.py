"""The ways to come by a seat: host, face the computer, or join."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.conquian import HouseRules
from games.guests.identity import remember
from games.guests.records import unfinished_seats
from games.models import Guest, Hand, Kind, Level, Seat, Status
from games.practice import lesson, retry
from games.practice.daily import deals
from games.practice.daily.results import day_of
from games.refusals import Refusal, TooMany
from games.tables import ready_check, seating
from games.tables.reading import load
from games.tables.snapshot import Snapshot
from lobby.links.invitations import invite

MOST_OPEN_TABLES = 30  # for one guest


@transaction.atomic
def host(
    *, guest: Guest, rules: HouseRules, listed: bool, with_code: bool = True, target: int = 0
) -> Snapshot:
    table = open_table(guest, Kind.LISTED if listed else Kind.PRIVATE, rules, target)
    invite(table, with_code=with_code)
    return table


@transaction.atomic
def face_computer(*, guest: Guest, rules: HouseRules, level: str, target: int = 0) -> Snapshot:
    table = open_table(guest, Kind.COMPUTER, rules, target)
    return seating.seat_computer(table=table, level=level)


@transaction.atomic
def start_lesson(*, guest: Guest) -> Snapshot:
    table = open_table(guest, Kind.LESSON, HouseRules())
    return seating.seat_computer(table=table, level=Level.EASY, start=lesson.START)


@transaction.atomic
def try_again(*, guest: Guest, hand: Hand, number: int) -> Snapshot:
    start = retry.start(hand, number, guest.pk)
    table = open_table(guest, Kind.COMPUTER, hand.rules)
    return seating.seat_computer(table=table, level=retry.level(hand), start=start)


def play_daily(*, guest: Guest) -> Snapshot | None:
    """Open the guest's next deal of the day, or return to it. None once all are played."""
    day = deals.today()
    if (number := day_of(guest.pk, day).next_number) is None:
        return None
    start = deals.start_of(deals.deal_of(day, number))
    remember(guest)
    with transaction.atomic():
        Guest.objects.select_for_update(no_key=True).get(pk=guest.pk)  # two presses take turns
        if begun := day_of(guest.pk, day).played.get(number):
            return load(pk=begun.hand.table_id)
        table = open_table(guest, Kind.COMPUTER, deals.RULES)
        return seating.seat_computer(table=table, level=Level.HARD, start=start)


@transaction.atomic
def join(*, guest: Guest, table: Snapshot, make_private: bool = False) -> Snapshot:
    _make_room(guest)
    return seating.sit(table=table, guest=guest, make_private=make_private)


def join_invited(*, guest: Guest, table: Snapshot) -> Snapshot:
    """A host who is away sending the code must not come back to a running clock."""
    return join(
        guest=guest, table=table, make_private=table.among_strangers and _is_host_away(table)
    )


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
    if table.status == Status.WAITING and table.among_strangers and not is_attended(table):
        raise Refusal(_("The host has left that table."))
    return join(guest=guest, table=table)


def is_attended(table: Snapshot) -> bool:
    return Seat.objects.filter(ready_check.holding_a_place(), table=table.id).exists()


def _is_host_away(table: Snapshot) -> bool:
    """A host who is busy on the site is not: they can be called."""
    return len(table.people) == 1 and any(
        seat.busy_until is None or seat.busy_until < timezone.now()
        for seat in ready_check.unanswered(table)
    )


def open_table(guest: Guest, kind: Kind, rules: HouseRules, target: int = 0) -> Snapshot:
    _make_room(guest)
    return seating.open_table(host=guest, kind=kind, rules=rules, target=target)


def _make_room(guest: Guest) -> None:
    remember(guest)
    if unfinished_seats(guest).count() >= MOST_OPEN_TABLES:
        raise TooMany(
            _("You have %(count)s unfinished tables. Finish, resign or cancel one first.")
            % {"count": MOST_OPEN_TABLES}
        )
