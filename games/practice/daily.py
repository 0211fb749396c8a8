"""The deals of the day: three hands against hard, the same for everyone, once each.

This chooses them, gives the results, and keeps each one secret from whoever has yet to play it.
"""

import asyncio
import secrets
from datetime import date, timedelta
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Avg
from django.dispatch import receiver
from django.utils.translation import gettext as _

from games import days
from games.bots import greedy, hard
from games.bots.arena import play_hand
from games.conquian import DECK, Card, HouseRules, deal
from games.days import today
from games.guests.identity import lock_guest
from games.guests.models import Guest
from games.house_rules import Level
from games.policies import Kind
from games.refusals import Refusal
from games.runtime.database import query
from games.tables import closing, events, lifecycle
from games.tables.joining import seat_computer
from games.tables.lifecycle import Start
from games.tables.models import HandRow, Participant, Result, Stage
from games.tables.reading import load, read
from games.tables.table import Table

from .models import NUMBERS, DailyDeal

RULES = HouseRules()

MOST_SHUFFLES = 60  # about one in five will do, so this only bounds the worst case
DAY = timedelta(days=1)


def leader_of(number: int) -> int:
    """The guest sits in position 0, and leads every other deal."""
    return (number - 1) % 2


def start_of(daily: DailyDeal) -> Start:
    return Start(daily.deck, leader_of(daily.number), fields={"daily": daily, "salt": daily.salt})


def play_matters(deck: list[Card], player: int) -> bool:
    """Whether careful play beats hard with these cards, and taking all that comes loses."""
    dealt = deal(deck, RULES)
    return all(
        play_hand([bot, hard.play], dealt, player, seed="").points == points
        for bot, points in ((greedy.play, 0), (hard.play, 1))
    )


def choose_deck(number: int, rng: Random) -> str:
    for _shuffle in range(MOST_SHUFFLES):
        deck = rng.sample(DECK, len(DECK))
        if play_matters(deck, player=-leader_of(number) % 2):
            break
    return " ".join(map(str, deck))


def deal_of(day: date, number: int) -> DailyDeal:
    """A day's deal, chosen now if the site is too new to have it. That is slow: hold no lock."""
    found = DailyDeal.objects.filter(day=day, number=number).first()
    return found or _store_first(day, number, choose_deck(number, secrets.SystemRandom()))


def _store_first(day: date, number: int, deck: str) -> DailyDeal:
    """Several processes may choose at once. The first to store its deck wins."""
    return DailyDeal.objects.get_or_create(day=day, number=number, defaults={"deck": deck})[0]


def _missing() -> list[tuple[date, int]]:
    days = (today(), today() + timedelta(days=1))
    chosen = set(DailyDeal.objects.filter(day__in=days).values_list("day", "number"))
    return [(day, number) for day in days for number in NUMBERS if (day, number) not in chosen]


async def choose_ahead() -> None:
    """Choose one of today's or tomorrow's deals, if any is missing."""
    if missing := await query(_missing):
        day, number = missing[0]
        deck = await asyncio.to_thread(choose_deck, number, secrets.SystemRandom())
        await query(_store_first, day, number, deck)


def play_daily(*, guest: Guest) -> Table | None:
    """Open the guest's next deal of the day, or return to it. None once all are played."""
    day = days.today()
    if (number := day_of(guest.pk, day).next_number) is None:
        return None
    start = start_of(deal_of(day, number))
    with transaction.atomic():
        lock_guest(guest)  # so that the second of two presses finds the first one's table
        if begun := day_of(guest.pk, day).played.get(number):
            return load(pk=begun.hand.table_id)
        table = lifecycle.open_table(guest, Kind.DAILY, RULES)
        return seat_computer(table=table, level=Level.HARD, start=start)


class Day(NamedTuple):
    date: date
    played: dict[int, Participant]  # by the deal's number, finished or not

    @property
    def deals(self) -> list[tuple[int, Participant | None]]:
        return [(number, self.played.get(number)) for number in NUMBERS]

    @property
    def finished(self) -> list[Participant]:
        return [row for row in self.played.values() if row.result]

    @property
    def wins(self) -> int:
        return sum(row.result == Result.WON for row in self.finished)

    @property
    def judged(self) -> list[Participant]:
        """Those that were played to their end, once the coach has been through them."""
        return [row for row in self.finished if row.skill is not None]

    @property
    def given_up(self) -> float | None:
        """The mean of all the day's deals. None if any was resigned, which would flatter it."""
        scores = [row.skill or 0.0 for row in self.judged]
        return fmean(scores) if len(scores) == len(NUMBERS) else None

    @property
    def next_number(self) -> int | None:
        return next((number for number, row in self.deals if not (row and row.result)), None)

    @property
    def in_play(self) -> Participant | None:
        return next((row for row in self.played.values() if not row.result), None)


class Comparison(NamedTuple):
    """The mean score given up in a hand by the guest and by the others, over the same deals."""

    mine: float
    others: float | None
    players: int  # how many others
    deals: int


def day_of(guest_id: str, day: date) -> Day:
    """The guest's hands in that day's deals.

    A guest who has merged two browsers may have played a deal twice. The first attempt is used.
    """
    rows = Participant.objects.filter(guest=guest_id, day=day).order_by("-pk")
    played = rows.select_related("hand__daily", "hand__table")
    return Day(day, {row.hand.daily.number: row for row in played if row.hand.daily})


def compare(day: Day) -> Comparison | None:
    """Compare the guest's skill with the others'. None until one of their hands is judged."""
    if not (judged := day.judged):
        return None
    mine = {row.hand.daily_id: row.skill or 0.0 for row in judged}
    others = Participant.objects.filter(
        hand__daily__in=mine, guest__isnull=False, skill__isnull=False
    ).exclude(guest=judged[0].guest_id)
    theirs = dict(others.values_list("hand__daily").annotate(Avg("skill")))
    if not theirs:
        return Comparison(fmean(mine.values()), None, 0, len(mine))
    players = others.values("guest").distinct().count()
    in_common = [mine[daily] for daily in theirs]
    return Comparison(fmean(in_common), fmean(theirs.values()), players, len(in_common))


def streak_on(guest: Guest, day: date) -> int:
    """The guest's streak as it stood on that day. It is not broken until a whole day is missed."""
    rows = Participant.objects.filter(guest=guest.pk, day__lte=day)
    finished = rows.exclude(result__in=["", Result.ABANDONED])
    played = set(finished.values_list("day", flat=True).distinct())
    last, streak = day if day in played else day - DAY, 0
    while last - streak * DAY in played:
        streak += 1
    return streak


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
        raise StillSecret(
            _("Today's deals are played once. Try this one again after midnight in Mexico City.")
        )
