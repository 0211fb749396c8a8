"""The limit on one guest's unfinished tables, which keeps nobody from playing."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.guests.records import unfinished_seats
from games.models import Guest, Kind, Status, Table
from games.policies import AGAINST_THE_COMPUTER, AMONG_FRIENDS
from games.practice.daily.deals import today
from games.refusals import TooMany
from games.tables import closing
from games.tables.reading import load

MOST_UNFINISHED = 30


def check_may_host(guest: Guest, kind: Kind) -> None:
    """Tables for other people are never closed to make room, so each kind has this limit."""
    if _unfinished(guest).filter(kind=kind).count() >= MOST_UNFINISHED:
        why = _("You have %(count)s unfinished tables like this one. Finish or close one first.")
        raise TooMany(why % {"count": MOST_UNFINISHED})


def make_room(guest: Guest, *, beside: str) -> bool:
    """Past the limit, close the table against the computer that has lain idle for longest.

    `beside` is the address of the table that the guest is going to. Returns whether one closed.
    """
    unfinished = _unfinished(guest)
    if unfinished.count() <= MOST_UNFINISHED:
        return False
    # A deal of the day cannot be begun again.
    spare = unfinished.filter(kind__in=AGAINST_THE_COMPUTER).exclude(hands__daily__day=today())
    if oldest := spare.exclude(address=beside).order_by("active_at").first():
        closing.abandon(table=load(pk=oldest.pk))
    return oldest is not None


def _unfinished(guest: Guest) -> QuerySet[Table]:
    """A room that is waiting for its next hand is not unfinished, unless nobody has ever come."""
    at_rest = Q(kind__in=AMONG_FRIENDS, status=Status.WAITING) & ~closing.is_lonely()
    return Table.objects.filter(~at_rest, pk__in=unfinished_seats(guest).values("table"))
