"""Who may look at a hand that was dealt from one of the day's decks."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from games.models import DailyDeal, Kind, Participant
from games.refusals import Refusal
from games.tables import events
from games.tables.snapshot import Snapshot

from .deals import today


class StillSecret(Refusal):
    status = 403


@receiver(events.look_requested, sender=Kind.DAILY)
def check_table(table: Snapshot, guest_id: str, **_rest: Any) -> None:
    if table.deal and not table.player_for(guest_id):
        check_may_see(table.deal.daily, guest_id)


def check_may_see(daily: DailyDeal | None, guest_id: str) -> None:
    """Refuse, unless the guest has finished the deal, or its day is over and they never began."""
    if daily is None:
        return
    mine = Participant.objects.filter(guest=guest_id, hand__daily=daily)
    results = list(mine.values_list("result", flat=True))
    if any(results):
        return
    if results:
        raise StillSecret(_("You are still playing this deal. Finish your own hand first."))
    if daily.day >= today():
        raise StillSecret(
            _("This is one of today's deals. Play it first, or look once the day is over.")
        )


def may_copy(daily: DailyDeal | None) -> bool:
    """Whether a hand may be tried again. A deal of the day may not be, until its day is over."""
    return daily is None or daily.day < today()


def check_may_copy(daily: DailyDeal | None) -> None:
    if not may_copy(daily):
        raise StillSecret(_("Today's deals are played once. You can try this one again tomorrow."))
