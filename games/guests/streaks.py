"""Days in a row on which a guest finished one of the deals of the day."""

from datetime import date, timedelta
from itertools import count, takewhile

from games.models import Guest, Participant, Result

DAY = timedelta(days=1)


def recount(guest: Guest) -> None:
    """Recompute the guest's streak from their hands, and store it.

    Adding one to it would not do, since yesterday's deal may be finished after today's.
    """
    played = Participant.objects.filter(guest=guest.pk, hand__daily__isnull=False)
    finished = played.exclude(result__in=["", Result.ABANDONED])
    days = set(finished.values_list("hand__daily__day", flat=True))
    guest.streak_ends = last = max(days, default=None)
    run = takewhile(days.__contains__, (last - n * DAY for n in count())) if last else ()
    guest.streak = len(list(run))
    Guest.objects.filter(pk=guest.pk).update(streak=guest.streak, streak_ends=last)


def streak_on(guest: Guest, day: date) -> int:
    """The guest's streak on today or yesterday. It is not broken until a whole day is missed."""
    if guest.streak_ends is None or guest.streak_ends < day - DAY:
        return 0
    return guest.streak - max(0, (guest.streak_ends - day).days)
