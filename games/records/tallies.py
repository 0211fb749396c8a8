"""Running totals, so that a long record is as quick to read as a short one.

They are a cache of the hands. Ending a hand does nothing here: whoever reads a guest's totals first
adds the hands that have not been counted yet.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any

from django.db import Error as DatabaseFault
from django.db import transaction
from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, Value, When

from games.guests.identity import lock_guests
from games.guests.models import Guest
from games.house_rules import Level
from games.policies import AMONG_FRIENDS
from games.practice import daily
from games.tables.models import HandRow, Participant, Result

from .models import Tally

PEOPLE = ""  # the level of an opponent who is a person
BATCH = 500  # hands a transaction, so that a first count never holds the database for long

Against = tuple[str, str | None]  # a level, or PEOPLE and perhaps one friend


def finished_hands(guest: Guest) -> QuerySet[HandRow]:
    """Each with its `result` for this guest, and the `level` that it was played against.

    That is PEOPLE if any other person played, and otherwise the strongest computer's.
    """
    levels = (PEOPLE, Level.HARD, Level.MEDIUM, Level.EASY)
    rank = Case(*(When(level=level, then=index) for index, level in enumerate(levels)))
    others = Participant.objects.filter(hand=OuterRef("pk")).exclude(guest=guest.pk).order_by(rank)
    return (
        HandRow.objects.filter(participants__guest=guest.pk, stacked=False)
        .annotate(level=Subquery(others.values("level")[:1]), result=F("participants__result"))
        .exclude(ending="")
    )


def rows_of(guest_id: str, *, counted: bool) -> QuerySet[Participant]:
    # Given a bare bool, Django writes `NOT counted`, and SQLite reads all of the guest's rows.
    return Participant.objects.filter(guest=guest_id, counted=Value(counted))


def catch_up(guest: Guest) -> None:
    """Count what is new, the streak included. If nothing can be written, the old totals do."""
    new = rows_of(guest.pk, counted=False).exclude(hand__ending="")
    with suppress(DatabaseFault):
        while new.exists():
            with transaction.atomic():
                batch = dict(new.values_list("pk", "hand")[:BATCH])
                _lock_with_players_of(batch.values(), [guest.pk])
                # Another tab may have counted some of them while we waited for the lock.
                _count(guest, dict(new.filter(pk__in=batch).values_list("pk", "hand")))


def lock_with_friends(*guest_ids: str) -> list[str]:
    """Lock these guests and all whose tallies may name them. Returns the ids that were found."""
    theirs = Participant.objects.filter(guest__in=guest_ids).values("hand")
    return _lock_with_players_of(theirs, guest_ids)


def _lock_with_players_of(hands: Iterable[Any], guest_ids: Collection[str]) -> list[str]:
    friends = Participant.objects.filter(hand__in=hands, hand__kind__in=AMONG_FRIENDS)
    return lock_guests(
        Guest.objects.filter(Q(pk__in=guest_ids) | Q(pk__in=friends.values("guest")))
    )


def discard(guest_ids: Collection[str]) -> None:
    """Have these guests' hands counted afresh. The caller holds their locks."""
    Tally.objects.filter(guest__in=guest_ids).delete()
    # A hand in play has not been counted, and its rows belong to a table that we may not hold.
    Participant.objects.filter(guest__in=guest_ids, counted=True).update(counted=False)


def _count(guest: Guest, hand_ids: dict[int, int]) -> None:
    """`hand_ids` goes by the guest's rows."""
    hands = {hand.pk: hand for hand in finished_hands(guest).filter(pk__in=hand_ids.values())}
    gains = defaultdict[Against, Counter[str]](Counter)
    for against, result in _results(guest, hands):
        gains[against][result] += 1
    for (level, friend), results in gains.items():
        tally, _ = Tally.objects.get_or_create(guest_id=guest.pk, level=level, friend_id=friend)
        more = {result: F(result) + count for result, count in results.items()}
        Tally.objects.filter(pk=tally.pk).update(**more, hands=F("hands") + results.total())
    for_the_record = HandRow.objects.filter(pk=OuterRef("hand"), stacked=False)
    ended_at = Subquery(for_the_record.values("ended_at"))
    Participant.objects.filter(pk__in=hand_ids).update(counted=True, ended_at=ended_at)
    if any(hand.daily_id for hand in hands.values()):
        daily.recount_streak(guest)


def _results(guest: Guest, hands: dict[int, HandRow]) -> Iterator[tuple[Against, str]]:
    results = {pk: vars(hand)["result"] for pk, hand in hands.items()}
    for pk, hand in hands.items():
        yield (vars(hand)["level"], None), results[pk]
    at_private_tables = Participant.objects.filter(hand__in=hands, hand__kind__in=AMONG_FRIENDS)
    for pk, friend, theirs in at_private_tables.values_list("hand", "guest", "result"):
        if friend not in (None, guest.pk):
            a_third_won = results[pk] == Result.LOST and theirs != Result.WON
            yield (PEOPLE, friend), Result.DRAWN.value if a_third_won else results[pk]
