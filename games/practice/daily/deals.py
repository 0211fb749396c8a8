"""Which day it is, and choosing its deals."""

import asyncio
import secrets
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

from django.db import Error as DatabaseFault
from django.utils import timezone

from games.bots import greedy, hard
from games.bots.training.arena import play_hand
from games.conquian import DECK, Card, HouseRules, deal
from games.models import DailyDeal
from games.runtime import timer
from games.runtime.database import query
from games.tables.hands import Start

ZONE = ZoneInfo("America/Mexico_City")
NUMBERS = (1, 2, 3)
RULES = HouseRules()

MOST_SHUFFLES = 60  # about one in five will do, so this only bounds the worst case
BUSY_SECONDS = 3
IDLE_SECONDS = 600


def today() -> date:
    return timezone.localdate(timezone=ZONE)


def next_day_begins() -> datetime:
    return datetime.combine(today() + timedelta(days=1), time(), ZONE)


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
    for _ in range(MOST_SHUFFLES):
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


async def choose_ahead() -> bool:
    """Choose one of today's or tomorrow's deals, if any is missing."""
    if missing := await query(_missing):
        day, number = missing[0]
        deck = await asyncio.to_thread(choose_deck, number, secrets.SystemRandom())
        await query(_store_first, day, number, deck)
    return bool(missing)


async def keep_choosing() -> None:
    await timer.sleep(BUSY_SECONDS)
    with suppress(DatabaseFault):
        if not await choose_ahead():
            await timer.sleep(IDLE_SECONDS)
