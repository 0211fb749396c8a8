"""Who may look at a hand that was dealt from one of the day's decks."""

from django.utils.translation import gettext as _

from games.models import DailyDeal, Participant
from games.refusals import Refusal
from games.tables.snapshot import Snapshot

from .deals import today


class StillSecret(Refusal):
    status = 403


def check_table(table: Snapshot, guest_id: str) -> None:
    if table.deal and not table.player_for(guest_id):
        check_may_see(table.deal.daily, guest_id)


def check_may_see(daily: DailyDeal | None, guest_id: str) -> None:
    """Whoever has finished the deal may. After its day so may anyone who is not still at it."""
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
    """During its day a copy would be a second go, at a table that anyone could watch."""
    return daily is None or daily.day < today()


def check_may_copy(daily: DailyDeal | None) -> None:
    if not may_copy(daily):
        raise StillSecret(_("Today's deals are played once. You can try this one again tomorrow."))
