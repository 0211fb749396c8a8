"""Who may look at a hand that was dealt from one of the day's decks."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from games.days import today
from games.guests.models import Guest
from games.policies import Kind
from games.refusals import Refusal
from games.tables import closing, events
from games.tables.models import HandRow, Participant, Stage
from games.tables.reading import read
from games.tables.table import Table

from .models import DailyDeal


class StillSecret(Refusal):
    status = 403


@receiver(events.look_requested, sender=Kind.DAILY)
@receiver(events.look_requested, sender=Kind.RETRY)
def check_table(table: Table, guest_id: str, **_rest: Any) -> None:
    is_playing_it = table.stage == Stage.PLAYING and table.player_for(guest_id)
    if table.hand and not (is_playing_it and table.hand.daily):
        check_may_see(HandRow.objects.select_related("daily").get(pk=table.hand.id), guest_id)


def check_may_see(hand: HandRow, guest_id: str) -> None:
    """Refuse a guest who is still playing this deck, or who has yet to play it today.

    It goes by the deck, because a retry has its hand's deck. A finished hand is no excuse for one
    in play: a guest who has merged two browsers can have both.
    """
    if not (hand.daily_id or hand.retry_of_id):
        return
    mine = Participant.objects.filter(guest=guest_id, hand__daily__deck=hand.deck)
    results = list(mine.values_list("result", flat=True))
    if not all(results):
        raise StillSecret(_("You are still playing this deal. Finish your own hand first."))
    if not results and hand.daily and hand.daily.day >= today():
        raise StillSecret(
            _("This is one of today's deals. Play it first, or look once the day is over.")
        )


@receiver(events.guest_merged)
def abandon_second_attempts(guest: Guest, **_rest: Any) -> None:
    """Of two hands in play from one deal, keep the first. The end of either would show both."""
    in_play = Participant.objects.filter(guest=guest.pk, result="", hand__daily__isnull=False)
    kept = set()
    for daily_id, table_id in in_play.order_by("pk").values_list("hand__daily", "hand__table"):
        if daily_id in kept:
            closing.abandon(table=read(pk=table_id))
        kept.add(daily_id)


def may_copy(daily: DailyDeal | None) -> bool:
    """Whether a hand may be tried again. A deal of the day may not be, until its day is over."""
    return daily is None or daily.day < today()


def check_may_copy(daily: DailyDeal | None) -> None:
    if not may_copy(daily):
        raise StillSecret(_("Today's deals are played once. You can try this one again tomorrow."))
