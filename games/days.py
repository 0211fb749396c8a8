"""The site's calendar. Its day is Mexico City's, since the server does not know the reader's."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

ZONE = ZoneInfo("America/Mexico_City")


def today() -> date:
    return timezone.localdate(timezone=ZONE)


def next_day_begins() -> datetime:
    return datetime.combine(today() + timedelta(days=1), time(), ZONE)
