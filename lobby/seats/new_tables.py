"""Opening a table: to host it, or to play the computer in one of several ways."""

from django.db import transaction

from games.conquian import HouseRules
from games.guests.identity import lock_guest
from games.models import Guest, Hand, Kind, Level
from games.practice import lesson, retry
from games.practice.daily import deals
from games.practice.daily.results import day_of
from games.tables import lifecycle
from games.tables.reading import load
from games.tables.seating import seat_computer
from games.tables.snapshot import Snapshot
from lobby.links.invitations import invite

from .limits import check_may_host


@transaction.atomic
def host(
    *, guest: Guest, rules: HouseRules, listed: bool, with_code: bool = True, target: int = 0
) -> Snapshot:
    check_may_host(guest, kind := Kind.LISTED if listed else Kind.PRIVATE)
    table = open_for(guest, kind, rules, target)
    invite(table, with_code=with_code)
    return table


@transaction.atomic
def face_computer(*, guest: Guest, rules: HouseRules, level: str, target: int = 0) -> Snapshot:
    return seat_computer(table=open_for(guest, Kind.COMPUTER, rules, target), level=level)


@transaction.atomic
def start_lesson(*, guest: Guest) -> Snapshot:
    return seat_computer(table=open_for(guest, Kind.LESSON), level=Level.EASY, start=lesson.START)


@transaction.atomic
def try_again(*, guest: Guest, hand: Hand, number: int) -> Snapshot:
    start = retry.start(hand, number, guest.pk)
    table = open_for(guest, Kind.RETRY, hand.rules)
    return seat_computer(table=table, level=retry.level(hand), start=start)


def play_daily(*, guest: Guest) -> Snapshot | None:
    """Open the guest's next deal of the day, or return to it. None once all are played."""
    day = deals.today()
    if (number := day_of(guest.pk, day).next_number) is None:
        return None
    start = deals.start_of(deals.deal_of(day, number))
    with transaction.atomic():
        lock_guest(guest)  # so that the second of two presses finds the first one's table
        if begun := day_of(guest.pk, day).played.get(number):
            return load(pk=begun.hand.table_id)
        table = open_for(guest, Kind.DAILY, deals.RULES)
        return seat_computer(table=table, level=Level.HARD, start=start)


def open_for(
    guest: Guest, kind: Kind, rules: HouseRules = HouseRules(), target: int = 0
) -> Snapshot:
    return lifecycle.open_table(host=guest, kind=kind, rules=rules, target=target)
